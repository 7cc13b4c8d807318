/* The types that salvage's header and its private ones share. */
#pragma once

#include "base/file.h"
#include "source/messages.h"

typedef struct Salvage Salvage;

/* Something that salvage did, in words for the student. */
typedef struct {
    const char *text;
    bool needs_human;
} SalvageNote;

typedef struct {
    SalvageNote *items;
    size_t count;
} SalvageNotes;
