/* Dates and times as policies and downloads give them. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Reads "2031-03-04", which may go on with " 17:15", ":00" and an offset such as "Z" or "-08:00";
 * without one it is in `zone`. What is left out is the last of its kind, so a date alone means
 * the end of that day. NULL if it is no such time; otherwise the caller releases it. */
GDateTime *moment_parse(const char *text, GTimeZone *zone);

/* Reads a span such as "2 days", "36 hours" or "15 min", in seconds. */
bool span_parse(const char *text, gint64 *seconds);

/* Whole days keep the time of day when the clocks change. The caller releases it. */
GDateTime *moment_add(GDateTime *moment, gint64 seconds);
