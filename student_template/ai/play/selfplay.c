/* Your player against itself. */
#include "game.h"

#include <stdio.h>
#include <stdlib.h>

int main(void) {
    Game game = game_start('x');
    while (!game_is_over(&game)) {
        char mover = game.player;
        game_computer_move(&game);
        if (game.is_illegal) {
            printf("%c was to move on this board:\n", mover);
        } else {
            printf("%c takes b[%d][%d].\n", mover, game.last_x, game.last_y);
        }
        game_print(&game);
        fflush(stdout);
    }
    printf("%s\n", game.ending);
    return game.is_illegal ? EXIT_FAILURE : EXIT_SUCCESS;
}
