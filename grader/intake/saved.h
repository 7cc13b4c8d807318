/* What editors make of a source when they save it. */
#pragma once

#include "base/file.h"
#include "result/result.h"

/* The file as UTF-8 whose every line ends with a line feed, as far as that is certain. `note` gets
 * a text if there is something to say. Both are in the arena. */
Bytes saved_as_text(Arena *arena, const File *file, Note *note);

/* Whether it is a word processor's file, though it may have the form of a zip archive. */
bool saved_is_document(Bytes content);
