#include "compile/link.h"

#include "compile/mocks.h"
#include "compile/runner_symbols.h"
#include "compile/symbols.h"

/* The linker spends two thirds of its time reading libc's symbols, only to learn that they exist.
 * That is skipped when the code uses nothing but these, which every glibc has in one version. */
static const char *const EVERYDAY[] = {"_GLOBAL_OFFSET_TABLE_",
                                       "__assert_fail",
                                       "__ctype_b_loc",
                                       "__errno_location",
                                       "__isoc99_fscanf",
                                       "__isoc99_scanf",
                                       "__isoc99_sscanf",
                                       "abort",
                                       "abs",
                                       "atof",
                                       "atoi",
                                       "exit",
                                       "fclose",
                                       "feof",
                                       "fflush",
                                       "fgetc",
                                       "fgets",
                                       "fopen",
                                       "fprintf",
                                       "fputc",
                                       "fputs",
                                       "getc",
                                       "getchar",
                                       "memcmp",
                                       "memcpy",
                                       "memmove",
                                       "memset",
                                       "perror",
                                       "printf",
                                       "putc",
                                       "putchar",
                                       "puts",
                                       "qsort",
                                       "rand",
                                       "snprintf",
                                       "sprintf",
                                       "srand",
                                       "stderr",
                                       "stdin",
                                       "stdout",
                                       "strcat",
                                       "strchr",
                                       "strcmp",
                                       "strcpy",
                                       "strcspn",
                                       "strlen",
                                       "strncmp",
                                       "strncpy",
                                       "strspn",
                                       "strstr",
                                       "strtod",
                                       "strtol",
                                       "tolower",
                                       "toupper",
                                       "ungetc",
                                       NULL};

/* What code under test calls, with UNIT_TESTING, even in an image that has no suite. */
static const char *const CMOCKA_HOOKS[] = {"_test_malloc",    "_test_calloc",     "_test_realloc",
                                           "_test_free",      "mock_assert",      "_mock",
                                           "_check_expected", "_function_called", NULL};

/* Far more than the sanitizers need, and far less than would keep the linker from starting. */
enum { LONGEST_NAME = 100, MOST_ARGUMENTS = 1000 };

bool link_leaves_to_runner(const char *symbol) {
    return g_str_has_prefix(symbol, "__wrap_")
               ? runner_wraps(symbol + strlen("__wrap_"))
               : runner_supplies(symbol) && strlen(symbol) < LONGEST_NAME;
}

/* Tells the linker which symbols the runner will supply when it loads the image. Returns whether
 * any others remain, for which it must search the libraries. */
static bool leave_to_runner(Arena *arena, const Files *objects, Argv *argv) {
    Symbols symbols = {0};
    for (size_t i = 0; i < objects->count; i++) {
        symbols_add(arena, &symbols, objects->items[i].content);
    }
    bool needs_libraries = false;
    GHashTableIter used;
    g_hash_table_iter_init(&used, symbols.used);
    for (char *name = NULL; g_hash_table_iter_next(&used, (void **)&name, NULL);) {
        if (runner_wraps(name)) {
            argv_add(argv, arena_printf(arena, "-Wl,--wrap=%s,--ignore-unresolved-symbol=__wrap_%s",
                                        name, name));
        } else if (link_leaves_to_runner(name) && argv->len < MOST_ARGUMENTS) {
            argv_add(argv, "-Xlinker", arena_printf(arena, "--ignore-unresolved-symbol=%s", name));
        } else {
            argv_add(argv, g_strv_contains(CMOCKA_HOOKS, name) ? "-lcmocka" : NULL);
            needs_libraries |= !g_strv_contains(EVERYDAY, name);
        }
    }
    return needs_libraries;
}

static void add_libraries(Arena *arena, Argv *argv, const char *const *libraries) {
    for (; libraries != NULL && *libraries != NULL; libraries++) {
        argv_add(argv, arena_printf(arena, "-l%s", *libraries));
    }
}

/* `strictness` is the option that says what to do about undefined symbols. */
static bool link_with(BuildDir *dir, const Files *given, const char *const *libraries,
                      const char *strictness, Bytes *image, Facts *facts, GError **error) {
    const Toolchain *toolchain = dir->toolchain;
    Files mocked;
    const Files *objects = &mocked;
    if (!mocks_apply(dir, given, &mocked, error)) {
        return false;
    }
    g_autoptr(Argv) argv = argv_new(toolchain->compiler->path);
    /* -Bsymbolic keeps a student's own `write` from losing to libc's. Collecting sections drops
     * the reference's functions that were not lent. */
    argv_add(argv, "-shared", "-fno-lto", "-o", "cgrade-image.so",
             "-Wl,-Bsymbolic,--gc-sections,-z,noexecstack");
    argv_add_files(argv, objects, "");
    if (leave_to_runner(toolchain->arena, objects, argv)) {
        argv_add(argv, strictness, "-lm");
        for (const char **flag = toolchain->assignment->build.flags; *flag != NULL; flag++) {
            bool is_library = g_str_has_prefix(*flag, "-l") && (*flag)[2] != '\0';
            argv_add(argv, is_library || strcmp(*flag, "-fopenmp") == 0 ? *flag : NULL);
        }
        add_libraries(toolchain->arena, argv, toolchain->assignment->build.libraries);
        add_libraries(toolchain->arena, argv, libraries);
    } else {
        argv_add(argv, "-nostdlib");
    }
    *image = bytes_of("");
    return build_dir_put(dir, objects, error) && build_dir_run(dir, argv, facts, error) &&
           (!facts_crashed(facts) || facts_require(facts, "the linker", error)) &&
           (!facts_succeeded(facts) || build_dir_get(dir, "cgrade-image.so", image, error));
}

bool link_image(BuildDir *dir, const Files *objects, const char *const *libraries, Bytes *image,
                Facts *facts, GError **error) {
    return link_with(dir, objects, libraries, "-Wl,-z,defs", image, facts, error);
}

bool link_leniently(BuildDir *dir, const Files *objects, Bytes *image, GError **error) {
    Facts facts;
    return link_with(dir, objects, NULL, "-Wl,--emit-relocs", image, &facts, error);
}
