/* The instructor can change a policy or roster in two places: in the file that they name on the
 * command line, or in the output folder's copy. To tell which has changed, the folder also keeps
 * the version that was last offered, as raw/given-NAME. The one that differs from it is used. If
 * both differ, and from each other, the run is refused, so that no edit is lost. */
#include "class/course.h"

#include "base/assets.h"
#include "base/error.h"
#include "class/store.h"
#include "gradebook/gradebook.h"
#include "intake/entry.h"

enum { FILE_LIMIT = 16 * 1024 * 1024 };

static const char EXPORT[] = "raw/given-gradebook.csv", COLUMN[] = "raw/given-column.txt";

typedef struct {
    Arena *arena;
    const char *const *merged;
    const char *out;
    Course *course;
    GError **error;
} Loading;

static Bytes blank_policy(void) {
    return asset("class/assets/policy.yaml");
}

/* Reads the file into `file`, whose name becomes its path. Leaves `file` unchanged if the folder
 * has no such file, or has only the blank policy. */
static bool read_if_there(const Loading *loading, const char *folder, const char *name,
                          File *file) {
    File found = {.name = arena_printf(loading->arena, "%s/%s", folder, name)};
    if (!store_has(folder, name)) {
        return true;
    }
    if (!file_read(loading->arena, found.name, FILE_LIMIT, &found.content, loading->error)) {
        return false;
    }
    *file = bytes_equal(found.content, blank_policy()) ? *file : found;
    return true;
}

/* Reads the file that `option` names, or else the copy in the folders that are being merged. */
static bool read_offered(const Loading *loading, const char *option, const char *name,
                         File *offered) {
    if (option != NULL) {
        offered->name = option;
        return file_read(loading->arena, option, FILE_LIMIT, &offered->content, loading->error);
    }
    for (const char *const *folder = loading->merged; *folder != NULL; folder++) {
        File earlier = *offered;
        if (!read_if_there(loading, *folder, name, offered)) {
            return false;
        }
        if (earlier.name != NULL && !bytes_equal(earlier.content, offered->content)) {
            return fail_usage(loading->error, "%s and %s differ; name the one to use with --%.*s",
                              earlier.name, offered->name, (int)strcspn(name, "."), name);
        }
    }
    return true;
}

/* Chooses between the offered file and the output folder's copy, as described above. */
static bool choose_file(const Loading *loading, const char *option, const char *name,
                        File *chosen) {
    const char *last_offered_name = arena_printf(loading->arena, "raw/given-%s", name);
    File offered = {0};
    File last_offered = {0};
    if (!read_offered(loading, option, name, &offered) ||
        !read_if_there(loading, loading->out, name, chosen) ||
        !read_if_there(loading, loading->out, last_offered_name, &last_offered)) {
        return false;
    }
    bool is_edited = chosen->name != NULL && !bytes_equal(chosen->content, last_offered.content);
    if (offered.name == NULL || (is_edited && bytes_equal(offered.content, last_offered.content))) {
        return true;
    }
    if (is_edited && !bytes_equal(offered.content, chosen->content)) {
        return fail_usage(loading->error,
                          "%s has changes of its own, which %s would erase; put them together in "
                          "one, or delete the first",
                          chosen->name, offered.name);
    }
    /* In `cgrade report DIR --out DIR` the offered file is the folder's own copy. It must not be
     * recorded as offered, or a later run could no longer tell that it was edited. */
    if (chosen->name == NULL || !path_is_same(chosen->name, offered.name)) {
        files_add(loading->arena, &loading->course->copies, name, offered.content);
        files_add(loading->arena, &loading->course->copies, last_offered_name, offered.content);
    }
    *chosen = offered;
    return true;
}

/* Without --gradebook, the last export is filled in again for as long as gradebook.csv exists.
 * Otherwise that file would go out of date unnoticed. */
static bool choose_gradebook(const Loading *loading, const CourseOptions *options, File *export) {
    File column = {.content = bytes_of("")};
    if (options->gradebook != NULL) {
        if (!read_offered(loading, options->gradebook, EXPORT, export)) {
            return false;
        }
    } else if (store_has(loading->out, "gradebook.csv") &&
               !(read_if_there(loading, loading->out, EXPORT, export) &&
                 read_if_there(loading, loading->out, COLUMN, &column))) {
        return false;
    }
    if (export->name == NULL) {
        return options->column == NULL || fail_usage(loading->error, "--column needs --gradebook");
    }
    column.content = options->column != NULL ? bytes_of(options->column) : column.content;
    loading->course->column =
        column.content.size > 0
            ? arena_own(loading->arena, g_utf8_make_valid(column.content.data, -1), g_free)
            : NULL;
    files_add(loading->arena, &loading->course->copies, EXPORT, export->content);
    files_add(loading->arena, &loading->course->copies, COLUMN, column.content);
    return true;
}

static bool parse_sheet(Arena *arena, const File *file, Sheet *sheet, GError **error) {
    return file->name == NULL || roster_parse(arena, file->name, file->content, sheet, error);
}

bool course_load(Arena *arena, const CourseOptions *options, const char *const *merged,
                 const char *out, Course *course, GError **error) {
    *course = (Course){0};
    Loading loading = {arena, merged, out, course, error};
    File policy = {0};
    File roster = {0};
    File gradebook = {0};
    if (!choose_file(&loading, options->policy, "policy.yaml", &policy) ||
        !choose_file(&loading, options->roster, "roster.csv", &roster) ||
        !choose_gradebook(&loading, options, &gradebook)) {
        return false;
    }
    if (policy.name == NULL) {
        policy = (File){"policy.yaml", blank_policy()};
    }
    return policy_parse(arena, policy.name, policy.content, &course->policy, error) &&
           parse_sheet(arena, &roster, &course->roster, error) &&
           parse_sheet(arena, &gradebook, &course->gradebook, error);
}

bool course_fit(Course *course, Cohort *cohort, GError **error) {
    const Sheet *gradebook = &course->gradebook;
    return (course->roster.path == NULL || roster_apply(cohort, &course->roster, error)) &&
           (gradebook->path == NULL || (roster_match(cohort, gradebook, error) != NULL &&
                                        gradebook_find_column(gradebook, cohort, course->column,
                                                              &course->gradebook_column, error)));
}

bool course_keep(const Course *course, const char *out, GError **error) {
    for (size_t i = 0; i < course->copies.count; i++) {
        if (!store_write(out, course->copies.items[i].name, course->copies.items[i].content,
                         error)) {
            return false;
        }
    }
    return store_has(out, "policy.yaml") || store_write(out, "policy.yaml", blank_policy(), error);
}
