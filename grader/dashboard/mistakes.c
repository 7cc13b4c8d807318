/* Each failure is counted under a key made of its step, group, verdict and case number, unless it
 * seems to follow from one of the student's earlier failures (docs/results.md gives the rules).
 *
 * A result is freed once it has been added, so an example has to be rendered at that moment. To
 * bound the memory, only the MOST_EXAMPLES largest Mistakes so far keep one. */
#include "dashboard/mistakes.h"

#include "render/page.h"
#include "render/repeats.h"

enum { MOST_EXAMPLES = 40, LARGEST_EXAMPLE = 16 * 1024 };

struct Mistakes {
    GStringChunk *names;
    GHashTable *by_case;
    GPtrArray *largest; /* the Mistakes with the most students, which have examples */
};

static void mistake_free(void *pointer) {
    Mistake *mistake = pointer;
    g_array_unref(mistake->students);
    g_free(mistake->example);
    g_free(mistake);
}

Mistakes *mistakes_new(void) {
    Mistakes *mistakes = g_new(Mistakes, 1);
    *mistakes = (Mistakes){g_string_chunk_new(1024),
                           g_hash_table_new_full(g_str_hash, g_str_equal, g_free, mistake_free),
                           g_ptr_array_new()};
    return mistakes;
}

void mistakes_free(Mistakes *mistakes) {
    g_ptr_array_unref(mistakes->largest);
    g_hash_table_unref(mistakes->by_case);
    g_string_chunk_free(mistakes->names);
    g_free(mistakes);
}

/* Renders a failure as an example for the class, without the details that concern only this
 * student: the callers, the printed output and the compiler's diagnostics. */
static char *example_of(const Failure *failure) {
    g_autoptr(Arena) arena = arena_new();
    Page page = {.out = g_string_new(""), .arena = arena};
    Failure example = *failure;
    example.trace_count = MIN(example.trace_count, 1);
    example.output_count = example.diagnostic_count = 0;
    page_failure(&page, &example);
    if (page.out->len > LARGEST_EXAMPLE) {
        g_string_assign(page.out, "<p>The case is too large to show here.</p>\n");
    }
    g_autofree char *oversized = g_string_free(page.out, FALSE);
    return g_strdup(oversized);
}

static int largest_first(const void *a, const void *b) {
    const Mistake *first = *(Mistake *const *)a;
    const Mistake *second = *(Mistake *const *)b;
    if (first->students->len != second->students->len) {
        return first->students->len > second->students->len ? -1 : 1;
    }
    return (first->position > second->position) - (first->position < second->position);
}

static void keep_example_if_among_largest(Mistakes *mistakes, Mistake *mistake,
                                          const Failure *failure, guint student) {
    GPtrArray *largest = mistakes->largest;
    if (largest->len == MOST_EXAMPLES) {
        g_ptr_array_sort(largest, largest_first);
        Mistake *smallest = largest->pdata[largest->len - 1];
        if (smallest->students->len >= mistake->students->len) {
            return;
        }
        g_clear_pointer(&smallest->example, g_free);
        g_ptr_array_remove(largest, smallest);
    }
    mistake->example = example_of(failure);
    mistake->example_student = student;
    g_ptr_array_add(largest, mistake);
}

static void count_failure(Mistakes *mistakes, GroupRef at, size_t position, guint student) {
    const Failure *failure = at.group->failure;
    g_autofree char *key = g_strdup_printf("%s %zu %d %zu", at.step->id, position,
                                           (int)failure->verdict, failure->case_number);
    Mistake *mistake = g_hash_table_lookup(mistakes->by_case, key);
    if (mistake == NULL) {
        mistake = g_new(Mistake, 1);
        *mistake = (Mistake){
            .step_id = g_string_chunk_insert_const(mistakes->names, at.step->id),
            .step_title = g_string_chunk_insert_const(mistakes->names, at.step->title),
            .group = g_string_chunk_insert_const(mistakes->names, at.group->name),
            .verdict = failure->verdict,
            .students = g_array_new(FALSE, FALSE, sizeof(guint)),
            .position = position,
        };
        g_hash_table_insert(mistakes->by_case, g_strdup(key), mistake);
    }
    g_array_append_val(mistake->students, student);
    if (mistake->students->len > 1 && mistake->example == NULL) {
        keep_example_if_among_largest(mistakes, mistake, failure, student);
    }
}

static bool call_the_same_function(const Failure *a, const Failure *b) {
    return a->call != NULL && b->call != NULL &&
           strncmp(a->call, b->call, strcspn(a->call, "(") + 1) == 0;
}

/* Whether the later failure probably has the earlier one's cause. Both must call the same function,
 * and the later must be in the same step, be in a bonus step, or have the same summary. */
static bool follows_from(GroupRef earlier, GroupRef later) {
    const Failure *first = earlier.group->failure;
    const Failure *second = later.group->failure;
    return call_the_same_function(first, second) &&
           (earlier.step == later.step || later.step->bonus ||
            g_strcmp0(first->summary, second->summary) == 0);
}

/* The step of the earlier failure that this one seems to come from, or NULL. */
static const StepResult *origin_of(const Result *result, const GArray *counted, GroupRef at) {
    for (guint i = 0; i < counted->len; i++) {
        if (follows_from(g_array_index(counted, GroupRef, i), at)) {
            return g_array_index(counted, GroupRef, i).step;
        }
    }
    return first_with_same_cause(result, at.group).step;
}

/* Once a step fails because of a mistake in an earlier step, its remaining failures are not
 * counted. */
void mistakes_add(Mistakes *mistakes, const Result *result, guint student) {
    g_autoptr(GArray) counted = g_array_new(FALSE, FALSE, sizeof(GroupRef));
    size_t position = 0;
    for (size_t s = 0; s < result->step_count; s++) {
        bool has_earlier_mistake = false;
        for (size_t g = 0; g < result->steps[s].group_count; g++, position++) {
            GroupRef at = {&result->steps[s], &result->steps[s].groups[g]};
            if (at.group->failure == NULL || has_earlier_mistake) {
                continue;
            }
            const StepResult *origin = origin_of(result, counted, at);
            has_earlier_mistake = origin != NULL && origin != at.step;
            if (origin == NULL) {
                g_array_append_val(counted, at);
                count_failure(mistakes, at, position, student);
            }
        }
    }
}

GPtrArray *mistakes_common(const Mistakes *mistakes) {
    GPtrArray *common = g_ptr_array_copy(mistakes->largest, NULL, NULL);
    g_ptr_array_sort(common, largest_first);
    return common;
}

bool mistakes_have_same_students(const Mistake *a, const Mistake *b) {
    return a->students->len == b->students->len &&
           memcmp(a->students->data, b->students->data, a->students->len * sizeof(guint)) == 0;
}
