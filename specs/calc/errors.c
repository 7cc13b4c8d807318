#include <stddef.h>

/* The message is in the student's own words, so any will do. */
const char *complains(const char *errors) {
    return *errors != '\0' ? NULL : "There is no message on standard error.";
}
