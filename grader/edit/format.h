/* A string literal as a format of printf or scanf. */
#pragma once

#include "source/body.h"

/* Both point into the source, so escapes are as they were written. */
typedef struct {
    Bytes *conversions;
    Bytes *pieces; /* the text around them: one more than there are conversions */
    size_t count;
} FormatText;

/* False unless it is a plain literal that is closed. */
bool format_read(Arena *arena, const BodyToken *string, FormatText *format);
