#include "publish/feedback_names.h"

#include "class/store.h"
#include "intake/platform.h"

static bool is_from(const Cohort *cohort, const char *platform) {
    return g_strcmp0(cohort->platform, platform) == 0;
}

bool feedback_is_shared(const Cohort *cohort) {
    return is_from(cohort, CANVAS) || is_from(cohort, BRIGHTSPACE) ||
           (is_from(cohort, MOODLE) && cohort->has_group_folders);
}

/* Whether the platform takes the zip as it is. For any other it has a page for each student. */
static bool is_uploaded(const Cohort *cohort) {
    return feedback_is_shared(cohort) || is_from(cohort, MOODLE);
}

/* In order of preference. Anything else, such as a PDF, cannot hold a report. */
static const struct {
    const char *ending;
    FeedbackForm form;
} CANVAS_FORMS[] = {{".c", FEEDBACK_AS_SOURCE},      {".h", FEEDBACK_AS_SOURCE},
                    {".cpp", FEEDBACK_AS_SOURCE},    {".txt", FEEDBACK_AS_SOURCE},
                    {".zip", FEEDBACK_AS_ZIP},       {".tar", FEEDBACK_AS_TAR},
                    {".tar.gz", FEEDBACK_AS_TAR_GZ}, {".tgz", FEEDBACK_AS_TAR_GZ}};

/* Canvas takes the first two numbers in a name for the student and the file, and passes over a name
 * whose last part starts with "link". So nothing of the download's name is kept but those two. */
static FeedbackEntry canvas_entry(Arena *arena, const Student *student) {
    for (size_t i = 0; i < G_N_ELEMENTS(CANVAS_FORMS); i++) {
        for (const char *const *name = student->handed_in; *name != NULL; name++) {
            g_autofree char *lower = g_ascii_strdown(*name, -1);
            const char *file = NULL;
            const char *file_id = g_str_has_suffix(lower, CANVAS_FORMS[i].ending)
                                      ? canvas_file_id(arena, *name, student->id, &file)
                                      : NULL;
            const char *anonymous = arena_printf(arena, "anon_%s_", student->id);
            if (file_id != NULL) {
                bool is_anonymous =
                    g_str_has_prefix(*name + 5 * g_str_has_prefix(*name, "LATE_"), anonymous);
                return (FeedbackEntry){arena_printf(arena, "%s_%s_%s_feedback%s",
                                                    is_anonymous ? "anon" : "student", student->id,
                                                    file_id, CANVAS_FORMS[i].ending),
                                       CANVAS_FORMS[i].form, file, file_id};
            }
        }
    }
    return (FeedbackEntry){0};
}

/* Moodle splits the name at underscores, and reads only the number: a group's if its download has a
 * folder for each group, and else a participant's. Any other id might be someone else's number. */
static FeedbackEntry moodle_entry(Arena *arena, const Cohort *cohort, const Student *student) {
    bool is_moodles = cohort->has_group_folders ? student->is_group && student->name != NULL
                                                : student->is_participant ||
                                                      !(student->is_absent || student->is_unlisted);
    /* Some releases read even a group's number as a participant's. */
    const Student *other =
        student->is_group ? g_hash_table_lookup(cohort->by_id, student->id) : NULL;
    bool may_stray = other != NULL && other->hands_in_with != student;
    if (!is_moodles || may_stray ||
        !g_ascii_string_to_unsigned(student->id, 10, 0, G_MAXUINT64, NULL, NULL)) {
        return (FeedbackEntry){0};
    }
    return (FeedbackEntry){.name = arena_printf(arena, "%s_%s_assignsubmission_file_/feedback.html",
                                                student->is_group ? "Group" : "Participant",
                                                student->id)};
}

/* The download's own name is kept, up to the student's name for their file. */
static FeedbackEntry brightspace_entry(Arena *arena, const Student *student) {
    const char *name = student->handed_in[0];
    Label label;
    if (name == NULL || strchr(name, '\\') != NULL ||
        !platform_read(arena, BRIGHTSPACE, name, &label)) {
        return (FeedbackEntry){0};
    }
    return (FeedbackEntry){.name = arena_printf(arena, "%.*s%sfeedback.html",
                                                (int)(strlen(name) - strlen(label.file)), name,
                                                *label.file == '\0' ? "/" : "")};
}

FeedbackEntry feedback_entry(Arena *arena, const Cohort *cohort, const Student *student) {
    if (!is_uploaded(cohort)) {
        return (FeedbackEntry){.name = store_name(arena, "feedback", student->id, ".html")};
    }
    if (is_from(cohort, MOODLE)) {
        return moodle_entry(arena, cohort, student);
    }
    if (student->handed_in == NULL) {
        return (FeedbackEntry){0};
    }
    return is_from(cohort, CANVAS) ? canvas_entry(arena, student)
                                   : brightspace_entry(arena, student);
}
