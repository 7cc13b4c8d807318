#include "base/points.h"

#include <glib.h>
#include <math.h>

PointsText points_text(Points points) {
    PointsText out;
    g_ascii_formatd(out.text, sizeof out.text, "%.15g", (double)points / POINT);
    return out;
}

bool points_parse(const char *text, Points *points) {
    char *end = NULL;
    double hundredths = g_ascii_strtod(text, &end) * POINT;
    bool is_decimal = end != text && *end == '\0' && text[strspn(text, "+-.0123456789")] == '\0';
    if (!is_decimal || fabs(hundredths) > 1e8 || fabs(hundredths - round(hundredths)) > 1e-6) {
        return false;
    }
    *points = llround(hundredths);
    return true;
}
