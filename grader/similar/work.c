/* sim_c never reads a student's bytes. It is shown our own spelling of each token, so no encoding,
 * open comment or stray byte can mislead it. */
#include "similar/work.h"

#include "base/text.h"
#include "class/attempts.h"
#include "intake/given.h"
#include "intake/handin.h"
#include "intake/saved.h"
#include "source/tokens.h"

enum { MOST_TOKENS = 50000, MOST_NAMED = 10 };

/* sim_c tells keywords apart, and takes all other words and all numbers as equal. It skips `;` and
 * `void`, which therefore must not count here either. NULL for a token that is not compared. */
static const char *spell(Arena *arena, const Token *token) {
    const char *text = arena_bytes(arena, token->text).data;
    switch (token->kind) {
    case TOKEN_WORD:
    case TOKEN_NUMBER:
        if (token->text.size > strlen("continue") || text[strspn(text, G_CSET_a_2_z)] != '\0') {
            return "x";
        }
        return token_is(token, "void") ? NULL : text;
    case TOKEN_CHAR:
        return "'c'";
    case TOKEN_STRING:
        return "\"s\"";
    case TOKEN_PUNCTUATOR:
        return strspn(text, "!%&()*+,-./:<=>?[]^{|}~") > 0 ? text : NULL;
    case TOKEN_DIRECTIVE:
        break;
    }
    return NULL;
}

/* A `;` joins the token before it and a `void` the one after, so that they are marked with them. */
static void read_tokens(const Work *work, guint file, GArray *list) {
    g_autoptr(Arena) arena = arena_new();
    Bytes source = work->files.items[file].content;
    Tokens tokens = tokenize(arena, source);
    guint count_before = list->len;
    for (size_t i = 0; i < tokens.count && list->len < MOST_TOKENS; i++) {
        const Token *token = &tokens.items[i];
        guint start = (guint)(token->text.data - source.data);
        WorkToken added = {file, start, start + (guint)token->text.size, ""};
        const char *spelling = spell(arena, token);
        if (spelling != NULL) {
            if (i > 0 && token_is(token - 1, "void")) {
                added.start = (guint)(token[-1].text.data - source.data);
            }
            g_strlcpy(added.spelling, spelling, sizeof added.spelling);
            g_array_append_val(list, added);
        } else if (token_is(token, ";") && list->len > count_before) {
            g_array_index(list, WorkToken, list->len - 1).end = added.end;
        }
    }
}

static void tokenize_work(const WorkPool *pool, Work *work) {
    GArray *list = g_array_new(FALSE, FALSE, sizeof(WorkToken));
    for (guint i = 0; i < work->files.count; i++) {
        read_tokens(work, i, list);
    }
    work->token_count = list->len;
    work->tokens = arena_own(pool->arena, g_array_free(list, FALSE), g_free);
    if (work->token_count == MOST_TOKENS) {
        g_string_append_printf(pool->remarks, "Only the first %d tokens of %s are compared.\n",
                               MOST_TOKENS, work->id);
    }
}

static void add_file(Arena *arena, Work *work, const char *name, Bytes content) {
    GString *text = g_string_sized_new(content.size);
    for (size_t i = 0; i < content.size; i++) {
        if (content.data[i] != '\r') {
            g_string_append_c(text, content.data[i]);
        }
    }
    files_add(arena, &work->files, arena_strdup(arena, name), arena_take(arena, text));
}

/* The student's copies of provided headers are not graded, and are not compared. */
static void read_files(const WorkPool *pool, const Student *student, size_t attempt, Work *work) {
    g_autoptr(Arena) arena = arena_new();
    Submission submission = handin_submission(arena, pool->assignment, student, attempt);
    for (size_t i = 0; i < submission.file_count; i++) {
        const SubmittedFile *file = &submission.files[i];
        if (files_find(&pool->assignment->provided, file->name) == NULL &&
            !saved_is_document(file->content)) {
            add_file(pool->arena, work, file->name, file->content);
        }
    }
}

