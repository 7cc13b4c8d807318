#include "intake/moment.h"

#include <math.h>
#include <string.h>

enum { DAY = 24 * 60 * 60, LONGEST_SPAN = 1000 * DAY };

GDateTime *moment_parse(const char *text, GTimeZone *zone) {
    static GRegex *form;
    if (form == NULL) {
        form = g_regex_new(
            "^(\\d{4}-\\d\\d-\\d\\d)(?:[T ]+(\\d?\\d:\\d\\d)(?:(:\\d\\d)(?:\\.\\d+)?)?)?"
            " *(?:(Z|UTC)|([+-]\\d\\d(?::?\\d\\d)?))?$",
            G_REGEX_RAW, 0, NULL);
    }
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(form, text, 0, &match)) {
        return NULL;
    }
    g_auto(GStrv) found = g_match_info_fetch_all(match);
    const char *fields[] = {"", "", "23:59", ":59", "", ""};
    for (size_t i = 0; found[i] != NULL; i++) {
        fields[i] = *found[i] != '\0' ? found[i] : fields[i];
    }
    g_autofree char *full =
        g_strconcat(fields[1], strlen(fields[2]) < strlen("09:00") ? "T0" : "T", fields[2],
                    fields[3], *fields[4] != '\0' ? "Z" : fields[5], NULL);
    return g_date_time_new_from_iso8601(full, zone);
}

bool span_parse(const char *text, gint64 *seconds) {
    static const struct {
        const char *plural;
        int seconds;
    } UNITS[] = {{"days", DAY}, {"hours", 3600}, {"minutes", 60}, {"mins", 60}, {"weeks", 7 * DAY}};
    char *unit = NULL;
    double count = g_ascii_strtod(text, &unit);
    count = unit == text ? 1 : count;
    unit += strspn(unit, " ");
    for (size_t i = 0; i < G_N_ELEMENTS(UNITS) && *unit != '\0'; i++) {
        double total = count * UNITS[i].seconds;
        /* "1 m" could be a month. */
        if (g_ascii_strncasecmp(unit, UNITS[i].plural, strlen(unit)) == 0 &&
            g_ascii_strcasecmp(unit, "m") != 0 && total >= 0 && total <= LONGEST_SPAN) {
            *seconds = llround(total);
            return true;
        }
    }
    return false;
}

GDateTime *moment_add(GDateTime *moment, gint64 seconds) {
    g_autoptr(GDateTime) days_later = g_date_time_add_days(moment, (gint)(seconds / DAY));
    GDateTime *later =
        days_later != NULL ? g_date_time_add_seconds(days_later, (double)(seconds % DAY)) : NULL;
    return later != NULL ? later : g_date_time_ref(moment); /* past the year 9999 */
}
