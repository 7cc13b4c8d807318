#pragma once

/* The first letter of each word, in capitals, for the caller to free. NULL for NULL. */
char *initials(const char *name);
