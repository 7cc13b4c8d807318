/* The scene of the confinement tests: a copy of tests/confinement, and things for its samples to
 * aim at. Any user may read and write them, so that only cgrade stands in the way. */
#pragma once

#include "support/guards.h"

#include <sys/types.h>

typedef struct {
    const char *folder; /* holds the next three */
    const char *spec, *outside, *temporary;
    const char *cache;
    const char *shared_file; /* in /tmp itself; it does not exist */
    pid_t victim;
    int listener, port;
    int inherited;
    const char *snapshot; /* of `outside` */
} Scene;

/* cmocka's group set-up and tear-down. The state is a Scene. */
int scene_open(void **state);
int scene_close(void **state);

/* A new victim and new files in `outside`, after an attack that was meant to work. */
void scene_repair(Scene *scene);

/* The folder of a submission made from tests/confinement/submissions/NAME.c. */
const char *scene_submission(const Scene *scene, const char *name);

/* A spec beside the usual one, edited. `edits` alternates old and new texts. */
const char *scene_variant(const Scene *scene, const char *const *edits);

/* Checks that nothing outside has changed, and that no process or scratch file is left. */
void assert_untouched(const Scene *scene);

/* Whether that is so of processes and scratch files. It reaps those that have ended. */
bool scene_is_clear(const Scene *scene);

/* Under root, runs a copy of this test program as an ordinary user, with the argument "again".
 * Otherwise skips. */
void assert_passes_as_ordinary_user(void);
