/* Each failure is counted under its step and its Likeness, unless it seems to follow from one of
 * the student's earlier failures (docs/results.md gives the rules).
 *
 * A result is freed once it has been added, so an example has to be rendered at that moment. To
 * bound the memory, only the MOST_EXAMPLES largest Mistakes so far keep one. */
#include "dashboard/mistakes.h"

#include "render/fixes.h"
#include "render/page.h"
#include "render/phrases.h"
#include "render/places.h"

enum { MOST_EXAMPLES = 40, LARGEST_EXAMPLE = 16 * 1024 };

struct Mistakes {
    GStringChunk *names;
    GHashTable *by_key;
    GPtrArray *shared;  /* the Mistakes of several students */
    GPtrArray *largest; /* those with the most students, which have examples */
};

static void mistake_free(void *pointer) {
    Mistake *mistake = pointer;
    g_array_unref(mistake->students);
    g_array_unref(mistake->places);
    g_free(mistake->example);
    g_free(mistake);
}

Mistakes *mistakes_new(void) {
    Mistakes *mistakes = g_new(Mistakes, 1);
    *mistakes = (Mistakes){g_string_chunk_new(1024),
                           g_hash_table_new_full(g_str_hash, g_str_equal, NULL, mistake_free),
                           g_ptr_array_new(), g_ptr_array_new()};
    return mistakes;
}

void mistakes_free(Mistakes *mistakes) {
    g_ptr_array_unref(mistakes->shared);
    g_ptr_array_unref(mistakes->largest);
    g_hash_table_unref(mistakes->by_key);
    g_string_chunk_free(mistakes->names);
    g_free(mistakes);
}

/* Renders a failure as an example for the class, without the details that concern only this
 * student: the callers, the printed output and the compiler's diagnostics. */
static char *example_of(GroupRef at) {
    g_autoptr(Arena) arena = arena_new();
    Page page = {.out = g_string_new(""), .arena = arena};
    Failure example = *at.group->failure;
    example.trace_count = MIN(example.trace_count, 1);
    example.call_count = example.output_count = example.diagnostic_count = 0;
    page_failure(&page, &example);
    page_element(&page, "pre", "change", fix_difference(arena, at.step->fix, at.step->fix_count));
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
    if ((first->example == NULL) != (second->example == NULL)) {
        return first->example != NULL ? -1 : 1;
    }
    if (first->position != second->position) {
        return first->position < second->position ? -1 : 1;
    }
    return (int)second->kind - (int)first->kind;
}

static void keep_example_if_among_largest(Mistakes *mistakes, Mistake *mistake, GroupRef at,
                                          guint student) {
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
    mistake->example = example_of(at);
    mistake->example_student = student;
    g_ptr_array_add(largest, mistake);
}

/* What failures of one step must have in common to be one Mistake. The card's claim is a part of
 * it, and so is true of everyone on the card. */
typedef struct {
    const char *claim;
    const char *evidence[3]; /* what the claim calls the same; any may be NULL */
    MistakeKind kind;
} Likeness;

static Likeness likeness_of(Arena *arena, const GroupResult *group) {
    const Failure *failure = group->failure;
    if (failure->cause != NULL && failure->cause_title != NULL) {
        return (Likeness){
            arena_printf(arena, "%s.", failure->cause_title), {failure->cause}, ALIKE_IN_CAUSE};
    }
    const char *seen =
        arena_printf(arena, "%s in \"%s\"", phrase_verdict(arena, group), group->name);
    if (failure->verdict != VERDICT_WRONG_RESULT && failure->verdict != VERDICT_WRONG_OUTPUT &&
        failure->verdict != VERDICT_CHANGED_INPUT) {
        return (Likeness){.claim = arena_printf(arena, "%s.", seen)};
    }
    /* A check gives a reason in place of an expected value. */
    if (failure->expected.text == NULL || failure->verdict == VERDICT_CHANGED_INPUT) {
        return (Likeness){arena_printf(arena, "%s, with the same message.", seen),
                          .evidence = {failure->summary}};
    }
    return (Likeness){
        arena_printf(arena, "%s, with the same wrong answer.", seen),
        .evidence = {failure->expected.text, failure->actual.text, failure->difference}};
}

