/* Marks are whole hundredths of a point, so that they add up exactly. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef int64_t Points;
enum { POINT = 100 };

/* Formats points as "2", "0.5" or "0.67", whatever the locale. The struct is returned by value, so
 * `points_text(score).text` is valid only until the end of the expression. */
typedef struct {
    char text[24];
} PointsText;
PointsText points_text(Points points);

/* Accepts a decimal number of at most two places and at most a million either side of zero. */
bool points_parse(const char *text, Points *points);

/* To the nearest hundredth. The total is not negative, and the count is not 0. */
static inline Points points_mean(Points total, size_t count) {
    return (total + (Points)count / 2) / (Points)count;
}
