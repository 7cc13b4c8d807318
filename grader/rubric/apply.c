#include "rubric/apply.h"

#include "prepare/digest.h"

enum { DIGEST_LENGTH = 16 };

const char *work_digest(const Result *result) {
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    for (size_t i = 0; i < result->source_count; i++) {
        digest_add(digest, bytes_of(result->sources[i].name));
        digest_add(digest, bytes_of(result->sources[i].text));
    }
    return arena_bytes(result->arena, (Bytes){g_checksum_get_string(digest), DIGEST_LENGTH}).data;
}

static bool is_about(const Decision *decision, DecisionKind kind, const RubricEntry *entry) {
    return decision->kind == kind && g_strcmp0(decision->entry, entry->id) == 0;
}

/* 0 if it has no mark, 1 if its marks agree, and more if they differ. */
static size_t count_marks(const RubricEntry *criterion, const GPtrArray *standing, Points *points) {
    size_t count = 0;
    for (guint i = 0; i < standing->len; i++) {
        const Decision *mark = standing->pdata[i];
        if (is_about(mark, DECISION_CRITERION, criterion)) {
            Points scaled = points_mean(mark->points * criterion->points, (size_t)mark->out_of);
            count += count == 0 || scaled != *points;
            *points = scaled;
        }
    }
    return count;
}

bool criterion_mark(const RubricEntry *criterion, const GPtrArray *standing, Points *points) {
    bool is_marked = count_marks(criterion, standing, points) == 1;
    *points = is_marked ? *points : 0;
    return is_marked;
}

ReviewState review_state(const Rubric *rubric, const GPtrArray *standing, const char *work) {
    ReviewState state = {0};
    for (guint i = 0; i < standing->len; i++) {
        const Decision *decision = standing->pdata[i];
        bool is_current = strcmp(decision->work, work) == 0;
        state.is_done |= is_current && decision->kind == DECISION_DONE;
        state.is_changed |= !is_current;
    }
    state.is_changed &= !state.is_done;
    for (size_t i = 0; i < rubric->criteria.count; i++) {
        Points points = 0;
        size_t count = count_marks(&rubric->criteria.entries[i], standing, &points);
        state.is_unmarked |= count != 1;
        state.is_disputed |= count > 1;
    }
    return state;
}

static size_t distance(size_t a, size_t b) {
    return a > b ? a - b : b - a;
}

/* A line such as "}" could be anywhere, so it is not followed when it moves. */
static size_t nearest_line(const char *source, const Location *was) {
    g_auto(GStrv) lines = g_strsplit(source, "\n", -1);
    g_autofree char *code = g_strstrip(g_strdup(was->text));
    bool can_move = strpbrk(code, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS) != NULL;
    size_t best = 0;
    for (size_t line = 1; lines[line - 1] != NULL; line++) {
        bool is_nearer = best == 0 || distance(line, was->line) < distance(best, was->line);
        if (is_nearer && (can_move || line == was->line) &&
            strcmp(g_strstrip(lines[line - 1]), code) == 0) {
            best = line;
        }
    }
    return best;
}

Location comment_place(const Result *result, const Decision *comment) {
    Location place = comment->where;
    const Source *source = result_source(result, place.file);
    place.line = source != NULL ? nearest_line(source->text, &comment->where) : 0;
    return place;
}

static bool has_item(const RubricEntry *item, const GPtrArray *standing) {
    for (guint i = 0; i < standing->len; i++) {
        if (is_about(standing->pdata[i], DECISION_COMMENT, item)) {
            return true;
        }
    }
    return false;
}

/* An item counts once, however many comments give it. */
static void add_marks(const Rubric *rubric, const GPtrArray *standing, Result *result,
                      Review *review) {
    for (size_t i = 0; i < rubric->criteria.count; i++) {
        const RubricEntry *criterion = &rubric->criteria.entries[i];
        RubricMark *mark = ARENA_PUSH(result->arena, review->marks, review->mark_count);
        *mark = (RubricMark){criterion->id, criterion->title, .max_points = criterion->points};
        mark->is_marked = criterion_mark(criterion, standing, &mark->points);
        review->is_provisional |= !mark->is_marked;
    }
    for (size_t i = 0; i < rubric->items.count; i++) {
        const RubricEntry *item = &rubric->items.entries[i];
        if (has_item(item, standing)) {
            *ARENA_PUSH(result->arena, review->marks, review->mark_count) =
                (RubricMark){item->id, item->title, .is_marked = true, .points = item->points};
        }
    }
    result->score = MAX(result->score + review_points(review), 0);
}

static void add_comments(const Rubric *rubric, const GPtrArray *standing, Result *result,
                         Review *review) {
    for (guint i = 0; i < standing->len; i++) {
        const Decision *decision = standing->pdata[i];
        const RubricEntry *item = rubric_find(&rubric->items, decision->entry);
        if (decision->kind == DECISION_COMMENT &&
            (decision->text != NULL || (item != NULL && decision->where.file != NULL))) {
            *ARENA_PUSH(result->arena, review->comments, review->comment_count) = (ReviewComment){
                decision->text, item != NULL ? item->title : NULL, comment_place(result, decision)};
        }
    }
}

void review_apply(const Rubric *rubric, const GPtrArray *standing, Result *result) {
    Review *review = ARENA_NEW(result->arena, Review, 1);
    result->max_score += rubric->max_score;
    if (result->status == RESULT_GRADED) {
        add_marks(rubric, standing, result, review);
    }
    add_comments(rubric, standing, result, review);
    result->review = review->mark_count + review->comment_count > 0 ? review : NULL;
}
