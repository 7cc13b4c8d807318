/* The search mends one-token mutants of the shipped references. MUTANTS sets how many of each
 * assignment are tried, evenly spread; 0 tries them all. */
#include "edit/kinds.h"
#include "support/test.h"

enum { DEFAULT_MUTANTS = 5, LEAST_MENDED = 90, LEAST_ON_LINE = 80 };

typedef struct {
    size_t losing, mended, on_line;
} MutantCounts;

static void count_mutant(const char *path, const Edit *edit, MutantCounts *counts) {
    json_auto_t *stored = json_load_file(path, 0, NULL);
    json_t *result = json_object_get(stored, "result");
    json_t *steps = json_object_get(result, "steps");
    bool loses = false;
    bool is_mended = true;
    bool is_on_line = true;
    assert_true(json_array_size(steps) > 0);
    for (size_t i = 0; i < json_array_size(steps); i++) {
        json_t *step = json_array_get(steps, i);
        json_t *fix = json_object_get(step, "fix");
        if (!json_equal(json_object_get(step, "score"), json_object_get(step, "max_score"))) {
            loses = true;
            is_mended &= json_array_size(fix) > 0;
            is_on_line &= json_array_size(fix) == 1 &&
                          json_integer_value(json_object_get(json_array_get(fix, 0), "line")) ==
                              (json_int_t)edit->line;
        }
    }
    if (!loses || json_is_true(json_object_get(result, "did_not_compile"))) {
        return;
    }
    counts->losing++;
    counts->mended += is_mended;
    counts->on_line += is_on_line;
    if (!is_on_line) {
        print_message("# %s: %s:%zu, '%.*s' as '%s' (%s)\n", is_mended ? "elsewhere" : "not mended",
                      edit->file->name, edit->line, (int)edit->old.size, edit->old.data,
                      edit->replacement, strrchr(path, '/') + 1);
    }
}

static void try_mutants(const char *name, size_t wanted, MutantCounts *counts) {
    g_autoptr(Arena) arena = arena_new();
    File file = {format("%s.c", name),
                 bytes_of(read_text(format("reference/%s/%s.c", name, name)))};
    Edits all = {0};
    Edits mutants = {0};
    edits_of_tokens(arena, &all, &file);
    for (const Edit *edit = all.items; edit < all.items + all.count; edit++) {
        if (edit->is_mutant && tokenize(arena, arena_bytes(arena, edit->old)).count == 1) {
            *ARENA_PUSH(arena, mutants.items, mutants.count) = *edit;
        }
    }
    size_t stride = wanted > 0 ? MAX(1, mutants.count / wanted) : 1;
    const char *folder = scratch_folder();
    for (size_t i = stride / 2; i < mutants.count; i += stride) {
        write_file(folder, format("in/m%zu/%s", i, file.name),
                   edit_apply(arena, &mutants.items[i]).data);
    }
    Run run = cgrade("class", format("specs/%s", name), format("%s/in", folder), "--out",
                     format("%s/out", folder));
    assert_int_equal(run.status, 0);
    for (size_t i = stride / 2; i < mutants.count; i += stride) {
        count_mutant(format("%s/out/raw/results/m%zu.json", folder, i), &mutants.items[i], counts);
    }
}

TEST(most_mutants_are_mended_on_their_own_line) {
    const char *setting = g_getenv("MUTANTS");
    size_t wanted = setting != NULL ? g_ascii_strtoull(setting, NULL, 10) : DEFAULT_MUTANTS;
    MutantCounts counts = {0};
    try_mutants("board", wanted, &counts);
    try_mutants("ai", wanted, &counts);
    try_mutants("calc", wanted, &counts);
    print_message("# %zu mutants lose marks; %zu are mended, %zu on their own line\n",
                  counts.losing, counts.mended, counts.on_line);
    assert_true(counts.losing > 0);
    assert_true(100 * counts.mended >= LEAST_MENDED * counts.losing);
    assert_true(100 * counts.on_line >= LEAST_ON_LINE * counts.losing);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(most_mutants_are_mended_on_their_own_line)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
