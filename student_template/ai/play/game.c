#include "game.h"

#include <stdio.h>
#include <string.h>

Game game_start(char first) {
    Game game = {.player = first, .last_x = -1, .last_y = -1};
    memset(game.board, ' ', sizeof game.board);
    return game;
}

static int count_of(const Game *game, char mark) {
    int count = 0;
    for (int i = 0; i < SQUARES; i++) {
        count += game->board[i / SIDE][i % SIDE] == mark;
    }
    return count;
}

/* hasWon gets a copy, and is not asked before a win is possible, so that an unfinished one does
 * not stop you from trying nextBoard. */
static void look_for_ending(Game *game, char mover) {
    Board copy;
    memcpy(copy, game->board, sizeof copy);
    if (count_of(game, mover) >= SIDE && hasWon(copy, mover)) {
        snprintf(game->ending, sizeof game->ending, "%c wins, says hasWon.", mover);
    } else if (count_of(game, ' ') == 0) {
        snprintf(game->ending, sizeof game->ending, "It's a draw.");
    }
}

bool game_move(Game *game, int x, int y) {
    if (game_is_over(game) || x < 0 || x >= SIDE || y < 0 || y >= SIDE ||
        game->board[x][y] != ' ') {
        return false;
    }
    char mover = game->player;
    game->board[x][y] = mover;
    game->last_x = x;
    game->last_y = y;
    game->player = mover == 'x' ? 'o' : 'x';
    look_for_ending(game, mover);
    return true;
}

/* What is wrong with going from the game's board to `after`, or NULL. Sets the changed square. */
static const char *fault_in(const Game *game, Board after, int *x, int *y) {
    int changes = 0;
    for (int i = 0; i < SQUARES; i++) {
        if (after[i / SIDE][i % SIDE] != game->board[i / SIDE][i % SIDE]) {
            changes++;
            *x = i / SIDE;
            *y = i % SIDE;
        }
    }
    if (changes != 1) {
        return changes == 0 ? "left the board unchanged" : "changed more than one square";
    }
    if (game->board[*x][*y] != ' ') {
        return "changed a square that was taken";
    }
    return after[*x][*y] != game->player ? "wrote something other than that player's mark" : NULL;
}

void game_computer_move(Game *game) {
    Board after;
    memcpy(after, game->board, sizeof after);
    bool returned_b = nextBoard(after, game->player) == after;
    int x = 0;
    int y = 0;
    const char *fault = returned_b ? fault_in(game, after, &x, &y) : "did not return b itself";
    if (fault == NULL) {
        game_move(game, x, y);
        return;
    }
    game->is_illegal = true;
    snprintf(game->ending, sizeof game->ending, "Illegal move: nextBoard(b, '%c') %s.",
             game->player, fault);
}

void game_print(const Game *game) {
    printf("\n");
    for (int y = SIDE - 1; y >= 0; y--) {
        printf("  %d |", y);
        for (int x = 0; x < SIDE; x++) {
            printf(" %c", game->board[x][y] == ' ' ? '.' : game->board[x][y]);
        }
        printf("\n");
    }
    printf("    +------\n      0 1 2\n\n");
}
