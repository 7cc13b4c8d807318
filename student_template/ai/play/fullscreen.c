/* You against your player on a full screen, with the arrow keys or the mouse. */
#include "game.h"

#include <curses.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A square's size includes the line on its right and the one below it. */
enum { SQUARE_WIDTH = 10, SQUARE_HEIGHT = 4 };
enum { BOARD_WIDTH = SIDE * SQUARE_WIDTH - 1, BOARD_HEIGHT = SIDE * SQUARE_HEIGHT - 1 };
enum { PERSON_COLOUR = 1, COMPUTER_COLOUR, FAULT_COLOUR };

typedef struct {
    Game game;
    int x, y; /* the chosen square */
    const char *remark;
} Screen;

/* AddressSanitizer calls this before it reports a crash, which then shows on the normal screen. */
void __asan_on_error(void);  // NOLINT(bugprone-reserved-identifier)
void __asan_on_error(void) { // NOLINT(bugprone-reserved-identifier)
    endwin();
}

static int board_top(void) {
    int top = (LINES - BOARD_HEIGHT - 3) / 2;
    return top > 2 ? top : 2;
}

static int board_left(void) {
    return COLS > BOARD_WIDTH ? (COLS - BOARD_WIDTH) / 2 : 0;
}

static void draw_centred(int row, attr_t style, const char *text) {
    int spare = COLS - (int)strlen(text);
    attrset((int)style);
    mvaddstr(row, spare > 0 ? spare / 2 : 0, text);
    attrset(A_NORMAL);
}

static void draw_lines(void) {
    int top = board_top();
    int left = board_left();
    for (int i = 1; i < SIDE; i++) {
        mvhline(top + i * SQUARE_HEIGHT - 1, left, '-', BOARD_WIDTH);
        mvvline(top, left + i * SQUARE_WIDTH - 1, '|', BOARD_HEIGHT);
    }
    for (int row = 1; row < SIDE; row++) {
        for (int column = 1; column < SIDE; column++) {
            mvaddch(top + row * SQUARE_HEIGHT - 1, left + column * SQUARE_WIDTH - 1, '+');
        }
    }
}

static void draw_square(const Screen *screen, int x, int y) {
    const Game *game = &screen->game;
    char mark = game->board[x][y];
    int row = board_top() + (SIDE - 1 - y) * SQUARE_HEIGHT + 1;
    int column = board_left() + x * SQUARE_WIDTH + SQUARE_WIDTH / 2 - 1;
    bool is_chosen = x == screen->x && y == screen->y && !game_is_over(game);
    chtype style = A_BOLD | (chtype)COLOR_PAIR(mark == COMPUTER ? COMPUTER_COLOUR : PERSON_COLOUR);
    if (x == game->last_x && y == game->last_y) {
        style |= A_UNDERLINE;
    }
    mvaddch(row, column, (chtype)mark | style);
    if (is_chosen) {
        mvaddch(row, column - 2, '[' | A_BOLD);
        mvaddch(row, column + 2, ']' | A_BOLD);
    }
}

static void draw(const Screen *screen) {
    const Game *game = &screen->game;
    erase();
    draw_centred(board_top() - 2, A_BOLD, "You are x. The computer is o.");
    draw_lines();
    for (int i = 0; i < SQUARES; i++) {
        draw_square(screen, i / SIDE, i % SIDE);
    }
    int below = board_top() + BOARD_HEIGHT + 1;
    draw_centred(below, A_BOLD | (attr_t)COLOR_PAIR(game->is_illegal ? FAULT_COLOUR : 0),
                 game_is_over(game) ? game->ending : screen->remark);
    draw_centred(below + 2, A_NORMAL, "Arrows and Enter, or click a square");
    draw_centred(below + 3, A_NORMAL, "n: new game   c: computer starts   q: quit");
    refresh();
}

static void take_square(Screen *screen) {
    if (!game_move(&screen->game, screen->x, screen->y)) {
        screen->remark = "That square is taken.";
    }
}

static void click(Screen *screen) {
    MEVENT event;
    /* A quick tap's press and release arrive together, the release first. */
    do {
        if (getmouse(&event) != OK) {
            return;
        }
    } while ((event.bstate & BUTTON1_PRESSED) == 0);
    int down = event.y - board_top();
    int across = event.x - board_left();
    if (down >= 0 && down < BOARD_HEIGHT && across >= 0 && across < BOARD_WIDTH) {
        screen->x = across / SQUARE_WIDTH;
        screen->y = SIDE - 1 - down / SQUARE_HEIGHT;
        take_square(screen);
    }
}

static void press(Screen *screen, int key) {
    screen->x += (key == KEY_RIGHT && screen->x < SIDE - 1) - (key == KEY_LEFT && screen->x > 0);
    screen->y += (key == KEY_UP && screen->y < SIDE - 1) - (key == KEY_DOWN && screen->y > 0);
    if (key == '\n' || key == ' ' || key == KEY_ENTER) {
        take_square(screen);
    } else if (key == KEY_MOUSE) {
        click(screen);
    } else if (key == 'n' || key == 'c') {
        screen->game = game_start(key == 'n' ? PERSON : COMPUTER);
    }
}

static void let_computer_move(Screen *screen) {
    screen->remark = "The computer is thinking...";
    draw(screen);
    game_computer_move(&screen->game);
    fflush(stdout);
    clearok(stdscr, TRUE); /* in case it printed something */
    screen->remark = "Your move.";
}

static void open_screen(void) {
    initscr();
    cbreak();
    noecho();
    curs_set(0);
    keypad(stdscr, TRUE);
    mousemask(BUTTON1_PRESSED | BUTTON1_RELEASED, NULL);
    mouseinterval(0);
    start_color();
    use_default_colors();
    init_pair(PERSON_COLOUR, COLOR_CYAN, -1);
    init_pair(COMPUTER_COLOUR, COLOR_MAGENTA, -1);
    init_pair(FAULT_COLOUR, COLOR_RED, -1);
}

int main(void) {
    if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO)) {
        fprintf(stderr, "The full screen needs a terminal. Try 'make play'.\n");
        return EXIT_FAILURE;
    }
    open_screen();
    Screen screen = {game_start(PERSON), 1, 1, NULL};
    /* No key will come once the terminal has gone. */
    for (int key = 0; key != 'q' && isatty(STDIN_FILENO); key = getch()) {
        screen.remark = "Your move.";
        press(&screen, key);
        if (screen.game.player == COMPUTER && !game_is_over(&screen.game)) {
            let_computer_move(&screen);
        }
        draw(&screen);
    }
    endwin();
    if (game_is_over(&screen.game)) {
        printf("%s\n", screen.game.ending);
    }
    return screen.game.is_illegal ? EXIT_FAILURE : EXIT_SUCCESS;
}
