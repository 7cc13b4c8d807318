/* Compares what a game printed with what a right one prints for the same input.
 *
 * Both texts are cut at their prompts. The piece between two prompts is the reply to one line of
 * input, and only what the assignment asks for is looked for in it, so other text does no harm.
 * The rules of the game are not here: this file is part of the handout. */
#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* In a pattern, ? stands for any one character. */
#define PROMPT "Player ?, enter row and column:"
#define WIN "Player ? wins!"
#define DRAW "It's a draw!"
#define COMPLAINT "Enter two numbers from 0 to ?."

enum { PICTURE_SIZE = 512 };

typedef struct {
    const char *reply; /* what was printed before the prompt */
    char player;       /* who is prompted; '\0' if the output ends instead */
} Turn;

typedef struct {
    Turn got, wanted;
    char mover;               /* who typed the line that is replied to; '\0' at the start */
    char when[128];           /* such as: After x typed "1 1" (line 3 of the input) */
    char board[PICTURE_SIZE]; /* the picture as it should now be */
    char frame[PICTURE_SIZE]; /* a pattern for any picture of that size */
    int spare_errors;         /* lines of standard error: each can be the message for one refusal */
} Game;

static char reason[3 * PICTURE_SIZE];
#define REFUSE(game, ...)                                                                          \
    (snprintf(start_reason(game), sizeof reason - sizeof(game)->when - 2, __VA_ARGS__), reason)

static char *start_reason(const Game *game) {
    return reason + snprintf(reason, sizeof reason, "%s, ", game->when);
}

/* Text */

static const char *find(const char *text, const char *pattern) {
    for (; *text; text++) {
        size_t i = 0;
        while (text[i] && (text[i] == pattern[i] || pattern[i] == '?')) {
            i++;
        }
        if (!pattern[i]) {
            return text;
        }
    }
    return NULL;
}

static size_t visible_length(const char *text) {
    size_t length = 0;
    for (; *text; text++) {
        length += !isspace((unsigned char)*text);
    }
    return length;
}

/* A copy without blank lines or spaces at the ends of lines, which the caller frees. */
static char *tidy(const char *text) {
    char *copy = malloc(strlen(text) + 2), *end = copy;
    if (!copy) {
        abort();
    }
    while (*text) {
        size_t whole = strcspn(text, "\n"), kept = whole;
        while (kept > 0 && isspace((unsigned char)text[kept - 1])) {
            kept--;
        }
        if (kept > 0) {
            memcpy(end, text, kept);
            end += kept;
            *end++ = '\n';
        }
        text += whole + (text[whole] == '\n');
    }
    *end = '\0';
    return copy;
}

/* Cuts the text at its next prompt, and moves past that. */
static Turn next_turn(char **text) {
    Turn turn = {*text, '\0'};
    char *prompt = (char *)find(*text, PROMPT);
    if (prompt) {
        turn.player = prompt[strcspn(PROMPT, "?")];
        *prompt = '\0';
        *text = prompt + strlen(PROMPT);
    }
    return turn;
}

static const char *find_ending(const char *text) {
    const char *win = find(text, WIN), *draw = find(text, DRAW);
    return win && (!draw || win < draw) ? win : draw;
}

static int ending_length(const char *ending) {
    return (int)strlen(*ending == *WIN ? WIN : DRAW);
}

/* What the right game shows */

/* A right game starts with the empty board. Later boards have the same length, and are the last
 * thing before a prompt or the ending. One square alone has no frame to know it by, so there
 * only the very picture counts as a board. */
static void note_board(Game *game) {
    const char *reply = game->wanted.reply, *ending = find_ending(reply);
    int length = (int)(game->mover ? strlen(game->board) : strlen(reply) - 1);
    const char *end = ending ? ending : strchr(reply, '\0');
    if (end - reply > length && !find(reply, COMPLAINT)) {
        snprintf(game->board, sizeof game->board, "%.*s", length, end - 1 - length);
    }
    memcpy(game->frame, game->board, sizeof game->frame);
    for (char *c = game->frame + 1; *c && strchr(game->board, '|'); c++) {
        if (c[-1] == ' ' && strchr("xo-", *c)) {
            *c = '?';
        }
    }
}

static void note_input(Game *game, const char *input, int line) {
    for (int skipped = 1; skipped < line && *input; skipped++) {
        input += strcspn(input, "\n");
        input += *input == '\n';
    }
    if (*input) {
        snprintf(game->when, sizeof game->when, "After %c typed \"%.*s\" (line %d of the input)",
                 game->mover, (int)strcspn(input, "\n"), input, line);
    } else {
        snprintf(game->when, sizeof game->when, "At the end of the input");
    }
}

/* What the student's game shows */

typedef struct {
    size_t count;
    const char *last;
} Boards;

