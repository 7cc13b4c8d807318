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
    gint64 number;    /* Canvas's file id or Autolab's version, which rise with time; or 0 */
} Label;

/* A Label's `platform` points at one of these, so it can be compared with ==. */
extern const char CANVAS[], MOODLE[], BLACKBOARD[], BRIGHTSPACE[], GRADESCOPE[], AUTOLAB[];

/* What --from calls a download that is from no platform. No Label or Cohort has it. */
extern const char PLAIN_FOLDER[];

/* Of two platforms whose forms fit the same names, the earlier here is the likelier. */
enum { PLATFORM_COUNT = 6 };
extern const char *const PLATFORMS[PLATFORM_COUNT];

#define GRADESCOPE_METADATA "submission_metadata.yml"

/* The platform, or PLAIN_FOLDER, that has this name in any letter case; or NULL. */
const char *platform_named(const char *name);

/* Whether the platform could have put this name at the top of its download. */
bool platform_has_form(const char *platform, const char *name);

/* Reads such a name. False if it does not give a student in that platform's form. */
bool platform_read(Arena *arena, const char *platform, const char *name, Label *label);

/* Whether the first folder or file of this path is a platform's. */
bool platform_recognises(const char *path);

/* Whether this is the name of a Blackboard receipt: see blackboard.h. */
bool platform_is_receipt(const char *name);

/* Canvas's number for the file with this name in the download, which is that student's; or NULL.
 * Sets `file` to their own name for it. Both live in the arena. */
const char *canvas_file_id(Arena *arena, const char *name, const char *id, const char **file);
