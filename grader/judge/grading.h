/* One submission while it is graded: its builds, their runners, and the time that it has left. */
#pragma once

#include "compile/program.h"
#include "grade/grade.h"
#include "judge/cases.h"

/* The submission as linked in one way: with certain functions lent, or with a suite. */
typedef struct {
    const char *key;
    Bytes image; /* empty if it does not link */
    Runner *runner;

    GHashTable *stuck; /* functions that have run into a time limit */
    double stuck_time;
    size_t cut_short;
} Entrant;

typedef struct {
    const Prepared *prepared;
    const GradeOptions *options;
    Toolchain toolchain;
    Program programs[VARIANTS]; /* the plain one is built when it is first needed */
    GPtrArray *entrants;
    TrustedRunner *checks;
    struct HeadStart *head_start; /* or NULL */
    double spent, slowest;
    bool has_proved_loading;
} Contest;

/* Builds the sources. What the contest gives out is in `arena`. NULL only on a fault. */
Contest *contest_new(Arena *arena, const Prepared *prepared, const Files *sources,
                     const GradeOptions *options, Sandbox *sandbox, GError **error);
void contest_free(Contest *contest);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Contest, contest_free)

/* What is all or nothing: a group, or one test of a cmocka group. */
typedef struct {
    const Group *group;
    size_t first, last;

    Entrant *entrant;
    Trial trial;
    Batch limits;
    bool is_early; /* its trial has been run ahead of its turn */
    bool passed;   /* it may have, although its trial found a memory error that costs no case */
} Heat;

/* Announces the heats that will be run with nothing lent, which may then be run early. */
void contest_expect(Contest *contest, Heat **heats, size_t count);

/* Runs the heat with the NULL-terminated `lent` functions. False only on a fault. */
bool contest_run(Contest *contest, Heat *heat, const char *const *lent, GError **error);

/* Runs the heat's failing case alone, to learn what it printed and where it read its input. */
bool contest_replay(Contest *contest, const Heat *heat, Trial *replay, GError **error);
