/* Runs your game: `make play`, or `make play N=4` for another size. */
#include "board.h"

#include <stdio.h>
#include <stdlib.h>

enum { LARGEST_SIZE = 20 };

int main(int argc, char **argv) {
    if (argc < 2) {
        play_game();
        return EXIT_SUCCESS;
    }
    char *end = NULL;
    long n = strtol(argv[1], &end, 10);
    if (*end != '\0' || n < 1 || n > LARGEST_SIZE) {
        fprintf(stderr, "N must be a number from 1 to %d.\n", LARGEST_SIZE);
        return EXIT_FAILURE;
    }
    play_game_n((int)n);
    return EXIT_SUCCESS;
}