WorkPool pool_new(Arena *arena, const Assignment *assignment, GString *remarks) {
    WorkPool pool = {arena, assignment, remarks, .template = {.id = "the template"}};
    const Files sets[] = {given_sources(arena, assignment), assignment->provided};
    for (const Files *set = sets; set < sets + G_N_ELEMENTS(sets); set++) {
        for (const File *file = set->items; file < set->items + set->count; file++) {
            if (files_find(&pool.template.files, file->name) == NULL) {
                add_file(arena, &pool.template, file->name, saved_as_text(arena, file, &(Note){0}));
            }
        }
    }
    tokenize_work(&pool, &pool.template);
    return pool;
}

static bool have_same_files(const Work *work, const Work *other) {
    bool is_same = work->files.count == other->files.count;
    for (size_t i = 0; is_same && i < work->files.count; i++) {
        is_same = bytes_equal(work->files.items[i].content, other->files.items[i].content);
    }
    return is_same;
}

/* If another member has handed in the same, that work is theirs together. */
static bool join_group(WorkPool *pool, const Work *work) {
    for (size_t i = 0; work->group != NULL && i < pool->works.count; i++) {
        Work *first = &pool->works.items[i];
        if (works_share_group(work, first) && have_same_files(work, first)) {
            first->name = arena_printf(pool->arena, "%s, with %s",
                                       first->name != NULL ? first->name : first->id,
                                       work->name != NULL ? work->name : work->id);
            return true;
        }
    }
    return false;
}

static Work describe(const WorkPool *pool, const Cohort *cohort, const Student *student,
                     const char *earlier) {
    Arena *arena = pool->arena;
    const char *term = earlier != NULL ? arena_printf(arena, "earlier-%zu/", pool->term_count) : "";
    const char *group = cohort_group_of(cohort, student);
    const char *name = student_name(student);
    return (Work){.id = arena_printf(arena, "%s%s", term, student->id),
                  .name = arena_strdup(arena, name),
                  .group = group != NULL ? arena_printf(arena, "%s%s", term, group) : NULL,
                  .earlier = earlier != NULL ? text_one_line(arena, bytes_of(earlier)) : NULL};
}

void pool_add(WorkPool *pool, const Cohort *cohort, const ClassPolicy *policy,
              const char *earlier) {
    g_autoptr(GPtrArray) sourceless = g_ptr_array_new();
    pool->term_count += earlier != NULL;
    for (size_t i = 0; i < cohort->students->len; i++) {
        const Student *student = cohort_student(cohort, i);
        if (student->is_absent) {
            continue;
        }
        size_t attempt = policy->attempts == ATTEMPTS_LATEST_ON_TIME
                             ? attempts_choose(policy, cohort, student)
                             : student->counted;
        Work work = describe(pool, cohort, student, earlier);
        read_files(pool, student, attempt, &work);
        if (work.files.count == 0) {
            g_ptr_array_add(sourceless, (void *)work.id);
        } else if (!join_group(pool, &work)) {
            tokenize_work(pool, &work);
            *ARENA_PUSH(pool->arena, pool->works.items, pool->works.count) = work;
            pool->present_count += earlier == NULL;
        }
    }
    pool_remark(pool, "No source to compare", sourceless);
}

void pool_remark(const WorkPool *pool, const char *what, const GPtrArray *ids) {
    if (ids->len == 0) {
        return;
    }
    g_string_append_printf(pool->remarks, "%s:", what);
    for (guint i = 0; i < MIN(ids->len, MOST_NAMED); i++) {
        g_string_append_printf(pool->remarks, "%s %s", i > 0 ? "," : "", (char *)ids->pdata[i]);
    }
    if (ids->len > MOST_NAMED) {
        g_string_append_printf(pool->remarks, " and %u more", ids->len - MOST_NAMED);
    }
    g_string_append(pool->remarks, ".\n");
}

void work_leave_out(Arena *arena, Work *work, const bool *is_left_out) {
    WorkToken *kept = ARENA_NEW(arena, WorkToken, work->token_count);
    size_t count = 0;
    for (size_t i = 0; i < work->token_count; i++) {
        if (!is_left_out[i]) {
            kept[count++] = work->tokens[i];
        }
    }
    work->tokens = kept;
    work->token_count = count;
}