/* A digest, since an answer can be long. Two groups may have one name, but not one position. */
static char *key_of(const StepResult *step, size_t position, const Likeness *likeness) {
    g_autoptr(GString) key = g_string_new(NULL);
    g_string_printf(key, "%s %zu %s", step->id, likeness->kind != ALIKE_IN_SYMPTOM ? 0 : position,
                    likeness->claim);
    for (size_t i = 0; i < G_N_ELEMENTS(likeness->evidence); i++) {
        g_string_append_c(key, '\0');
        g_string_append(key, likeness->evidence[i] != NULL ? likeness->evidence[i] : "");
    }
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, key->str, (gssize)key->len);
}

typedef struct {
    const Result *result;
    guint student;
    GroupRef at;
    size_t position; /* of the group in the assignment */
} CountedFailure;

static void add_place(Mistakes *mistakes, Mistake *mistake, const CountedFailure *failure) {
    g_autoptr(Arena) arena = arena_new();
    Location place = mistake->kind == ALIKE_IN_FIX
                         ? fix_place(arena, failure->result, failure->at.step)
                         : failure_place(arena, failure->result, failure->at);
    if (place.file != NULL) {
        place.file = g_string_chunk_insert_const(mistakes->names, place.file);
        place.text = g_string_chunk_insert_const(mistakes->names, place.text);
    }
    g_array_append_val(mistake->places, place);
}

static void count_under(Mistakes *mistakes, Likeness likeness, const CountedFailure *failure) {
    GroupRef at = failure->at;
    guint student = failure->student;
    g_autofree char *key = key_of(at.step, failure->position, &likeness);
    Mistake *mistake = g_hash_table_lookup(mistakes->by_key, key);
    if (mistake == NULL) {
        mistake = g_new(Mistake, 1);
        *mistake = (Mistake){
            .key = g_string_chunk_insert(mistakes->names, key),
            .step_id = g_string_chunk_insert_const(mistakes->names, at.step->id),
            .step_title = g_string_chunk_insert_const(mistakes->names, at.step->title),
            .claim = g_string_chunk_insert_const(mistakes->names, likeness.claim),
            .kind = likeness.kind,
            .students = g_array_new(FALSE, FALSE, sizeof(guint)),
            .places = g_array_new(FALSE, FALSE, sizeof(Location)),
            .position = failure->position,
        };
        g_hash_table_insert(mistakes->by_key, (void *)mistake->key, mistake);
    } else if (g_array_index(mistake->students, guint, mistake->students->len - 1) == student) {
        return; /* one cause can fail several groups */
    }
    g_array_append_val(mistake->students, student);
    add_place(mistakes, mistake, failure);
    if (mistake->students->len == 2) {
        g_ptr_array_add(mistakes->shared, mistake);
    }
    if (mistake->students->len > 1 && mistake->example == NULL) {
        keep_example_if_among_largest(mistakes, mistake, at, student);
    }
}

/* A student can be on two cards: one for the fix, and one for the cause or symptom. */
static void count_failure(Mistakes *mistakes, const CountedFailure *failure) {
    g_autoptr(Arena) arena = arena_new();
    const char *change = fix_essence(arena, failure->at.step);
    if (change != NULL) {
        count_under(mistakes, (Likeness){arena_printf(arena, "%s.", change), .kind = ALIKE_IN_FIX},
                    failure);
    }
    count_under(mistakes, likeness_of(arena, failure->at.group), failure);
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
                count_failure(mistakes, &(CountedFailure){result, student, at, position});
            }
        }
    }
}

GPtrArray *mistakes_common(const Mistakes *mistakes) {
    GPtrArray *common = g_ptr_array_copy(mistakes->shared, NULL, NULL);
    g_ptr_array_sort(common, largest_first);
    return common;
}

const char *mistake_lead(const Mistake *mistake) {
    static const char *const LEADS[] = {[ALIKE_IN_SYMPTOM] = "Same symptom:",
                                        [ALIKE_IN_CAUSE] = "Likely cause:",
                                        [ALIKE_IN_FIX] = "Passes if"};
    return LEADS[mistake->kind];
}

bool mistakes_have_same_students(const Mistake *a, const Mistake *b) {
    return a->students->len == b->students->len &&
           memcmp(a->students->data, b->students->data, a->students->len * sizeof(guint)) == 0;
}

bool mistakes_any_has_same_students(const GPtrArray *list, const Mistake *mistake) {
    guint i = 0;
    while (i < list->len && !mistakes_have_same_students(list->pdata[i], mistake)) {
        i++;
    }
    return i < list->len;
}
