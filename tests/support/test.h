/* What every test program includes. Tests run from the project's root. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

#define TEST(name) static void name(void **state G_GNUC_UNUSED)

/* A NULL-terminated list of strings. */
#define LIST(...) ((const char *[]){__VA_ARGS__, NULL})

#define assert_contains(text, part) assert_containment(text, part, true, __FILE__, __LINE__)
#define assert_lacks(text, part) assert_containment(text, part, false, __FILE__, __LINE__)
void assert_containment(const char *text, const char *part, bool wanted, const char *file,
                        int line);

/* Everything that these functions return, folders included, lasts until the program ends. */

const char *format(const char *pattern, ...) G_GNUC_PRINTF(1, 2);
const char *scratch_folder(void);
const char *read_text(const char *path);

/* Creates any folders that `name` needs, and returns the whole path. */
const char *write_file(const char *folder, const char *name, const char *text);

typedef struct {
    int status; /* 128 + the signal, if one ended it */
    const char *out, *err;
} Run;

/* `folder` is where it runs, or NULL. */
Run run_in(const char *folder, const char *const *argv);

/* The binary under test: $CGRADE, or build/cgrade. */
const char *cgrade_path(void);
#define cgrade(...) run_in(NULL, LIST(cgrade_path(), __VA_ARGS__))

/* What it printed, as JSON. It must have exited with 0. */
json_t *json_of_run(Run run);

/* The result of `cgrade grade --format json`, which must exit with 0. */
json_t *grade_json(const char *spec, const char *submission);

/* The step with this id, which must be there. */
json_t *json_step(json_t *result, const char *id);

/* The `score` of a result or a step, in hundredths. */
long json_score(json_t *scored);
