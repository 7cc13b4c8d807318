#include "class/progress.h"
#include "class/workers.h"
#include "support/test.h"

#include "base/error.h"

#include <errno.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

enum { ITEMS = 12, LARGE = 100000 };

typedef struct {
    int collected[ITEMS];
    const char *failures[ITEMS];
    size_t fatal_item;
    int pipe[2];
} Tally;

static void answer_or_die(size_t item, Sandbox *sandbox, GString *answer, void *context) {
    (void)context;
    if (item == 3 || sandbox == NULL) {
        raise(SIGKILL);
    } else if (item == 4) {
        _exit(7);
    }
    memset(g_string_set_size(answer, item * LARGE)->str, 'a' + (int)item, item * LARGE);
}

static bool tally_up(size_t item, Bytes answer, const char *failure, void *context,
                     GError **error) {
    Tally *tally = context;
    tally->collected[item]++;
    tally->failures[item] = failure != NULL ? format("%s", failure) : NULL;
    assert_int_equal(answer.size, failure == NULL ? item * LARGE : 0);
    assert_int_equal(strspn(answer.data, format("%c", 'a' + (int)item)), answer.size);
    return item != tally->fatal_item || fail_fault(error, "enough");
}

static Workers plan(Tally *tally, size_t count) {
    return (Workers){ITEMS, count, true, NULL, answer_or_die, tally_up, tally};
}

static void assert_no_children(void) {
    assert_true(waitpid(-1, NULL, WNOHANG) == -1 && errno == ECHILD);
}

TEST(every_item_is_collected_once_though_workers_die) {
    for (size_t count = 0; count < 3; count++) {
        Tally tally = {.fatal_item = ITEMS};
        Workers workers = plan(&tally, count * count);
        assert_true(workers_run(&workers, NULL));
        for (size_t i = 0; i < ITEMS; i++) {
            assert_int_equal(tally.collected[i], 1);
            assert_int_equal(tally.failures[i] != NULL, i == 3 || i == 4);
        }
        assert_contains(tally.failures[3], "Killed");
        assert_contains(tally.failures[4], "status 7");
        assert_no_children();
    }
}

TEST(a_failing_collector_ends_the_run) {
    Tally tally = {.fatal_item = 1};
    Workers workers = plan(&tally, 1);
    g_autoptr(GError) error = NULL;
    assert_false(workers_run(&workers, &error));
    assert_string_equal(error->message, "enough");
    assert_int_equal(tally.collected[2], 0);
    assert_no_children();
}

static void signal_and_sleep(size_t item, Sandbox *sandbox, GString *answer, void *context) {
    (void)item, (void)sandbox, (void)answer;
    int pipe = ((Tally *)context)->pipe[1];
    if (write(pipe, "started", 1) == 1 && sleep(60) == 0 && write(pipe, "outlived", 1) == 1) {
        _exit(0);
    }
}

TEST(workers_die_with_the_parent) {
    Tally tally = {0};
    assert_int_equal(pipe(tally.pipe), 0);
    pid_t parent = fork();
    if (parent == 0) {
        Workers workers = plan(&tally, 1);
        workers.work = signal_and_sleep;
        _exit(workers_run(&workers, NULL));
    }
    close(tally.pipe[1]);
    char byte = 0;
    assert_int_equal(read(tally.pipe[0], &byte, 1), 1);
    kill(parent, SIGKILL);
    waitpid(parent, NULL, 0);
    assert_int_equal(read(tally.pipe[0], &byte, 1), 0);
    close(tally.pipe[0]);
}

static void assert_bar(size_t done, double seconds, size_t columns, const char *wanted) {
    Progress progress = {.label = "Go", .total = 4, .done = done};
    g_autofree char *text = progress_text(&progress, seconds, columns);
    assert_string_equal(text, wanted);
}

TEST(the_bar_tells_the_time_left_and_fits) {
    assert_bar(0, 0, 46, "Go [........] 0/4");
    assert_bar(1, 2, 46, "Go [##......] 1/4  6 s left");
    assert_bar(2, 65, 30, "Go 2/4  1 min 05 s left");
    assert_bar(2, 7260, 30, "Go 2/4  2 h 01 min left");
    assert_bar(4, 1, 5, "Go 4");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_item_is_collected_once_though_workers_die),
        cmocka_unit_test(a_failing_collector_ends_the_run),
        cmocka_unit_test(workers_die_with_the_parent),
        cmocka_unit_test(the_bar_tells_the_time_left_and_fits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
