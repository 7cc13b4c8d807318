#include "compile/runner_symbols.h"

#include "compile/symbols.h"
#include "source/tokens.h"

/* The runner defines __wrap_NAME for each name in these two lists (runner/libc/). */
static const char *const WRAPPED[] = {
    /* allocation.c */
    "malloc", "calloc", "aligned_alloc", "realloc", "reallocarray", "strdup", "strndup", "getline",
    "getdelim", "free",
    /* clocks.c */
    "time", "srand", "srandom", "clock", "clock_gettime", "timespec_get", "gettimeofday", "sleep",
    "usleep", "nanosleep", "thrd_sleep", "clock_nanosleep", "pthread_cond_timedwait",
    "pthread_mutex_timedlock", "pthread_rwlock_timedrdlock", "pthread_rwlock_timedwrlock",
    "pthread_timedjoin_np", "sem_timedwait", "pthread_cond_clockwait", "sem_clockwait",
    "cnd_timedwait", "mtx_timedlock",
    /* files.c */
    "fopen", "fopen64", "freopen", "fclose", "remove", "unlink", "rename", "tmpfile", "tmpnam",
    "mkstemp", "mkdtemp", "write", "setlocale",
    /* input.c */
    "scanf", "fscanf", "__isoc99_scanf", "__isoc99_fscanf", "__isoc23_scanf", "__isoc23_fscanf",
    "getchar", "getc", "fgetc", "fgets", "gets", "fread", "read",
    /* processes.c */
    "getpid", "kill", "sigqueue", "raise", "pthread_kill", "fork", "system", "_exit", "_Exit",
    "quick_exit",
    /* sorting.c */
    "qsort",
    /* ../handlers.c */
    "__ubsan_handle_vla_bound_not_positive", NULL};

static const char *const WINDOWS_ONLY[] = {
    "getch",     "_getch",    "getche",    "_getche",      "putch",
    "_putch",    "clrscr",    "Sleep",     "SetConsoleCP", "SetConsoleOutputCP",
    "strrev",    "_strrev",   "strupr",    "_strupr",      "strlwr",
    "_strlwr",   "stricmp",   "_stricmp",  "strcmpi",      "_strcmpi",
    "strnicmp",  "_strnicmp", "_strdup",   "itoa",         "_itoa",
    "ltoa",      "_ltoa",     "scanf_s",   "fscanf_s",     "sscanf_s",
    "printf_s",  "fprintf_s", "sprintf_s", "gets_s",       "strcpy_s",
    "strncpy_s", "strcat_s",  "strtok_s",  "fopen_s",      NULL};

/* Those that return a pointer, which an implicit declaration would cut to an int. */
static const struct {
    const char *name, *params;
} POINTER_RESULTS[] = {
    {"strrev", "char *"},
    {"_strrev", "char *"},
    {"strupr", "char *"},
    {"_strupr", "char *"},
    {"strlwr", "char *"},
    {"_strlwr", "char *"},
    {"_strdup", "const char *"},
    {"itoa", "int, char *, int"},
    {"_itoa", "int, char *, int"},
    {"ltoa", "long, char *, int"},
    {"_ltoa", "long, char *, int"},
    {"gets_s", "char *, unsigned"},
    {"strtok_s", "char *, const char *, char **"},
};

/* These always fail in the sandbox (sandbox/filter.c). */
static const char *const REFUSED[] = {"socket", "socketpair", "chmod",  "fchmod", "chown",
                                      "link",   "truncate",   "utime",  "utimes", "shm_open",
                                      "shmget", "sem_open",   "semget", "msgget", "mq_open",
                                      "setsid", "setpgid",    "ptrace", NULL};

bool runner_wraps(const char *name) {
    return g_strv_contains(WRAPPED, name) || g_strv_contains(WINDOWS_ONLY, name);
}

bool runner_supplies(const char *name) {
    return g_str_has_prefix(name, "__asan_") || g_str_has_prefix(name, "__ubsan_") ||
           g_str_has_prefix(name, "__sanitizer_") || g_str_has_prefix(name, "__cgrade_");
}

/* Outside any braces, or after a type or `#define`, a name is being declared and not called. */
static bool declares(const Tokens *tokens, const char *name) {
    int depth = 0;
    for (const Token *token = tokens->items; token < tokens->items + tokens->count; token++) {
        depth += (int)token_is(token, "{") - (int)token_is(token, "}");
        if (token_is(token, name) &&
            (depth == 0 || token_is(token - 1, "*") ||
             (token[-1].kind == TOKEN_WORD && !token_is(token - 1, "return") &&
              !token_is(token - 1, "else")))) {
            return true;
        }
    }
    return false;
}

static bool mentions(const File *file, const char *name) {
    return memmem(file->content.data, file->content.size, name, strlen(name)) != NULL;
}

static bool any_declares(Arena *arena, const Files *files, const char *name) {
    for (const File *file = files->items; file < files->items + files->count; file++) {
        Tokens tokens = mentions(file, name) ? tokenize_all(arena, file->content) : (Tokens){0};
        if (tokens.count > 0 && declares(&tokens, name)) {
            return true;
        }
    }
    return false;
}

void runner_declare(Argv *argv, const Toolchain *toolchain, const Files *sources,
                    const File *source) {
    Arena *arena = toolchain->arena;
    for (size_t i = 0; i < G_N_ELEMENTS(POINTER_RESULTS); i++) {
        const char *name = POINTER_RESULTS[i].name;
        if (mentions(source, name) && !any_declares(arena, sources, name) &&
            !any_declares(arena, &toolchain->assignment->provided, name)) {
            argv_add(argv, arena_printf(
                               arena,
                               "-D%s(...)=__extension__({ extern char *%s(%s); %s(__VA_ARGS__); })",
                               name, name, POINTER_RESULTS[i].params, name));
        }
    }
    /* The linker cannot wrap this one, since libgcc has a __wrap_pthread_create of its own. */
    if (!g_strv_contains(toolchain->assignment->build.forbidden, "pthread_create") &&
        !g_strv_contains(toolchain->assignment->build.wrapped, "pthread_create")) {
        argv_add(argv, "-Dpthread_create=__cgrade_pthread_create");
    }
}

const char **runner_notes(Arena *arena, const Files *objects) {
    Symbols symbols = {0};
    for (size_t i = 0; i < objects->count; i++) {
        symbols_add(arena, &symbols, objects->items[i].content);
    }
    const struct {
        const char *const *names;
        const char *words;
    } kinds[] = {
        {WINDOWS_ONLY, "which only Windows has. The grader supplied what it needed, but such code "
                       "is not standard C, and will not build on Linux or macOS"},
        {REFUSED, "which cannot be allowed while it is graded. Those calls fail here"},
    };
    const char **notes = ARENA_NEW(arena, const char *, G_N_ELEMENTS(kinds) + 1);
    for (size_t k = 0, count = 0; k < G_N_ELEMENTS(kinds) && objects->count > 0; k++) {
        g_autoptr(GString) used = g_string_new(NULL);
        for (const char *const *name = kinds[k].names; *name != NULL; name++) {
            if (g_hash_table_contains(symbols.used, *name)) {
                g_string_append_printf(used, "%s, ", *name);
            }
        }
        if (used->len > 0) {
            notes[count++] = arena_printf(arena, "Your code uses %s%s.", used->str, kinds[k].words);
        }
    }
    return notes;
}
