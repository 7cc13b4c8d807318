/* A prompt and an answer can both be a line that is printed just before a read, so the output has a
 * few readings, each of which takes out more than the last. Only the boldest looks at the expected
 * text. It keeps all from the first line that could be an answer, and so a program that prints
 * several answers can never have the right one picked out for it. */
#include "case/prompts.h"

#include "base/binary.h"
#include "case/comparison.h"

/* Each different prompt costs a search of the input. */
enum { MAX_PROMPTS = 1000, LONGEST_PROMPT = 500 };

typedef enum { TAKE_NOTHING, TAKE_OPENING, TAKE_QUESTIONS, TAKE_ANY_WORDING } Boldness;

typedef struct {
    Arena *arena;
    Bytes printed, input; /* the input in small letters */
    const Value *pieces;
    bool opens_alike; /* nothing of the case can be known before the first read */

    GHashTable *answers;     /* how the expected lines start, by their words; or NULL */
    GHashTable *known;       /* the prompts so far, by their form */
    GHashTable *first_words; /* of those */
    Bytes latest;            /* the last of those */
    size_t searches;
    bool has_answered;
} PromptSearch;

static bool is_letter(char c) {
    return g_ascii_isalpha(c) || (unsigned char)c >= 0x80;
}

static Bytes trimmed(Bytes text) {
    while (text.size > 0 && g_ascii_isspace(text.data[text.size - 1])) {
        text.size--;
    }
    while (text.size > 0 && g_ascii_isspace(*text.data)) {
        text = (Bytes){text.data + 1, text.size - 1};
    }
    return text;
}

/* The last line that is not blank, up to the end of the text. Empty if there is none. */
static Bytes last_line(Bytes text) {
    Bytes filled = trimmed(text);
    size_t end = filled.size > 0 ? (size_t)(filled.data - text.data) + filled.size : 0;
    const char *feed = memrchr(text.data, '\n', end);
    const char *start = feed != NULL ? feed + 1 : text.data;
    return (Bytes){start, end > 0 ? text.size - (size_t)(start - text.data) : 0};
}

/* The line with a # for each number, so that "Mark 2:" repeats "Mark 1:". */
static char *form_of(Bytes line) {
    GString *form = g_string_new("");
    line = trimmed(line);
    for (size_t i = 0; i < line.size; i++) {
        if (!g_ascii_isdigit(line.data[i])) {
            g_string_append_c(form, line.data[i]);
        } else if (i == 0 || !g_ascii_isdigit(line.data[i - 1])) {
            g_string_append_c(form, '#');
        }
    }
    return g_string_free(form, FALSE);
}

/* In small letters, each followed by a space. */
static char *words_in(Bytes line) {
    GString *words = g_string_new("");
    for (size_t i = 0; i < MIN(line.size, LONGEST_PROMPT); i++) {
        if (is_letter(line.data[i])) {
            g_string_append_c(words, g_ascii_tolower(line.data[i]));
            g_string_append(words, i + 1 < line.size && is_letter(line.data[i + 1]) ? "" : " ");
        }
    }
    return g_string_free(words, FALSE);
}

static char *first_word(Bytes line) {
    char *words = words_in(line);
    *strchrnul(words, ' ') = '\0';
    return words;
}

static GHashTable *new_set(Arena *arena) {
    return arena_own(arena, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                     (GDestroyNotify)g_hash_table_unref);
}

/* Frees the key. */
static bool is_in(GHashTable *set, char *key) {
    bool has = g_hash_table_contains(set, key);
    g_free(key);
    return has;
}

static GHashTable *answer_starts(Arena *arena, Bytes expected) {
    GHashTable *starts = new_set(arena);
    for (Bytes line; (line = last_line(expected)).size > 0; expected.size -= line.size) {
        g_autofree char *words = words_in(line);
        for (const char *end = words; (end = strchr(end, ' ')) != NULL; end++) {
            g_hash_table_add(starts, g_strndup(words, (size_t)(end + 1 - words)));
        }
    }
    return starts;
}

