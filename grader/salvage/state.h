/* What the files of this folder share: the sources in pieces, and what has become of each piece. */
#pragma once

#include "salvage/types.h"
#include "source/pieces.h"

typedef enum {
    FATE_KEPT,
    FATE_MENDED,  /* an include is corrected, or a `;` or an #endif is added */
    FATE_EMPTIED, /* a function has lost its body */
    FATE_REMOVED, /* all of it is gone; a function leaves a stand-in */
    FATE_TWIN,    /* the same, but another piece has the stand-in */
} Fate;

/* Something in the text that a compiler's words would not make plain. */
typedef struct {
    size_t offset, line;
    const char *text; /* says what it is */
    bool is_comment;  /* one that was left open; otherwise an invisible character */
    bool is_blanked;
} Blemish;

typedef struct SalvagedFile SalvagedFile;

typedef struct {
    const Piece *piece;
    SalvagedFile *file;
    const char *name; /* of a function, or NULL */
    Fate fate;
    const char *header; /* that a mended include names */
    const char *result; /* the type that a removed function is still declared to return, or NULL */
    bool drops_directives; /* a function's are otherwise kept, since later code may need them */
    bool is_confined;      /* its error lay in a body whose brackets pair up */
    size_t start, body;    /* where it and its body start in the patched text */
} SalvagedPiece;

struct SalvagedFile {
    File source;
    char *text; /* a copy of the source, with spaces in place of the blemishes that are blanked */
    Blemish *blemishes;
    size_t blemish_count;
    Grammar *grammar;
    SalvagedPiece *pieces;
    size_t count;
    Bytes patched;
};

struct Salvage {
    Arena *arena;
    const Files *sources, *provided;
    const char *const *graded;
    Messages *errors;
    SalvagedFile *files; /* one for each source; NULL until they are read */
    bool has_seen_comments, has_seen_characters;
    size_t rounds;
    bool is_unsure; /* it dropped something that could have mattered */
    SalvageNotes notes;
};

#define EACH_FILE(salvage, file)                                                                   \
    for (SalvagedFile * (file) = (salvage)->files;                                                 \
         (file) != NULL && (file) < (salvage)->files + (salvage)->sources->count; (file)++)
#define EACH_PIECE(file, item)                                                                     \
    for (SalvagedPiece * (item) = (file)->pieces; (item) < (file)->pieces + (file)->count; (item)++)

static inline bool is_gone(const SalvagedPiece *item) {
    return item->fate == FATE_REMOVED || item->fate == FATE_TWIN;
}

static inline bool is_left_out(const SalvagedPiece *item) {
    return item->fate >= FATE_EMPTIED;
}

static inline size_t offset_of(const SalvagedFile *file, const Token *token) {
    return (size_t)(token->text.data - file->text);
}

/* Makes `files`, unless that has been done. */
void salvage_read(Salvage *salvage);

/* Splits the file's text into pieces afresh. */
void salvage_split(Salvage *salvage, SalvagedFile *file);

/* The first blemish inside the piece, or NULL. */
const Blemish *blemish_in(const SalvagedPiece *item, bool is_comment);

/* Adds a note about a line. */
void salvage_say(Salvage *salvage, const SalvagedFile *file, size_t line, const char *text);

/* Adds an error at a line of the piece, in our own words. */
void salvage_report(Salvage *salvage, const SalvagedPiece *item, size_t line, const char *text);
