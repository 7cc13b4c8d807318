/* Compiler warnings that explain a failure, because their line ran. Each pattern takes both gcc's
 * and clang's words. */
#include "cause/rules.h"

#include "base/text.h"

static bool has_run(const Evidence *evidence, const Message *message, const char *words) {
    for (size_t i = 0; i < evidence->statements.count; i++) {
        const Statement *statement = &evidence->statements.items[i];
        if (evidence->trail->runs[i] > 0 &&
            statement_has_line(statement, message->file, message->line) &&
            (words == NULL || statement_find(statement, words) != NULL)) {
            return true;
        }
    }
    return false;
}

/* The first such warning in a statement that has one of `words`; NULL stands for any statement.
 * What the pattern's groups captured goes to `parts`. */
static bool find_warning(const Evidence *evidence, const char *pattern, const char *words,
                         Cause *cause, char ***parts) {
    for (size_t i = 0; i < evidence->messages->count; i++) {
        const Message *message = &evidence->messages->items[i];
        if (message->is_error || !has_run(evidence, message, words)) {
            continue;
        }
        const char *text = text_one_line(evidence->arena, bytes_of(message->text));
        *parts = arena_own(evidence->arena, g_regex_split_simple(pattern, text, 0, 0),
                           (GDestroyNotify)g_strfreev);
        if (g_strv_length(*parts) > 1) {
            *cause = (Cause){.file = message->file, .line = message->line, .warning = message};
            return true;
        }
    }
    return false;
}

#define MISFIT(wanted, given)                                                                      \
    "type '(" wanted                                                                               \
    ")'(?: \\(aka [^)]*\\))?,? but (?:argument \\d+|the argument) has type '(" given ")'"
static const char SCANNERS[] = "scanf fscanf sscanf";

bool missing_ampersand(const Evidence *evidence, Cause *cause) {
    char **parts = NULL;
    return find_warning(evidence, MISFIT("[^']*\\*", "[^'*]*"), SCANNERS, cause, &parts) &&
           cause_say(evidence, cause,
                     "The scanf on line %s is missing an & before a variable. It needs the "
                     "variable's address, to store what it reads.",
                     line_of_cause(evidence, cause));
}

static const char *conversion_for(const char *type, bool is_reading) {
    static const char *const TYPES[][3] = {
        {"int", "%d", "%d"},           {"unsigned int", "%u", "%u"},
        {"long", "%ld", "%ld"},        {"long int", "%ld", "%ld"},
        {"long long", "%lld", "%lld"}, {"long long int", "%lld", "%lld"},
        {"float", "%f", "%f"},         {"double", "%f", "%lf"},
        {"long double", "%Lf", "%Lf"}, {"short", "%d", "%hd"},
        {"short int", "%d", "%hd"},    {"char *", "%s", NULL}};
    for (size_t i = 0; i < G_N_ELEMENTS(TYPES); i++) {
        if (strcmp(TYPES[i][0], type) == 0) {
            return TYPES[i][is_reading ? 2 : 1];
        }
    }
    return NULL;
}

bool wrong_scanf_type(const Evidence *evidence, Cause *cause) {
    char **parts = NULL;
    if (!find_warning(evidence, MISFIT("[^'*]*\\*", "[\\w ]*\\*"), SCANNERS, cause, &parts)) {
        return false;
    }
    const char *type = g_strchomp(g_strdelimit(parts[2], "*", ' '));
    const char *conversion = conversion_for(type, true);
    return conversion != NULL &&
           cause_say(evidence, cause,
                     "The scanf on line %s needs %s, since it reads into a variable of type %s.",
                     line_of_cause(evidence, cause), conversion, type);
}

/* A whole number of another width usually prints well enough. */
bool wrong_printf_type(const Evidence *evidence, Cause *cause) {
    static const char PRINTERS[] = "printf fprintf sprintf snprintf";
    char **parts = NULL;
    if (find_warning(evidence, MISFIT("[^'*]*", "(?!char)[^']*\\*"), PRINTERS, cause, &parts)) {
        return cause_say(evidence, cause,
                         "The printf on line %s is given an address, and not a value. Unlike "
                         "scanf, it takes no &.",
                         line_of_cause(evidence, cause));
    }
    if (find_warning(evidence, "expects a matching|more '%' conversions", PRINTERS, cause,
                     &parts)) {
        return cause_say(evidence, cause,
                         "The printf on line %s has more %% conversions than values to print.",
                         line_of_cause(evidence, cause));
    }
    bool misfits = find_warning(evidence, MISFIT("double|char \\*", "[a-z ]*(?:int|long|char)"),
                                PRINTERS, cause, &parts) ||
                   find_warning(evidence, MISFIT("[a-z ]*(?:int|long)", "double|float|char \\*"),
                                PRINTERS, cause, &parts);
    return misfits &&
           cause_say(
               evidence, cause,
               "A conversion of the printf on line %s is for %s, but is given a value of type %s.",
               line_of_cause(evidence, cause),
               strchr(parts[1], '*') != NULL ? "a string" : parts[1], parts[2]);
}

/* As in `for (i; i < n; i++)`, and where a number that was taken for an address did not crash. */
static bool is_harmless(const Evidence *evidence, const Cause *cause) {
    const char *text = cause->warning->text;
    return strstr(text, "-Wunused-value") != NULL
               ? statement_is_loop(evidence_ran_at(evidence, cause->file, cause->line))
               : strstr(text, "-Wint-conversion") != NULL && evidence->stop == NULL;
}

bool telling_warning(const Evidence *evidence, Cause *cause) {
    static const struct {
        const char *pattern, *words;
    } WARNINGS[] = {
        {"comparisons like 'X<=Y<=Z'|comparisons like 'X<Y<Z'",
         "a < b < c compares the 0 or 1 of a < b with c. Write a < b && b < c"},
        {"comparison between pointer and integer",
         "an address is compared with a number. A character has single quotes, and an array needs "
         "an index"},
        {"makes pointer from integer|integer to pointer conversion",
         "a number or a character is given where an address belongs. Is there a * or an index too "
         "many, or an & too few? An array is passed by its name alone"},
        {"comparison with string literal|comparison against a string literal|comparison between "
         "two arrays|array comparison",
         "== compares the addresses of strings. To compare their text, use strcmp"},
        {"(?:integer )?absolute value function 'abs' when argument is of floating",
         "abs is for whole numbers, and drops the fraction. Use fabs"},
        {"statement with no effect|comparison result unused",
         "a statement works out a value and does nothing with it"},
        {"multi-character character constant",
         "single quotes hold more than one character. A string has double quotes"},
        {"'sizeof' on array function parameter|sizeof on array function "
         "parameter|-Wsizeof-pointer-div",
         "sizeof gives the size of a pointer, and not of the array that it points to"},
        {"address of local variable|address of stack memory",
         "the address of a local variable is returned, and that variable is gone once its function "
         "returns"},
        {"integer overflow in expression|overflow in (?:conversion|expression)",
         "a number is too large for its type"},
        {"-Wsequence-point|-Wunsequenced",
         "a variable is changed and used in one expression, and C does not say which comes first"},
    };
    char **parts = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(WARNINGS); i++) {
        if (find_warning(evidence, WARNINGS[i].pattern, NULL, cause, &parts) &&
            !is_harmless(evidence, cause)) {
            return cause_say(evidence, cause, "On line %s, %s.", line_of_cause(evidence, cause),
                             WARNINGS[i].words);
        }
    }
    return false;
}