static bool reads_as_question(Bytes line) {
    static GRegex *regex;
    if (g_once_init_enter(&regex)) {
        g_once_init_leave(
            &regex,
            g_regex_new("[a-z\\x80-\\xff].*([:?>=]|\\xef\\xbc[\\x9a\\x9f]|\\?\\s*[([].*[])])\\s*$"
                        "|^\\s*(enter|please|press)\\s|^[>?]+ $",
                        G_REGEX_RAW | G_REGEX_CASELESS, 0, NULL));
    }
    return line.size <= LONGEST_PROMPT &&
           g_regex_match_full(regex, line.data, (gssize)line.size, 0, 0, NULL, NULL);
}

/* A program that copies its input may copy a question. */
static bool is_own_text(PromptSearch *search, Bytes line) {
    line = trimmed(line);
    g_autofree char *small = g_ascii_strdown(line.data, (gssize)line.size);
    return search->searches++ < MAX_PROMPTS &&
           memmem(search->input.data, search->input.size, small, strlen(small)) == NULL;
}

static bool could_be_answer(PromptSearch *search, Bytes line) {
    g_autofree char *words = words_in(line);
    return strlen(words) < strlen("ab ") || g_hash_table_contains(search->answers, words) ||
           !is_own_text(search, line);
}

static void learn(PromptSearch *search, Bytes text) {
    search->latest = text.size > 0 ? last_line(text) : search->latest;
    for (Bytes line; (line = last_line(text)).size > 0; text.size -= line.size) {
        char *form = form_of(line);
        char *word = first_word(line);
        /* Else any number would pass for a repeat. */
        if (*word == '\0' && strchr(form, '#') != NULL && !g_str_has_suffix(form, ":")) {
            *form = '\0';
        }
        g_hash_table_add(search->known, form);
        g_hash_table_add(search->first_words, word);
    }
}

/* An answer that lacks its line end has the prompt on its own line. The capital keeps "x: " from
 * being found in "max: ". */
static bool ends_with_latest(const PromptSearch *search, Bytes line) {
    Bytes latest = search->latest;
    return latest.size > 0 && latest.size < line.size && g_ascii_isupper(*latest.data) &&
           bytes_equal(latest, (Bytes){line.data + line.size - latest.size, latest.size});
}

/* The piece without the earlier prompts, and the one new question, that it ends with. */
static Bytes before_questions(PromptSearch *search, Bytes piece) {
    bool has_words = false;
    for (Bytes line; (line = last_line(piece)).size > 0; piece.size -= line.size) {
        bool is_known = is_in(search->known, form_of(line));
        if (!is_known && !has_words && ends_with_latest(search, line)) {
            piece.size -= search->latest.size;
            break;
        }
        if (!is_known && (has_words || !reads_as_question(line) || !is_own_text(search, line))) {
            break;
        }
        g_autofree char *word = first_word(line);
        has_words |= *word != '\0';
    }
    return piece;
}

/* Lines with no letter or digit, such as a banner's rule, go with the lines around them. */
static bool holds_answer(PromptSearch *search, Bytes text) {
    bool has_prompt = false;
    bool has_rule = false;
    for (Bytes line; (line = last_line(text)).size > 0; text.size -= line.size) {
        g_autofree char *form = form_of(line);
        bool is_rule = strlen(form) > 2 && strspn(form, "-=*_~") == strlen(form);
        if (!is_rule && could_be_answer(search, line)) {
            return true;
        }
        has_rule |= is_rule;
        has_prompt |= !is_rule;
    }
    return has_rule && !has_prompt;
}

/* Before the first answer, all that is unlike one. Later, only a last line that follows an answer
 * and starts as an earlier prompt does. */
static Bytes before_any_wording(PromptSearch *search, Bytes piece) {
    if (!search->has_answered && !holds_answer(search, piece)) {
        return (Bytes){piece.data, 0};
    }
    search->has_answered = true;
    Bytes line = last_line(piece);
    Bytes rest = {piece.data, piece.size - line.size};
    return is_in(search->first_words, first_word(line)) && !could_be_answer(search, line) &&
                   holds_answer(search, rest)
               ? rest
               : piece;
}

/* What is left of a piece that a read follows. */
static Bytes before_prompt(PromptSearch *search, Bytes piece, bool is_first, Boldness boldness) {
    if (is_first && search->opens_alike && boldness >= TAKE_OPENING) {
        return (Bytes){piece.data, 0};
    }
    Bytes rest = boldness >= TAKE_QUESTIONS ? before_questions(search, piece) : piece;
    bool has_asked = rest.size < piece.size;
    return boldness < TAKE_ANY_WORDING || (has_asked && search->has_answered)
               ? rest
               : before_any_wording(search, rest);
}

