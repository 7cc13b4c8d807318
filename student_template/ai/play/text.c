/* You against your player, in plain text. */
#include "game.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Asks until the person has moved. False at the end of input. */
static bool person_moves(Game *game) {
    while (true) {
        char line[256];
        char extra = 0;
        int x = 0;
        int y = 0;
        printf("Your move (across, then up): ");
        fflush(stdout);
        if (fgets(line, sizeof line, stdin) == NULL) {
            return false;
        }
        if (sscanf(line, "%1d%*[ ,\t]%1d %c", &x, &y, &extra) != 2 || x >= SIDE || y >= SIDE) {
            printf("Enter two numbers from 0 to 2. The bottom right square is 2 0.\n");
        } else if (game_move(game, x, y)) {
            return true;
        } else {
            printf("That square is taken.\n");
        }
    }
}

int main(int argc, char **argv) {
    if (argc > 1 && strcmp(argv[1], "computer") != 0 && strcmp(argv[1], "me") != 0) {
        fprintf(stderr, "FIRST must be 'me' or 'computer'.\n");
        return EXIT_FAILURE;
    }
    Game game = game_start(argc > 1 && strcmp(argv[1], "computer") == 0 ? COMPUTER : PERSON);
    printf("You are %c and the computer is %c. Ctrl-D quits.\n", PERSON, COMPUTER);
    while (!game_is_over(&game)) {
        if (game.player == COMPUTER) {
            game_computer_move(&game);
            if (!game.is_illegal) {
                printf("The computer takes %d %d.\n", game.last_x, game.last_y);
            }
            continue;
        }
        game_print(&game);
        if (!person_moves(&game)) {
            printf("\n");
            return EXIT_SUCCESS;
        }
    }
    game_print(&game);
    printf("%s\n", game.ending);
    return game.is_illegal ? EXIT_FAILURE : EXIT_SUCCESS;
}
