/* What the files that list edits share: the statement to edit, and ways to add an edit to it. */
#pragma once

#include "edit/edit.h"
#include "edit/names.h"

typedef struct {
    Arena *arena;
    Edits *edits;
    const File *file;
    const Statements *all;
    const Statement *statement;
    const SourceNames *names; /* of its file */
} EditSite;

/* One of the places that an edit changes. */
typedef struct {
    Bytes old;
    const char *text;
} Splice;

static inline Splice replacing(const BodyToken *token, const char *text) {
    return (Splice){token->token.text, text};
}

static inline Splice before(const BodyToken *token, const char *text) {
    return (Splice){{token->token.text.data, 0}, text};
}

static inline Splice behind(const BodyToken *token, const char *text) {
    return (Splice){{token->token.text.data + token->token.text.size, 0}, text};
}

/* The source from the start of `first` to the end of `last`. */
static inline Bytes span(const BodyToken *first, const BodyToken *last) {
    const char *start = first->token.text.data;
    return (Bytes){start, (size_t)(last->token.text.data + last->token.text.size - start)};
}

/* The splices are in the order of the source. Returns the edit, which lasts until the next. */
Edit *site_add(const EditSite *site, EditCost cost, const Splice *splices, size_t count);
#define ADD_EDIT(site, cost, ...)                                                                  \
    site_add(site, cost, (Splice[]){__VA_ARGS__}, sizeof((Splice[]){__VA_ARGS__}) / sizeof(Splice))

/* A copy of a token's text. */
const char *site_text(const EditSite *site, const BodyToken *token);

/* The kinds of edit, each in the file of that name. */
void edit_operands(const EditSite *site);
void edit_declarations(const EditSite *site);
void edit_flow(const EditSite *site);
void edit_formats(const EditSite *site);
