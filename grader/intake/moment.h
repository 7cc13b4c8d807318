/* Dates and times as policies and downloads give them. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Reads "2031-03-04", which may go on with " 17:15", ":00" and an offset such as "Z" or "-08:00".
 * Without an offset the time is in `zone`. Missing fields take their highest values, so a date
 * alone means 23:59:59. Returns NULL if the text is not a time; otherwise the caller releases
 * it. */
GDateTime *moment_parse(const char *text, GTimeZone *zone);

/* Reads a span such as "2 days", "36 hours" or "15 min", in seconds. */
bool span_parse(const char *text, gint64 *seconds);

/* Adds a span to a time. Whole days are added by the calendar, so that the time of day is kept when
 * the clocks change. The caller releases the result. */
GDateTime *moment_add(GDateTime *moment, gint64 seconds);
