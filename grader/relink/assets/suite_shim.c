/* Runs one test of a cmocka suite, whose ways into cmocka are renamed to the functions here.
 *
 * cmocka's count of failures is no evidence of a pass. It is 0 too for a test that was skipped or
 * filtered out, and after a group's teardown has failed. So those functions are watched.
 *
 * The suite may mock any function of the C library, so this asks the kernel directly. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

/* One step in laying out the data files: a file, or with no content a folder. */
typedef struct {
    const char *path, *start, *end;
    bool is_entered;
} DataEntry;

extern const DataEntry cgrade_suite_data[];

int main(int argc, char **argv, char **environment);
int cgrade_suite_group(const char *name, const struct CMUnitTest *tests, size_t count,
                       CMFixtureFunction setup, CMFixtureFunction teardown);
const char *cgrade_suite_test(int index, bool run, bool after_earlier);
void cgrade_suite_refuse(const char *reason);

static jmp_buf found;
static size_t tests_to_skip;
static bool runs, runs_earlier, has_returned, is_set_up, is_torn_down;
static CMUnitTestFunction real_test;
static CMFixtureFunction real_setup, real_teardown;
static void *group_state;
static const char *answer;

static void write_all(long file, const char *start, const char *end) {
    long count = 0;
    while (start < end && (count = syscall(SYS_write, file, start, end - start)) > 0) {
        start += count;
    }
}

static void say(const char *text) {
    const char *end = text;
    while (*end != '\0') {
        end++;
    }
    write_all(STDERR_FILENO, text, end);
}

static void watch_test(void **state) {
    real_test(state);
    has_returned = true;
}

/* Each test goes to cmocka on its own, but a group is set up only once. */
static int watch_setup(void **state) {
    is_set_up = is_set_up || real_setup == NULL || real_setup(&group_state) == 0;
    *state = group_state;
    return is_set_up ? 0 : -1;
}

static int watch_teardown(void **state) {
    is_torn_down = real_teardown == NULL || real_teardown(state) == 0;
    return is_torn_down ? 0 : -1;
}

static const char *run_watched(const char *group, struct CMUnitTest test, bool ends_group) {
    real_test = test.test_func;
    test.test_func = watch_test;
    has_returned = false;
    is_torn_down = !ends_group;
    if (_cmocka_run_group_tests(group, &test, 1, watch_setup, ends_group ? watch_teardown : NULL) !=
            0 ||
        !is_torn_down) {
        return NULL;
    }
    return has_returned ? test.name : "";
}

static void begin_group(CMFixtureFunction setup, CMFixtureFunction teardown) {
    real_setup = setup;
    real_teardown = teardown;
    is_set_up = false;
    group_state = NULL;
}

/* Does not return if this is the test that is asked for. */
static void meet_test(const char *group, struct CMUnitTest test) {
    if (test.name == NULL || test.test_func == NULL) {
        return;
    }
    if (tests_to_skip-- == 0) {
        answer = runs ? run_watched(group, test, true) : test.name;
        say(answer != NULL && *answer == '\0'
                ? "This test was skipped, and a skipped test earns nothing.\n"
                : "");
        longjmp(found, 1);
    }
    if (runs_earlier) {
        run_watched(group, test, false);
    }
}

static void do_nothing(void **state) {
    (void)state;
}

static int end_group(const char *group) {
    struct CMUnitTest last = cmocka_unit_test(do_nothing);
    if (is_set_up && real_teardown != NULL) {
        run_watched(group, last, true);
    }
    return 0;
}

int cgrade_suite_group(const char *name, const struct CMUnitTest *tests, size_t count,
                       CMFixtureFunction setup, CMFixtureFunction teardown) {
    begin_group(setup, teardown);
    for (size_t i = 0; i < count; i++) {
        meet_test(name, tests[i]);
    }
    return end_group(name);
}

#ifdef run_tests
/* In the older interface, setups and teardowns are entries of the list, and nest like brackets. */
enum { DEEPEST = 32 };

int cgrade_suite_old(const UnitTest *tests, size_t count);
int cgrade_suite_one(const char *name, UnitTestFunction function, void **state,
                     UnitTestFunctionType type, const void *check_point);

static struct {
    UnitTestFunction setup, teardown;
    void *state;
} fixtures[DEEPEST], whole;
static size_t depth;

