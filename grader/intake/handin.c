/* Blackboard, Brightspace and Gradescope tell attempts apart by a stamp, and Autolab by a version.
 * Canvas's download has only the current attempt, so each download gives one, and the later has the
 * higher file ids. Moodle and plain folders say nothing, so the download named last is taken. */
#include "intake/handin.h"

#include "intake/intake.h"
#include "intake/moment.h"
#include "intake/name_match.h"

#define UNRANKED G_MAXINT64

typedef struct HandinPart HandinPart;
struct HandinPart {
    const Item *item;
    const char *top;
    const char *file; /* the student's own name for `top` */
    gint64 number;
    HandinPart *next;
};

struct Handin {
    const char *platform, *stamp, *submitted;
    bool is_late;
    size_t source;
    gint64 rank; /* higher for a later one */
    HandinPart *first, *last;
    Handin *earlier;
};

static bool belongs_to(const Handin *handin, const Listing *one) {
    return handin->platform == one->label.platform &&
           g_strcmp0(handin->stamp, one->label.attempt) == 0 &&
           (handin->stamp != NULL ||
            (handin->source == one->source && handin->is_late == one->label.is_late));
}

static Handin *new_handin(Arena *arena, const Listing *one) {
    const Label *label = &one->label;
    g_autoptr(GTimeZone) utc = g_time_zone_new_utc();
    g_autoptr(GDateTime) moment =
        label->submitted != NULL ? moment_parse(label->submitted, utc) : NULL;
    bool is_numbered = label->platform == CANVAS || label->platform == AUTOLAB;
    Handin *handin = ARENA_NEW(arena, Handin, 1);
    *handin = (Handin){label->platform, label->attempt, moment != NULL ? label->submitted : NULL,
                       label->is_late,  one->source,    .rank = is_numbered ? 0 : UNRANKED};
    handin->rank = moment != NULL ? g_date_time_to_unix(moment) : handin->rank;
    return handin;
}

void handin_add(Arena *arena, Handin **list, const Listing *one) {
    while (*list != NULL && !belongs_to(*list, one)) {
        list = &(*list)->earlier;
    }
    Handin *handin = *list = *list != NULL ? *list : new_handin(arena, one);
    handin->rank = MAX(handin->rank, one->label.number);
    bool is_receipt = one->label.platform == BLACKBOARD && *one->label.file == '\0';
    if (one->item != NULL && !is_receipt) {
        HandinPart *part = ARENA_NEW(arena, HandinPart, 1);
        *part = (HandinPart){one->item, one->top, one->label.file, one->label.number, NULL};
        *(handin->last != NULL ? &handin->last->next : &handin->first) = part;
        handin->last = part;
    }
}

static int compare_handins(const void *left, const void *right) {
    const Handin *a = *(const Handin *const *)left;
    const Handin *b = *(const Handin *const *)right;
    return a->rank != b->rank ? (a->rank > b->rank ? 1 : -1)
                              : (a->source > b->source) - (a->source < b->source);
}

static void note_names(Arena *arena, Student *student, const Handin *handin) {
    student->handed_in = NULL;
    size_t count = 0;
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (const HandinPart *part = handin->first; part != NULL; part = part->next) {
        if (g_hash_table_add(seen, (void *)part->top)) {
            *ARENA_PUSH(arena, student->handed_in, count) = part->top;
        }
    }
    *ARENA_PUSH(arena, student->handed_in, count) = NULL;
}

void handin_finish(Arena *arena, Handin *list, Student *student) {
    g_autoptr(GPtrArray) sorted = g_ptr_array_new();
    for (; list != NULL; list = list->earlier) {
        g_ptr_array_add(sorted, list);
    }
    g_ptr_array_sort(sorted, compare_handins);
    student->attempts = ARENA_NEW(arena, StudentAttempt, sorted->len);
    for (guint i = 0; i < sorted->len; i++) {
        Handin *handin = g_ptr_array_index(sorted, i);
        handin->earlier = i > 0 ? g_ptr_array_index(sorted, i - 1) : NULL;
        if (handin->rank == UNRANKED) {
            student->attempt_count = 0; /* with no order, a policy has nothing to choose by */
        } else if (i > 0 && handin->stamp == NULL && handin->rank == handin->earlier->rank) {
            student->attempt_count--; /* the same attempt, downloaded again */
        }
        student->attempts[student->attempt_count++] =
            (StudentAttempt){handin->submitted, handin->is_late, .handin = handin};
    }
    handin_choose(student, student->attempt_count - 1);
    note_names(arena, student, student->attempts[student->counted].handin);
}

void handin_choose(Student *student, size_t attempt) {
    const Handin *handin = student->attempts[attempt].handin;
    student->counted = attempt;
    student->submitted = handin->submitted;
    student->is_late = handin->is_late;
}

