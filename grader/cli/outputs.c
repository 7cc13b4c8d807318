#include "cli/outputs.h"

#include "base/error.h"
#include "intake/gather.h"

#include <stdlib.h>

/* Only sources and archives count, so that a report may be kept beside the work. */
static bool is_work_in(const char *folder, const char *path, const char *const *submit) {
    g_autofree char *real_folder = folder != NULL ? realpath(folder, NULL) : NULL;
    g_autofree char *real = realpath(path, NULL);
    return real_folder != NULL && real != NULL && g_str_has_prefix(real, real_folder) &&
           real[strlen(real_folder)] == '/' &&
           (is_source_name(submit, real) || is_archive_name(real));
}

static bool is_of_assignment(const Assignment *assignment, const char *path) {
    for (size_t i = 0; i < assignment->inputs.count; i++) {
        if (path_is_same(assignment->inputs.items[i].name, path)) {
            return true;
        }
    }
    return is_work_in(assignment->template_folder, path, assignment->submit) ||
           is_work_in(assignment->reference_folder, path, assignment->submit);
}

static bool is_repeated(const char *const *outputs) {
    g_autofree char *path = g_canonicalize_filename(outputs[0], NULL);
    for (const char *const *later = outputs + 1; *later != NULL; later++) {
        g_autofree char *other = g_canonicalize_filename(*later, NULL);
        if (strcmp(path, other) == 0 || path_is_same(path, other)) {
            return true;
        }
    }
    return false;
}

bool outputs_check(const char *const *outputs, const char *spec, const Assignment *assignment,
                   const char *submission, GError **error) {
    const char *const *submit = assignment != NULL ? assignment->submit : (const char *[]){NULL};
    for (; *outputs != NULL; outputs++) {
        const char *path = *outputs;
        if (strcmp(path, "-") == 0 ||
            (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR))) {
            continue;
        }
        const char *loss = NULL;
        if (path_is_same(path, submission) || is_work_in(submission, path, submit)) {
            loss = "the submission";
        } else if (path_is_same(path, spec) ||
                   (assignment != NULL && is_of_assignment(assignment, path))) {
            loss = "a file of the assignment";
        } else if (is_repeated(outputs)) {
            loss = "another format's report";
        }
        if (loss != NULL) {
            return fail_usage(error, "--output %s would overwrite %s; name another file", path,
                              loss);
        }
    }
    return true;
}
