/* What the compiler and assembler said, and what kept their objects from linking, as a list. */
#pragma once

#include "base/arena.h"

typedef struct {
    bool is_error;
    const char *file; /* without folders; NULL if the tool named no line */
    size_t line, column;
    const char *text;     /* raw: it may quote any bytes of the student's */
    const char *function; /* that an error kept from being built, or NULL */
} Message;

typedef struct {
    Message *items;
    size_t count;
} Messages;

/* Keeps errors and warnings, and drops notes and context lines. */
Messages messages_parse(Arena *arena, Bytes output);

/* Adds it unless it is there already. */
void messages_add(Arena *arena, Messages *messages, Message message);
