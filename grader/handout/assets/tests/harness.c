/* Runs the examples under cmocka: `build/test [--apart] [STEP or TEST]`.
 * With --apart each has a process of its own, so that a crash or an endless loop fails only that
 * test. Without it they run in this one, which suits a debugger. */
#undef _GNU_SOURCE
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)

#include "harness.h"

#include <ftw.h>
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmocka.h>

enum { MESSAGE_ROOM = 4000, OUTPUT_LIMIT = 16 << 20, WAITING_SECONDS = 20, OPEN_FOLDERS = 16 };

/* Shared with the test's process. */
static struct {
    bool has_returned;
    char message[MESSAGE_ROOM];
} * outcome;

static bool runs_apart, is_in_test;
static jmp_buf test_end;
static FILE *captured[HARNESS_stderr + 1];
static int saved_descriptors[HARNESS_stderr + 1];
static char *printed[HARNESS_stderr + 1];

/* The sanitizers ask these for their settings. Their leak check cannot run under a debugger. */
// NOLINTBEGIN(bugprone-reserved-identifier)
const char *__asan_default_options(void);
const char *__asan_default_options(void) {
    return "detect_leaks=0:handle_segv=2:print_legend=0";
}

const char *__ubsan_default_options(void);
const char *__ubsan_default_options(void) {
    return "halt_on_error=1";
}
// NOLINTEND(bugprone-reserved-identifier)

void harness_fail(const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    vsnprintf(outcome->message, sizeof outcome->message, pattern, arguments);
    va_end(arguments);
    longjmp(test_end, 1);
}

static FILE *checked(FILE *file) {
    if (file == NULL) {
        harness_fail("Cannot make a temporary file.");
    }
    return file;
}

void harness_give(const char *file, const char *text, size_t size) {
    char *path = strdup(file != NULL ? file : ".input");
    for (char *slash = strchr(path, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, S_IRWXU);
        *slash = '/';
    }
    FILE *out = checked(fopen(path, "w"));
    fwrite(text, 1, size, out);
    fclose(out);
    if (file == NULL) {
        checked(freopen(path, "r", stdin));
    }
    free(path);
}

/* Closes the file. A NUL arrives as \x7f, as it does for cgrade's checks. */
static char *contents(FILE *file) {
    fseek(file, 0, SEEK_END);
    size_t size = (size_t)ftell(file);
    char *text = calloc(size + 1, 1);
    rewind(file);
    size = fread(text, 1, size, file);
    for (char *nul = text; (nul = memchr(nul, '\0', (size_t)(text + size - nul))) != NULL;) {
        *nul = '\x7f';
    }
    fclose(file);
    return text;
}

const char *harness_file_text(const char *name) {
    fflush(NULL);
    FILE *file = fopen(name, "r");
    return file != NULL ? contents(file) : NULL;
}

void harness_capture(int descriptor) {
    fflush(NULL);
    captured[descriptor] = checked(fopen(".printed", "w+"));
    remove(".printed");
    saved_descriptors[descriptor] = dup(descriptor);
    dup2(fileno(captured[descriptor]), descriptor);
}

void harness_end_capture(void) {
    fflush(NULL);
    for (int descriptor = HARNESS_stdout; descriptor <= HARNESS_stderr; descriptor++) {
        if (captured[descriptor] != NULL) {
            dup2(saved_descriptors[descriptor], descriptor);
            close(saved_descriptors[descriptor]);
            free(printed[descriptor]);
            printed[descriptor] = contents(captured[descriptor]);
            captured[descriptor] = NULL;
        }
    }
}

const char *harness_printed(int descriptor) {
    return printed[descriptor];
}

static void run_here(const HarnessTest *test) {
    is_in_test = true;
    if (setjmp(test_end) == 0) {
        checked(freopen("/dev/null", "r", stdin));
        test->run();
    }
    is_in_test = false;
    outcome->has_returned = true;
}

static void refuse_exit(void) {
    if (is_in_test && !runs_apart) {
        harness_end_capture();
        fprintf(stderr, "The function called exit(); it should return.\n");
        _exit(EXIT_FAILURE);
    }
}

