/* Recognises the names that each platform gives to the files and folders in its download. */
#pragma once

#include "base/arena.h"

/* What one such name says about its file. A field that the name does not give is NULL. */
typedef struct {
    const char *platform;
    const char *id; /* for Blackboard, "<assignment>_<username>": only the receipts can split it */
    const char *name;
    const char *attempt;   /* equal for files that were handed in together */
    const char *submitted; /* as moment_parse() reads it */
    bool is_late;
    const char *file; /* the student's own name for it; "" for their folder and for a receipt */
} Label;

/* A Label's `platform` points at one of these, so it can be compared with ==. */
extern const char CANVAS[], MOODLE[], BLACKBOARD[], BRIGHTSPACE[], GRADESCOPE[], AUTOLAB[];

#define GRADESCOPE_METADATA "submission_metadata.yml"

/* Reads a name at the top of a download. False if it is in no platform's form. */
bool platform_read(Arena *arena, const char *name, Label *label);

/* Whether the first folder or file of this path is a platform's. */
bool platform_recognises(const char *path);

/* Whether this is the name of a Blackboard receipt: see blackboard.h. */
bool platform_is_receipt(const char *name);
