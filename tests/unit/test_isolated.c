#include "support/test.h"

#include "inspect/snapshot.h"
#include "sandbox/sandbox.h"

#include <fcntl.h>
#include <unistd.h>

static void try_to_open(const void *path, GString *out) {
    g_string_append(out, open(path, O_RDONLY) >= 0 ? "opened" : "refused");
}

static void stop_halfway(const void *unused G_GNUC_UNUSED, GString *out) {
    g_string_append(out, "half");
    _exit(1);
}

TEST(an_isolated_function_can_only_answer) {
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(Sandbox) sandbox = sandbox_open(false, NULL);
    const char *path = write_file(scratch_folder(), "file", "");
    assert_string_equal(isolated_run(sandbox, arena, try_to_open, path).data, "refused");
    assert_string_equal(isolated_run(sandbox, arena, stop_halfway, NULL).data, "");
}

TEST(a_damaged_snapshot_is_never_read_beyond_its_end) {
    enum { SIZE = sizeof(SnapshotHeader) + 200 };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    size_t found = 0;
    for (int round = 0; round < 2000; round++) {
        g_autoptr(Arena) arena = arena_new();
        g_autofree uint64_t *words = g_malloc(SIZE);
        for (size_t i = 0; i < SIZE / sizeof *words; i++) {
            words[i] = (uint64_t)(int64_t)g_rand_int_range(random, -2, 6) * 8;
        }
        JobSnapshot snapshot = snapshot_read(arena, (Bytes){(const char *)words, SIZE});
        assert_in_range(snapshot.header.frame_count, 0, SNAPSHOT_FRAMES);
        for (int64_t address = -20; address < 90; address++) {
            uint64_t word = 0;
            found += snapshot_copy(&snapshot, (uint64_t)address, &word, sizeof word);
        }
    }
    assert_true(found > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_isolated_function_can_only_answer),
        cmocka_unit_test(a_damaged_snapshot_is_never_read_beyond_its_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