const char *handin_folder(Arena *arena, const Student *student) {
    for (const HandinPart *part = student->attempts[student->counted].handin->first; part != NULL;
         part = part->next) {
        if (part->item->root != NULL && part->item->kind == ENTRY_FOLDER) {
            return path_join(arena, part->item->root, part->item->path);
        }
    }
    return NULL;
}

/* Two of Canvas's downloads may have been unpacked in one folder, where lab-1.c replaces lab.c. */
static const HandinPart *find_replacement(const Handin *handin, const HandinPart *part,
                                          const char *const *submit) {
    for (const HandinPart *other = handin->platform == CANVAS ? handin->first : NULL; other != NULL;
         other = other->next) {
        NameMatch match = other->number > part->number
                              ? name_match(other->file, part->file, &(uint64_t){0})
                              : NAME_UNRELATED;
        if (match == NAME_EXACT ||
            (match == NAME_RESUBMITTED && !g_strv_contains(submit, other->file))) {
            return other;
        }
    }
    return NULL;
}

/* Returns a note about a file that was replaced, or NULL. */
static const char *gather_handin(const Handin *handin, const char *prefix, Gathered *gathered) {
    Arena *arena = gathered->arena;
    const char *note = NULL;
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (const HandinPart *part = handin->first; part != NULL; part = part->next) {
        const HandinPart *later = find_replacement(handin, part, gathered->submit);
        const char *below = part->item->path + strlen(part->top);
        if (later != NULL) {
            note = arena_printf(arena, "%s was passed over, since %s was uploaded later.",
                                part->file, later->file);
        } else if (g_hash_table_add(seen, (void *)part->item->path)) { /* not in two downloads */
            const char *name = path_join(arena, part->file, below + strspn(below, "/"));
            item_gather(part->item, path_join(arena, prefix, name), gathered);
        }
    }
    return note;
}

static void add_note(Arena *arena, Submission *submission, const char *text, bool needs_human) {
    *ARENA_PUSH(arena, submission->notes, submission->note_count) = (Note){text, needs_human};
}

static Submission submission_of(Arena *arena, const Assignment *assignment, const Handin *handin) {
    Gathered gathered = {.arena = arena, .submit = assignment->submit};
    const char *note = gather_handin(handin, "", &gathered);
    Submission submission = intake_choose(assignment, &gathered);
    if (note != NULL) {
        add_note(arena, &submission, note, true);
    }
    return submission;
}

static Submission submission_of_all(Arena *arena, const Assignment *assignment,
                                    const Handin *handin) {
    Gathered gathered = {.arena = arena, .submit = assignment->submit};
    size_t count = 0;
    for (; handin != NULL; handin = handin->earlier, count++) {
        gather_handin(handin, handin->stamp != NULL ? handin->stamp : "", &gathered);
    }
    Submission submission = intake_choose(assignment, &gathered);
    add_note(arena, &submission,
             arena_printf(arena,
                          "There are %zu attempts, and which is the latest is unknown, so the "
                          "files of all were considered.",
                          count),
             true);
    return submission;
}

static bool has_other_files(const Assignment *assignment, const Handin *handin,
                            const Submission *graded) {
    g_autoptr(Arena) arena = arena_new();
    Submission other = submission_of(arena, assignment, handin);
    bool differs = other.file_count != graded->file_count;
    for (size_t i = 0; i < other.file_count && !differs; i++) {
        differs = !bytes_equal(other.files[i].content, graded->files[i].content);
    }
    return differs;
}

static const char *attempt_note(Arena *arena, const Student *student, size_t attempt) {
    const Handin *handin = student->attempts[attempt].handin;
    const char *detail =
        handin->platform == AUTOLAB ? arena_printf(arena, " (version %s)", handin->stamp)
        : handin->submitted != NULL ? arena_printf(arena, " (handed in %s)", handin->submitted)
                                    : "";
    return attempt + 1 == student->attempt_count
               ? arena_printf(arena, "This is the latest of %zu attempts%s.", attempt + 1, detail)
               : arena_printf(arena, "This is attempt %zu of %zu%s, which is the one that counts.",
                              attempt + 1, student->attempt_count, detail);
}

Submission handin_submission(Arena *arena, const Assignment *assignment, const Student *student,
                             size_t attempt) {
    const Handin *handin = student->attempts[attempt].handin;
    bool is_guess = handin->rank == UNRANKED && handin->earlier != NULL;
    if (is_guess && handin->stamp != NULL) {
        return submission_of_all(arena, assignment, handin);
    }
    Submission submission = submission_of(arena, assignment, handin);
    if (student->attempt_count > 1) {
        add_note(arena, &submission, attempt_note(arena, student, attempt),
                 submission.file_count == 0);
    }
    for (const Handin *other = handin->earlier; is_guess && other != NULL; other = other->earlier) {
        if (other->platform != handin->platform ||
            has_other_files(assignment, other, &submission)) {
            add_note(arena, &submission,
                     "Work was handed in twice, and the downloads do not say which is "
                     "later. This was taken for the later.",
                     true);
            break;
        }
    }
    return submission;
}
