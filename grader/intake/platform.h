/* What the names in a platform's download say. */
#pragma once

#include "base/arena.h"

/* What is not said is NULL. */
typedef struct {
    const char *platform;
    const char *id; /* for Blackboard, "<assignment>_<username>": only the receipts can split it */
    const char *name;
    const char *attempt;   /* the same for all that was handed in at once */
    const char *submitted; /* as moment_parse() reads it */
    bool is_late;
    const char *file; /* the student's own name for it; "" for their folder and for a receipt */
} Label;

extern const char CANVAS[], MOODLE[], BLACKBOARD[], BRIGHTSPACE[], GRADESCOPE[];

#define GRADESCOPE_METADATA "submission_metadata.yml"

/* Reads a name at the top of a download. False if it is in no platform's form. */
bool platform_read(Arena *arena, const char *name, Label *label);

/* Whether the first folder or file of this path is a platform's. */
bool platform_recognises(const char *path);

bool platform_is_receipt(const char *name);