static int set_up_old(void **state) {
    for (size_t i = 0; i < depth; i++) {
        fixtures[i].state = NULL;
        fixtures[i].setup(&fixtures[i].state);
        *state = fixtures[i].state;
    }
    return 0;
}

static int tear_down_old(void **state) {
    for (size_t i = depth; i-- > 0;) {
        if (fixtures[i].teardown != NULL) {
            fixtures[i].teardown(i + 1 == depth ? state : &fixtures[i].state);
        }
    }
    return 0;
}

static int set_up_whole(void **state) {
    whole.setup(state);
    return 0;
}

static int tear_down_whole(void **state) {
    whole.teardown(state);
    return 0;
}

static UnitTestFunction teardown_of(const UnitTest *setup, const UnitTest *end) {
    for (int open = 0; setup < end; setup++) {
        open += setup->function_type == UNIT_TEST_FUNCTION_TYPE_SETUP;
        open -= setup->function_type == UNIT_TEST_FUNCTION_TYPE_TEARDOWN;
        if (open == 0) {
            return setup->function;
        }
    }
    return NULL;
}

int cgrade_suite_old(const UnitTest *tests, size_t count) {
    whole.setup = whole.teardown = do_nothing;
    for (const UnitTest *entry = tests; entry < tests + count; entry++) {
        if (entry->function_type == UNIT_TEST_FUNCTION_TYPE_GROUP_SETUP) {
            whole.setup = entry->function;
        } else if (entry->function_type == UNIT_TEST_FUNCTION_TYPE_GROUP_TEARDOWN) {
            whole.teardown = entry->function;
        }
    }
    begin_group(set_up_whole, whole.teardown != do_nothing ? tear_down_whole : NULL);
    depth = 0;
    for (const UnitTest *entry = tests; entry < tests + count; entry++) {
        if (entry->function_type == UNIT_TEST_FUNCTION_TYPE_SETUP && depth < DEEPEST) {
            fixtures[depth].setup = entry->function != NULL ? entry->function : do_nothing;
            fixtures[depth++].teardown = teardown_of(entry, tests + count);
        } else if (entry->function_type == UNIT_TEST_FUNCTION_TYPE_TEARDOWN && depth > 0) {
            depth--;
        } else if (entry->function_type == UNIT_TEST_FUNCTION_TYPE_TEST) {
            meet_test("tests", (struct CMUnitTest){entry->name, entry->function, set_up_old,
                                                   tear_down_old, NULL});
        }
    }
    return end_group("tests");
}

int cgrade_suite_one(const char *name, UnitTestFunction function, void **state,
                     UnitTestFunctionType type, const void *check_point) {
    (void)state;
    (void)check_point;
    return cgrade_suite_old(&(UnitTest){name, function, type}, 1);
}
#endif

/* Stands in for code that does not build with the student's file, and fails the test. */
void cgrade_suite_refuse(const char *reason) {
    say("This test does not build with your code: ");
    say(reason);
    say("\n");
    longjmp(found, 1);
}

/* This comes before the constructors of the suite, which may already read the files. */
__attribute__((constructor(101))) static void lay_out_data(void) {
    for (const DataEntry *entry = cgrade_suite_data; entry->path != NULL; entry++) {
        if (entry->start != NULL) {
            long file =
                syscall(SYS_openat, AT_FDCWD, entry->path, O_WRONLY | O_CREAT | O_TRUNC, 0600);
            write_all(file, entry->start, entry->end);
            syscall(SYS_close, file);
        } else {
            syscall(SYS_mkdirat, AT_FDCWD, entry->path, 0700);
        }
        if (entry->is_entered) {
            syscall(SYS_chdir, entry->path);
        }
    }
}

/* The test's name. If it was run: NULL if it failed, and "" if it was skipped. NULL too if there is
 * no such test. */
const char *cgrade_suite_test(int index, bool run, bool after_earlier) {
    static char program[] = "suite";
    static char *arguments[] = {program, NULL};
    tests_to_skip = (size_t)index;
    runs = run;
    runs_earlier = after_earlier;
    answer = NULL;
    if (setjmp(found) == 0) {
        main(1, arguments, arguments + 1);
    }
    return answer;
}