static void limit_this_process(void) {
    const int caught_by_cmocka[] = {SIGFPE, SIGILL, SIGSEGV, SIGBUS, SIGSYS};
    for (size_t i = 0; i < sizeof caught_by_cmocka / sizeof *caught_by_cmocka; i++) {
        signal(caught_by_cmocka[i], SIG_DFL);
    }
    time_t seconds = (time_t)harness_cpu_seconds + 1;
    setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_sec = seconds}, NULL);
    alarm((unsigned)seconds + WAITING_SECONDS);
    struct stat output;
    if (fstat(STDOUT_FILENO, &output) == 0 && !S_ISREG(output.st_mode)) {
        output.st_size = 0;
    }
    rlim_t limit = (rlim_t)output.st_size + OUTPUT_LIMIT;
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){limit, limit});
}

static void run_apart(const HarnessTest *test) {
    fflush(NULL);
    pid_t child = fork();
    if (child == 0) {
        limit_this_process();
        run_here(test);
        fflush(NULL);
        _exit(EXIT_SUCCESS);
    }
    int status = 0;
    waitpid(child, &status, 0);
    int cause = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    if (!outcome->has_returned) {
        snprintf(outcome->message, sizeof outcome->message, "%s `make grade` explains it.",
                 cause == SIGPROF || cause == SIGALRM ? "The function ran for too long."
                 : cause == SIGXFSZ                   ? "The function wrote too much."
                                                      : "The function crashed or called exit().");
    }
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *where) {
    (void)status, (void)kind, (void)where;
    return remove(path);
}

/* In an empty folder, so that the files it writes replace none of yours. */
static void run_example(void **state) {
    const HarnessTest *test = *state;
    char *home = getcwd(NULL, 0);
    char *folder = NULL;
    const char *temporary = getenv("TMPDIR") != NULL ? getenv("TMPDIR") : "/tmp";
    assert_true(asprintf(&folder, "%s/example-XXXXXX", temporary) > 0);
    assert_true(mkdtemp(folder) != NULL && chdir(folder) == 0);
    memset(outcome, 0, sizeof *outcome);
    (runs_apart ? run_apart : run_here)(test);
    assert_int_equal(chdir(home), 0);
    nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    free(folder);
    free(home);
    if (outcome->message[0] != '\0') {
        fflush(stdout);
        fprintf(stderr, "%s%s%s\n", test->title != NULL ? test->title : "",
                test->title != NULL ? ": " : "", outcome->message);
        if (test->hint != NULL) {
            fprintf(stderr, "Hint: %s\n", test->hint);
        }
        fprintf(stderr, "The test is example_of_%s in .cgrade/tests/examples.c.\n", test->name);
        fail();
    }
}

/* A test's name is its step's, an underscore and a number. */
static bool is_wanted(const char *name, char *wanted) {
    for (char *dash = strchr(wanted, '-'); dash != NULL; dash = strchr(dash, '-')) {
        *dash = '_';
    }
    size_t step_length = (size_t)(strrchr(name, '_') - name);
    return strcmp(name, wanted) == 0 ||
           (strlen(wanted) == step_length && strncmp(name, wanted, step_length) == 0);
}

int main(int argc, char **argv) {
    runs_apart = argc > 1 && strcmp(argv[1], "--apart") == 0;
    char *wanted = argv[runs_apart ? 2 : 1];
    outcome =
        mmap(NULL, sizeof *outcome, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    atexit(refuse_exit);
    struct CMUnitTest *tests = NULL;
    size_t count = 0;
    for (const HarnessTest *test = harness_tests; test->name != NULL; test++) {
        if (wanted == NULL || is_wanted(test->name, wanted)) {
            struct CMUnitTest *more = realloc(tests, (count + 1) * sizeof *tests);
            tests = more;
            tests[count++] = (struct CMUnitTest){
                .name = test->name, .test_func = run_example, .initial_state = (void *)test};
        }
    }
    if (count == 0 && wanted != NULL) {
        fprintf(stderr, "No test or step is called %s.\n", wanted);
        return EXIT_FAILURE;
    }
    /* What cmocka_run_group_tests() calls, for a list whose length is not fixed. */
    int failures = count > 0 ? _cmocka_run_group_tests("examples", tests, count, NULL, NULL) : 0;
    if (harness_left_out > 0) {
        printf("Only `make grade` can try the %d other example(s).\n", harness_left_out);
    }
    return failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
