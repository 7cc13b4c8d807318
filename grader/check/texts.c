#include "check/texts.h"

#include "base/binary.h"
#include "check/prompts.h"
#include "spec/files/folder.h"
#include "value/scan.h"
#include "yaml/setting.h"

enum { MOST_NAMES = 10 };

typedef struct {
    Arena *arena;
    const Prepared *prepared;
    const Group *group;
    Cautions cautions;
} TextReview;

static void caution(TextReview *review, const Node *where, const char *text) {
    *ARENA_PUSH(review->arena, review->cautions.items, review->cautions.count) =
        (Caution){where, text};
}

/* `value` is a text, or a list of files. */
static Bytes loose_number(const Value *value, double tolerance) {
    bool is_binary = value->is_binary || bytes_are_binary(value_bytes(value));
    Bytes found = first_loose_number(is_binary ? bytes_of("") : value_bytes(value), tolerance);
    for (size_t i = 0; value->kind == VALUE_LIST && i < value->count && found.size == 0; i++) {
        found = loose_number(&value->items[i], tolerance);
    }
    return found;
}

static Bytes loose_number_of_case(const Case *test) {
    Bytes found = {0};
    for (const Call *call = test->calls; call < test->calls + test->call_count; call++) {
        for (size_t a = 0; a < call->answer_count; a++) {
            for (size_t part = PART_STDOUT; part <= PART_FILES && found.size == 0; part++) {
                found = loose_number(&call->answers[a][part], test->comparison.tolerance);
            }
        }
    }
    return found;
}

static bool leaves_whole_numbers_open(const Comparison *comparison) {
    return comparison->tolerance > 0 && !comparison->is_absolute &&
           comparison->whole_numbers == WHOLE_UNSAID && comparison->text != TEXT_EXACT &&
           comparison->text != TEXT_PATTERN;
}

/* The case as the spec has it: of a sweep, its pattern. */
static const Case *written_case(const Group *group, size_t index) {
    return &group->cases[group->kind == GROUP_LISTED ? index : 0];
}

static void review_tolerance(TextReview *review) {
    g_autoptr(Arena) scratch = arena_new();
    for (size_t i = 0; i < prepared_case_count(review->prepared, review->group); i++) {
        if (!leaves_whole_numbers_open(&written_case(review->group, i)->comparison)) {
            continue;
        }
        arena_reset(scratch);
        Case test = prepared_case(review->prepared, review->group, i, scratch);
        Bytes number = loose_number_of_case(&test);
        if (number.size > 0) {
            caution(review, test.node,
                    arena_printf(review->arena,
                                 "with a tolerance of %g, another whole number passes for the "
                                 "expected %.*s; add 'whole_numbers: exact' to 'compare', or "
                                 "'whole_numbers: close' if that is meant",
                                 test.comparison.tolerance, (int)number.size, number.data));
            return;
        }
    }
}

static void review_folder(TextReview *review) {
    const Node *group = review->group->node;
    g_autoptr(GPtrArray) names = folder_passed_over(review->prepared->assignment, group);
    g_autoptr(GString) list = g_string_new("");
    for (guint i = 0; i < MIN(names->len, MOST_NAMES); i++) {
        g_string_append_printf(list, "%s%s", i > 0 ? ", " : "", (const char *)names->pdata[i]);
    }
    if (names->len > MOST_NAMES) {
        g_string_append_printf(list, " and %u more", names->len - MOST_NAMES);
    }
    if (names->len > 0) {
        caution(review, setting(group, "folder"),
                arena_printf(review->arena,
                             "passed over in this folder: %s; name a case's files NAME.in and "
                             "NAME.out, and list a data file that the program needs under 'files'",
                             list->str));
    }
}

Cautions texts_review(Arena *arena, const Prepared *prepared, const Group *group) {
    TextReview review = {arena, prepared, group, {0}};
    if (group->kind != GROUP_CMOCKA) {
        review_tolerance(&review);
        review_folder(&review);
        const char *doubt = doubt_on_prompts(arena, prepared, group);
        if (doubt != NULL) {
            caution(&review, group->node, doubt);
        }
    }
    return review.cautions;
}
