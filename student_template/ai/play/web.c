/* Makes the web page. A browser cannot call C, so this plays every game that a person could play
 * against your player, and writes its replies into a copy of page.html. */
#include "game.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { POSITIONS = 2 * 19683 }; /* each board, with either player to move */

static const char PLACE_FOR_TABLE[] = "/* The table goes here. */";

typedef struct {
    FILE *out;
    bool is_written[POSITIONS];
    int illegal_count;
    Game first_illegal;
} Table;

/* Squares are numbered as one reads: 0 is top left and 8 bottom right. */
static char mark_at(const Game *game, int square) {
    char mark = game->board[square % SIDE][SIDE - 1 - square / SIDE];
    return (char)(mark == ' ' ? '.' : mark);
}

/* Starts the position's entry, such as `"x...o....x": `, unless it has one. */
static bool start_entry(Table *table, const Game *game) {
    char key[SQUARES + 1] = "";
    int number = game->player == COMPUTER;
    for (int square = 0; square < SQUARES; square++) {
        key[square] = mark_at(game, square);
        number = number * 3 + (key[square] == PERSON) + 2 * (key[square] == COMPUTER);
    }
    if (table->is_written[number]) {
        return false;
    }
    table->is_written[number] = true;
    fprintf(table->out, "\"%s%c\": ", key, game->player);
    return true;
}

/* An entry is the square that the computer takes, or how the game has ended. */
static void tabulate(Table *table, Game game) {
    if (game.player == PERSON && !game_is_over(&game)) {
        for (int i = 0; i < SQUARES; i++) {
            Game next = game;
            if (game_move(&next, i / SIDE, i % SIDE)) {
                tabulate(table, next);
            }
        }
        return;
    }
    if (!start_entry(table, &game)) {
        return;
    }
    if (!game_is_over(&game)) {
        game_computer_move(&game);
        if (!game.is_illegal) {
            fprintf(table->out, "%d,\n", (SIDE - 1 - game.last_y) * SIDE + game.last_x);
            tabulate(table, game);
            return;
        }
    }
    fprintf(table->out, "\"%s\",\n", game.ending);
    if (game.is_illegal && table->illegal_count++ == 0) {
        table->first_illegal = game;
    }
}

static void copy_page(FILE *page, Table *table) {
    char line[512];
    while (fgets(line, sizeof line, page) != NULL) {
        if (strstr(line, PLACE_FOR_TABLE) == NULL) {
            fputs(line, table->out);
        } else {
            tabulate(table, game_start(PERSON));
            tabulate(table, game_start(COMPUTER));
        }
    }
}

int main(int argc, char **argv) {
    static Table table;
    if (argc != 3) {
        fprintf(stderr, "Usage: web PAGE OUTPUT\n");
        return EXIT_FAILURE;
    }
    FILE *page = fopen(argv[1], "r");
    table.out = page != NULL ? fopen(argv[2], "w") : NULL;
    if (table.out == NULL) {
        perror(argv[page == NULL ? 1 : 2]);
        exit(EXIT_FAILURE);
    }
    copy_page(page, &table);
    fclose(page);
    if (table.illegal_count > 0) {
        printf("Your player goes wrong on %d boards, and the page will say so. One of them:\n",
               table.illegal_count);
        game_print(&table.first_illegal);
        printf("%s\n", table.first_illegal.ending);
    }
    if (fclose(table.out) != 0) {
        perror(argv[2]);
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
