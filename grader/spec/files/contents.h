/* The content of a stream or a file: written in the spec, or in a data file that `from` names. */
#pragma once

#include "spec/assignment.h"

/* A reply has room for one written file of this size (runner/streams.c). */
enum { MAX_DATA_FILE = 48 << 20 };

/* Adds a file to `inputs` unless it is there, and makes `limits` leave room for it. An error is
 * reported at `where`. */
bool data_file_read(Assignment *assignment, const Node *where, const char *path, Bytes *content,
                    GError **error);

/* Adds each data file that a group names to `inputs`. Until the functions are known, a key such as
 * `files` may be a parameter, so mistakes are left for the functions below to report. */
void contents_gather(Assignment *assignment, const Node *group);

/* The file at the path that this scalar gives. */
bool content_at(Assignment *assignment, const Node *path, Bytes *content, GError **error);

/* A scalar, or { from: PATH }, as a string. */
bool content_read(Assignment *assignment, const Node *node, Value *value, GError **error);
