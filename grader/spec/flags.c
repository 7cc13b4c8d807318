/* Instructors copy their flags from a Makefile, where they make a program. Here the code becomes an
 * image, which is loaded by one runner with sanitizers and by one without. */
#include "spec/flags.h"

#include "yaml/setting.h"

#define OWN_SANITIZERS                                                                             \
    "code is always built with AddressSanitizer, which it cannot be combined with"
#define NO_PROGRAM "code is graded as a shared object that cgrade compiles and links itself"

static const struct {
    const char *pattern, *reason;
} REFUSED[] = {
    {"-fsanitize=(.*,)?(thread|memory|(kernel-)?hwaddress|kernel-\\w+|dataflow|safe-stack|"
     "shadow-call-stack|scudo|memtag.*|k?cfi.*|fuzzer.*|type|numerical|realtime)(,.*)?",
     OWN_SANITIZERS},
    {"-fsplit-stack", OWN_SANITIZERS},
    {"-fsanitize-coverage=.*|-finstrument-functions.*|-fxray-instrument|-pg?",
     "what it records would need a program of its own"},
    {"-static(-pie)?|-[ES]|-MM?|-o.*|-fsyntax-only|-fwhole-program|-m(16|32|x32)", NO_PROGRAM},
};

/* cgrade does these in its own way, or they change nothing that a case could see. */
static const char DROPPED[] =
    "-(static|shared)-lib(asan|ubsan|lsan|san)|"
    "--coverage|-fprofile-(arcs|generate.*|instr-generate.*)|-ftest-coverage|-fcoverage-mapping|"
    "-fvisibility=.*|-f(no-)?(pie|PIE)|-fno-(pic|PIC)|-(no-)?pie|-shared|-c|-s|-flto.*|"
    "-gsplit-dwarf";

static bool is_like(const char *pattern, const char *flag) {
    g_autofree char *whole = g_strdup_printf("^(?:%s)$", pattern);
    return g_regex_match_simple(whole, flag, G_REGEX_RAW, 0);
}

typedef struct {
    Arena *arena;
    BuildSettings *build;
    size_t flag_count, wrapped_count;
    bool awaits_name; /* after a --wrap that has none */
} FlagReader;

static void add_flag(FlagReader *reader, const char *flag) {
    *ARENA_PUSH(reader->arena, reader->build->flags, reader->flag_count) = flag;
}

/* Takes an argument of the linker's if it is part of a --wrap. */
static bool take_wrap(FlagReader *reader, const char *argument) {
    const char *name = reader->awaits_name               ? argument
                       : is_like("--?wrap=.*", argument) ? strchr(argument, '=') + 1
                                                         : NULL;
    reader->awaits_name = name == NULL && is_like("--?wrap", argument);
    for (size_t i = 0; name != NULL && i < reader->wrapped_count; i++) {
        if (strcmp(reader->build->wrapped[i], name) == 0) {
            return true;
        }
    }
    if (name != NULL) {
        *ARENA_PUSH(reader->arena, reader->build->wrapped, reader->wrapped_count) =
            arena_strdup(reader->arena, name);
    }
    return name != NULL || reader->awaits_name;
}

static void take_linker_list(FlagReader *reader, const char *flag) {
    g_auto(GStrv) arguments = g_strsplit(flag + strlen("-Wl,"), ",", -1);
    const char *rest = "-Wl";
    for (char **argument = arguments; *argument != NULL; argument++) {
        if (!take_wrap(reader, *argument)) {
            rest = arena_printf(reader->arena, "%s,%s", rest, *argument);
        }
    }
    if (strchr(rest, ',') != NULL) {
        add_flag(reader, rest);
    }
}

static bool check_flag(const Node *where, const char *flag, GError **error) {
    for (size_t i = 0; i < G_N_ELEMENTS(REFUSED); i++) {
        if (is_like(REFUSED[i].pattern, flag)) {
            return node_fail(where, error, "%s cannot be used: %s. Leave it out", flag,
                             REFUSED[i].reason);
        }
    }
    return true;
}

bool flags_read(Arena *arena, const Node *node, BuildSettings *build, GError **error) {
    const char **written = NULL;
    FlagReader reader = {arena, build, .awaits_name = false};
    if (!node_arguments(arena, node, &written, error)) {
        return false;
    }
    for (size_t i = 0; written[i] != NULL; i++) {
        if (g_str_has_prefix(written[i], "-Wl,")) {
            take_linker_list(&reader, written[i]);
        } else if (g_str_has_prefix(written[i], "-X") && written[i + 1] != NULL) {
            if (strcmp(written[i++], "-Xlinker") != 0 || !take_wrap(&reader, written[i])) {
                add_flag(&reader, written[i - 1]);
                add_flag(&reader, written[i]);
            }
        } else if (!check_flag(node_item(node, i), written[i], error)) {
            return false;
        } else if (!is_like(DROPPED, written[i])) {
            add_flag(&reader, written[i]);
        }
    }
    bool has_names = !reader.awaits_name;
    for (size_t i = 0; i < reader.wrapped_count; i++) {
        has_names = has_names && is_like("[A-Za-z_]\\w*", build->wrapped[i]);
    }
    add_flag(&reader, NULL);
    *ARENA_PUSH(arena, build->wrapped, reader.wrapped_count) = NULL;
    return has_names || node_fail(node, error, "--wrap needs the name of a function");
}
