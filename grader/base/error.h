/* Errors are passed as GError. The error's code says whose fault it is, and becomes cgrade's exit
 * status. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define CGRADE_ERROR (g_quark_from_static_string("cgrade"))

typedef enum {
    STATUS_OK = 0,
    STATUS_FAILED = 1, /* the mark is under --fail-under, or `check` found a problem */
    STATUS_USAGE = 2,  /* wrong usage or a bad spec */
    STATUS_FAULT = 3,  /* a fault of cgrade or the machine, never of the student */
} ExitStatus;

/* Both set `error` and return false. */
#define fail_usage(error, ...) (g_set_error(error, CGRADE_ERROR, STATUS_USAGE, __VA_ARGS__), false)
#define fail_fault(error, ...) (g_set_error(error, CGRADE_ERROR, STATUS_FAULT, __VA_ARGS__), false)

/* An error from another domain was raised by a library, and counts as a fault of cgrade. */
static inline ExitStatus error_status(const GError *error) {
    return error->domain == CGRADE_ERROR ? (ExitStatus)error->code : STATUS_FAULT;
}