static Prompts take_out(PromptSearch search, Boldness boldness) {
    search.known = new_set(search.arena);
    search.first_words = new_set(search.arena);
    Prompts prompts = {.printed = search.printed};
    GString *answer = g_string_new("");
    for (size_t i = 0, start = 0; i < search.pieces->count; i++) {
        Bytes piece = {search.printed.data + start, search.pieces->items[i].count};
        Bytes rest =
            i + 1 < search.pieces->count ? before_prompt(&search, piece, i == 0, boldness) : piece;
        g_string_append_len(answer, rest.data, (gssize)rest.size);
        if (rest.size < piece.size) {
            learn(&search, (Bytes){piece.data + rest.size, piece.size - rest.size});
            *ARENA_PUSH(search.arena, prompts.items, prompts.count) =
                (Prompt){start + rest.size, start + piece.size};
        }
        start += piece.size;
    }
    prompts.answer = arena_take(search.arena, answer);
    return prompts;
}

/* Sets `prompts` to a reading that matches, or else to the likeliest. */
static bool read_against(PromptSearch search, const Case *test, const Value *expected,
                         Prompts *prompts) {
    Comparison comparison = comparison_of_text(test, PART_STDOUT, expected);
    Boldness boldest = comparison.text == TEXT_BYTES ? TAKE_NOTHING : TAKE_QUESTIONS;
    /* A program that does not prompt at first is taken to print answers. */
    if (boldest == TAKE_QUESTIONS && comparison.text != TEXT_PATTERN && test->check == NULL &&
        trimmed(value_bytes(search.pieces->items)).size > 0) {
        boldest = TAKE_ANY_WORDING;
        search.answers = answer_starts(search.arena, value_bytes(expected));
    }
    for (Boldness boldness = TAKE_NOTHING; boldness <= boldest; boldness++) {
        Prompts reading = take_out(search, boldness);
        if (boldness == TAKE_ANY_WORDING && trimmed(reading.answer).size == 0) {
            break;
        }
        *prompts = reading;
        if (texts_match(value_bytes(expected), reading.answer, &comparison)) {
            return true;
        }
    }
    return false;
}

static bool join(Arena *arena, const Value *pieces, Bytes *whole) {
    GString *out = g_string_new("");
    bool ok = pieces->kind == VALUE_LIST && pieces->count > 0;
    for (size_t i = 0; ok && i < pieces->count; i++) {
        Bytes piece = value_bytes(&pieces->items[i]);
        ok = pieces->items[i].kind == VALUE_STRING;
        g_string_append_len(out, piece.data, (gssize)piece.size);
    }
    *whole = arena_take(arena, out);
    return ok;
}

static bool has_only_input(const Case *test, const Call *call) {
    const Function *function = call->function;
    size_t arguments = function->role == ROLE_PROGRAM ? call->args->count : function->param_count;
    return call == test->calls && arguments == 0 && call->input_files.count == 0 &&
           call->input.size > 0;
}

bool prompts_find(Arena *arena, const Case *test, const Call *call, const Value *pieces,
                  Prompts *prompts) {
    PromptSearch search = {arena, .pieces = pieces, .opens_alike = has_only_input(test, call)};
    if (!join(arena, pieces, &search.printed)) {
        return false;
    }
    const char *input = call->input.size > 0 ? call->input.data : "";
    search.input =
        bytes_of(arena_own(arena, g_ascii_strdown(input, (gssize)call->input.size), g_free));
    *prompts = take_out(search, bytes_are_binary(search.printed) ? TAKE_NOTHING : TAKE_QUESTIONS);
    /* Backwards, so that what is left is about the first answer. */
    for (size_t a = call->answer_count; a-- > 0;) {
        const Value *expected = &call->answers[a][PART_STDOUT];
        if (expected->kind == VALUE_STRING && read_against(search, test, expected, prompts)) {
            break;
        }
    }
    return true;
}

size_t prompts_offset(const Prompts *prompts, size_t printed) {
    size_t offset = printed;
    for (size_t i = 0; i < prompts->count && prompts->items[i].start < printed; i++) {
        offset -= MIN(prompts->items[i].end, printed) - prompts->items[i].start;
    }
    return offset;
}
