/* An edit's rank is the cost of its kind, divided by the suspicion on its statement. Suspicion is
 * Ochiai's measure: high for a statement that ran in many failing cases and few passing ones. */
#include "fix/ranking.h"

#include "cause/segments.h"
#include "edit/kinds.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    Edit edit;
    double rank;
    size_t order;
} RankedEdit;

/* The print that the output goes wrong in may have begun too early, or the one before ended so. */
static void add_text_edits(const Study *study, Edits *edits) {
    const Trail *trail = study->trail;
    Offsets at = first_difference(study->expected, study->actual);
    size_t index = 0;
    while (index + 1 < trail->print_count && trail->prints[index].end <= at.actual) {
        index++;
    }
    for (size_t i = index > 0 ? index - 1 : 0; i <= index && i < trail->print_count; i++) {
        size_t end = MIN(trail->prints[i].end, study->actual.size);
        size_t start = i > 0 ? MIN(trail->prints[i - 1].end, end) : 0;
        size_t from = start + at.expected - at.actual;
        if (trail->prints[i].moment.statement < study->statements.count &&
            from <= study->expected.size) {
            edits_of_text(edits, study->functions,
                          &study->statements.items[trail->prints[i].moment.statement],
                          (Bytes){study->actual.data + start, end - start},
                          (Bytes){study->expected.data + from, study->expected.size - from});
        }
    }
}

static size_t statement_of(const Statements *statements, const Edit *edit) {
    for (size_t i = statements->count; i-- > 0;) {
        const Statement *statement = &statements->items[i];
        Bytes last = statement->after[-1].token.text;
        if (statement->file == edit->file->name &&
            statement->first->token.text.data <= edit->old.data &&
            edit->old.data < last.data + last.size) {
            return i;
        }
    }
    return SIZE_MAX;
}

/* 0 if the edit cannot matter to the target. */
static double suspicion_of(const Study *study, const Edit *edit, const Location *place) {
    const double least = 0.2;
    size_t index = statement_of(&study->statements, edit);
    if (index == SIZE_MAX) {
        return 0;
    }
    const Statement *statement = &study->statements.items[index];
    bool is_blamed = statement_has_line(statement, place->file, place->line);
    if (study->trail == NULL) {
        return is_blamed; /* only the ordinary grader sees this failure, and it can try few */
    }
    double failed = (double)study->ran_in_failed[index];
    double ochiai =
        failed / sqrt((double)study->failed * (failed + (double)study->ran_in_passed[index]));
    bool is_in_stuck_loop =
        study->is_endless && study->trail->runs[index] > study->trail->steps / 100;
    bool is_near = g_strcmp0(statement->function, place->function) == 0;
    return study->trail->runs[index] == 0
               ? 0
               : (least + ochiai) * (is_blamed || is_in_stuck_loop ? 2 : 1) * (is_near ? 1.5 : 1);
}

static int by_rank(const void *a, const void *b) {
    const RankedEdit *left = a;
    const RankedEdit *right = b;
    if (left->rank != right->rank) {
        return left->rank < right->rank ? -1 : 1;
    }
    return left->order < right->order ? -1 : 1;
}

Edits ranking_list(const Study *study, const Location *place) {
    Arena *arena = study->functions->arena;
    const Files *sources = study->functions->sources;
    Edits all = {0};
    if (study->trail != NULL && study->actual.size > 0) {
        add_text_edits(study, &all);
    }
    for (size_t i = 0; i < sources->count; i++) {
        edits_of_tokens(arena, &all, &sources->items[i]);
    }
    edits_of_statements(&all, study->functions, &study->statements);
    RankedEdit *ranked = ARENA_NEW(arena, RankedEdit, all.count);
    size_t count = 0;
    for (size_t i = 0; i < all.count; i++) {
        const Edit *edit = &all.items[i];
        double suspicion = suspicion_of(study, edit, place);
        if (suspicion > 0 && !bytes_equal(edit->old, bytes_of(edit->replacement))) {
            ranked[count++] = (RankedEdit){*edit, edit->cost / suspicion, i};
        }
    }
    qsort(ranked, count, sizeof *ranked, by_rank);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    Edits edits = {ARENA_NEW(arena, Edit, count), 0};
    for (size_t i = 0; i < count; i++) {
        const Edit *edit = &ranked[i].edit;
        if (g_hash_table_add(seen, arena_printf(arena, "%p %zu %s", (const void *)edit->old.data,
                                                edit->old.size, edit->replacement))) {
            edits.items[edits.count++] = *edit;
        }
    }
    return edits;
}
