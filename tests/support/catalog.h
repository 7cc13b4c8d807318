/* Compiles a header, a reference and checks, and loads their catalog. */
#pragma once

#include "spec/cases/binding.h"
#include "support/test.h"

typedef struct {
    const char *header;   /* lab.h, or NULL; each source includes it */
    const char *source;   /* lab.c */
    const char *provided; /* given.c, or NULL */
    const char *checks;   /* checks.c, or NULL */
    const char *compiler; /* gcc by default */
    const char *flag;     /* one more for the compiler, or NULL */
} LabSources;

typedef struct {
    Assignment assignment;
    Bytes reference_image, checks_image;
    Catalog *catalog;
    const char *folder;
} Lab;

/* The lab lives in the arena. */
Lab *lab_build(Arena *arena, LabSources sources);

/* Loads the catalog anew with this spec. Like the next, it gives the error's text, or "". */
const char *lab_load(Lab *lab, const char *spec);
const char *error_text(GError **error);

const Node *lab_node(const Lab *lab, const char *yaml);

/* The function must be callable. */
const Function *lab_function(const Lab *lab, const char *name);

/* NULL, with an error, if a case cannot call it. */
const Function *lab_callable(const Lab *lab, const char *name, GError **error);