static Boards boards_shown(const Game *game) {
    Boards boards = {0};
    for (const char *at = game->got.reply; (at = find(at, game->frame));
         at += strlen(game->frame)) {
        boards = (Boards){boards.count + 1, at};
    }
    return boards;
}

static const char *judge_board(const Game *game, bool required) {
    const char *shown = boards_shown(game).last;
    size_t length = strlen(game->board);
    if (!shown && required) {
        return REFUSE(game, "this board should be shown, spaced exactly so:\n%s", game->board);
    }
    if (shown && strncmp(shown, game->board, length) != 0) {
        return REFUSE(game, "the board should be:\n%s\nbut you showed:\n%.*s", game->board,
                      (int)length, shown);
    }
    return NULL;
}

static const char *judge_prompt(const Game *game) {
    char got = game->got.player, wanted = game->wanted.player;
    const char *again = wanted == game->mover ? " again" : "";
    const char *ending = find_ending(game->got.reply);
    if (got == wanted) {
        return NULL;
    }
    if (!wanted) {
        return REFUSE(game, "the game is over, but you asked player %c for a move.", got);
    }
    if (got) {
        return REFUSE(game, "player %c should be asked%s, but you asked player %c.", wanted, again,
                      got);
    }
    if (ending && game->mover) {
        return REFUSE(game, "the game should go on, but you ended it with \"%.*s\"",
                      ending_length(ending), ending);
    }
    return REFUSE(game, "you should ask \"Player %c, enter row and column: \"%s, but did not.",
                  wanted, again);
}

static const char *judge_refusal(Game *game) {
    const char *complaint = find(game->wanted.reply, COMPLAINT);
    if (complaint) {
        char text[sizeof COMPLAINT];
        snprintf(text, sizeof text, "%s", complaint);
        return strstr(game->got.reply, text) ? NULL : REFUSE(game, "you should say \"%s\"", text);
    }
    size_t in_boards = boards_shown(game).count * visible_length(game->board);
    if (visible_length(game->got.reply) <= in_boards && game->spare_errors-- <= 0) {
        return REFUSE(game, "you should say that the square is taken, but there was no message.");
    }
    return NULL;
}

static const char *judge_ending(const Game *game) {
    const char *wanted = find_ending(game->wanted.reply);
    const char *last = NULL;
    for (const char *at = game->got.reply; (at = find_ending(at)); last = at++) {
        if (!wanted) {
            return REFUSE(game, "the game should stop quietly, but you printed \"%.*s\"",
                          ending_length(at), at);
        }
        if (strncmp(at, wanted, (size_t)ending_length(wanted)) != 0) {
            return REFUSE(game, "the result is \"%.*s\", but you printed \"%.*s\"",
                          ending_length(wanted), wanted, ending_length(at), at);
        }
    }
    if (wanted && (!last || last < boards_shown(game).last)) {
        return REFUSE(game, "the game should end with the board and then \"%.*s\"",
                      ending_length(wanted), wanted);
    }
    return NULL;
}

static const char *judge_turn(Game *game) {
    bool is_last = !game->wanted.player;
    bool asks_again = !is_last && game->wanted.player == game->mover;
    bool input_ended = is_last && !find_ending(game->wanted.reply);
    /* A wrong board often explains a wrong prompt. But without a prompt, the reply has no end. */
    const char *problem = game->got.player ? judge_board(game, false) : NULL;
    problem = problem ? problem : judge_prompt(game);
    problem = problem ? problem : judge_board(game, !asks_again && !input_ended);
    if (!problem && asks_again) {
        return judge_refusal(game);
    }
    return !problem && is_last ? judge_ending(game) : problem;
}

/* Where one ends cannot be told without line ends, so such text may be any number of messages. */
static int count_messages(const char *errors) {
    int count = 0;
    for (const char *at = errors; (at = strchr(at, '\n')) != NULL; at++) {
        count++;
    }
    if (visible_length(errors) == 0) {
        return 0;
    }
    return errors[strlen(errors) - 1] == '\n' ? count : (int)strlen(errors);
}

const char *follows_dialogue(const char *input, const char *output, const char *errors,
                             const char *expected_output) {
    char *got = tidy(output), *got_left = got;
    char *wanted = tidy(expected_output), *wanted_left = wanted;
    Game game = {.when = "At the start", .spare_errors = count_messages(errors)};
    const char *problem;
    int line = 0;
    do {
        game.got = next_turn(&got_left);
        game.wanted = next_turn(&wanted_left);
        note_board(&game);
        problem = judge_turn(&game);
        game.mover = game.wanted.player;
        note_input(&game, input, ++line);
    } while (!problem && game.mover);
    free(got);
    free(wanted);
    return problem;
}
