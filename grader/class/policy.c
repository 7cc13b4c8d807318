#include "class/policy.h"

#include "intake/moment.h"

#define KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})

static GDateTime *keep_moment(Arena *arena, GDateTime *moment) {
    return moment != NULL ? arena_own(arena, moment, (GDestroyNotify)g_date_time_unref) : NULL;
}

static bool read_amount(const Node *node, Amount *amount, GError **error) {
    g_autofree char *text = g_strdup(node->text.data);
    amount->is_percentage = g_str_has_suffix(text, "%");
    text[strlen(text) - (amount->is_percentage ? 1 : 0)] = '\0';
    return (points_parse(g_strchomp(text), &amount->value) && amount->value >= 0) ||
           node_fail_wanted(node, "points such as 1.5, or a percentage such as 10%", error);
}

static bool read_span(const Node *node, gint64 least, gint64 *seconds, GError **error) {
    return !node_is_given(node) || (span_parse(node->text.data, seconds) && *seconds >= least) ||
           node_fail_wanted(node, "a span such as day, 12 hours or 10 minutes", error);
}

static bool read_late(const Node *late, ClassPolicy *policy, GError **error) {
    policy->charges = node_is_given(late);
    policy->at_most = (Amount){G_MAXINT32, false};
    if (!policy->charges) {
        return true;
    }
    const Node *penalty = node_get(late, "penalty");
    const Node *at_most = node_get(late, "at_most");
    return node_check_keys(late, KEYS("penalty", "per", "at_most", "grace"), error) &&
           (penalty != NULL ? read_amount(penalty, &policy->penalty, error)
                            : node_fail(late, error, "'late' needs a 'penalty'")) &&
           (!node_is_given(at_most) || read_amount(at_most, &policy->at_most, error)) &&
           read_span(node_get(late, "per"), 1, &policy->period, error) &&
           read_span(node_get(late, "grace"), 0, &policy->grace, error);
}

/* People write UTC-5 for five hours behind UTC, but GLib follows POSIX, where it is five ahead. */
static GTimeZone *zone_named(const char *name) {
    g_autoptr(GRegex) form = g_regex_new(
        "^\\(?(?:UTC?|GMT)? *([-+−–]) *(\\d\\d?)(?::?([0-5]\\d))?\\)?$", G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(form, name, 0, &match)) {
        return g_time_zone_new_identifier(name);
    }
    g_auto(GStrv) found = g_match_info_fetch_all(match);
    g_autofree char *offset =
        g_strdup_printf("%c%s%s:%s", *found[1] == '+' ? '+' : '-', strlen(found[2]) < 2 ? "0" : "",
                        found[2], found[3] != NULL ? found[3] : "00");
    return g_time_zone_new_identifier(offset);
}

/* A time that has its own offset is moved into the policy's zone, whose clocks its days follow. */
static GDateTime *read_moment(const Node *node, const ClassPolicy *policy) {
    g_autoptr(GDateTime) moment = moment_parse(node->text.data, policy->zone);
    return moment != NULL && node_is_given(node_get(policy->root, "timezone"))
               ? g_date_time_to_timezone(moment, policy->zone)
               : g_steal_pointer(&moment);
}

static bool read_due(Arena *arena, const Node *root, ClassPolicy *policy, GError **error) {
    const Node *zone = node_get(root, "timezone");
    policy->zone = node_is_given(zone) ? zone_named(zone->text.data) : g_time_zone_new_local();
    if (policy->zone == NULL) {
        return node_fail_wanted(zone, "a time zone such as Europe/Paris or UTC-5", error);
    }
    arena_own(arena, policy->zone, (GDestroyNotify)g_time_zone_unref);
    const Node *due = node_get(root, "due");
    policy->due = node_is_given(due) ? keep_moment(arena, read_moment(due, policy)) : NULL;
    return !node_is_given(due) || policy->due != NULL ||
           node_fail_wanted(due, "a time as year-month-day hour:minute, such as 2031-03-04 23:59",
                            error);
}

static bool read_attempts(const Node *node, ClassPolicy *policy, GError **error) {
    static const char *const WORDS[] = {"latest", "latest_on_time", "best"};
    for (size_t i = 0; node_is_given(node) && i < G_N_ELEMENTS(WORDS); i++) {
        if (strcmp(node->text.data, WORDS[i]) == 0) {
            policy->attempts = (Attempts)i;
            return true;
        }
    }
    return !node_is_given(node) || node_fail_wanted(node, "latest, latest_on_time or best", error);
}

static void *read_extension(Arena *arena, const Node *node, const ClassPolicy *policy,
                            GError **error) {
    Extension *extension = ARENA_NEW(arena, Extension, 1);
    bool is_waived = g_ascii_strcasecmp(node->text.data, "waived") == 0;
    gint64 span = 0;
    bool is_span = span_parse(node->text.data, &span);
    extension->due =
        keep_moment(arena, is_span && policy->due != NULL ? moment_add(policy->due, span)
                                                          : read_moment(node, policy));
    bool is_read =
        is_waived || is_span || extension->due != NULL ||
        node_fail_wanted(node, "a time such as 2031-03-07 12:00, a span such as 2 days, or waived",
                         error);
    return is_read ? extension : NULL;
}

static bool check_override(const Node *node, Override *override, GError **error) {
    const Node *score = node_get(node, "score");
    const Node *adjust = node_get(node, "adjust");
    const Node *reason = node_get(node, "reason");
    if (node->kind != NODE_MAP) {
        return node_fail_wanted(node, "an override such as { score: 8, reason: Regraded by hand. }",
                                error);
    }
    if (!node_check_prose_keys(node, KEYS("score", "adjust", "reason"), error)) {
        return false;
    }
    if ((score == NULL) == (adjust == NULL)) {
        return node_fail(node, error, "an override needs either 'score' or 'adjust'");
    }
    const Node *points = score != NULL ? score : adjust;
    if (!points_parse(points->text.data, &override->points) ||
        (score != NULL && override->points < 0)) {
        return node_fail_wanted(points, "points such as 7.5", error);
    }
    if (!node_is_given(reason) || reason->text.size == 0) {
        return node_fail(node, error, "an override needs a 'reason', which the student is shown");
    }
    *override = (Override){adjust != NULL, override->points, reason->text.data};
    return true;
}

static void *read_override(Arena *arena, const Node *node, const ClassPolicy *policy G_GNUC_UNUSED,
                           GError **error) {
    Override *override = ARENA_NEW(arena, Override, 1);
    return check_override(node, override, error) ? override : NULL;
}

typedef void *ItemReader(Arena *arena, const Node *node, const ClassPolicy *policy, GError **error);

static bool read_by_student(Arena *arena, const Node *map, const ClassPolicy *policy,
                            ItemReader *read, GHashTable **table, GError **error) {
    *table = arena_own(arena, g_hash_table_new(g_str_hash, g_str_equal),
                       (GDestroyNotify)g_hash_table_unref);
    if (node_is_given(map) && map->kind != NODE_MAP) {
        return node_fail_wanted(map, "a line for each student, such as \"s01: ...\"", error);
    }
    for (size_t i = 0; node_is_given(map) && i < map->count; i++) {
        void *item = read(arena, map->items[i], policy, error);
        if (item == NULL) {
            return false;
        }
        g_hash_table_insert(*table, (void *)map->keys[i]->text.data, item);
    }
    return true;
}

bool policy_parse(Arena *arena, const char *path, Bytes text, ClassPolicy *policy, GError **error) {
    const Node *root = yaml_parse(arena, path, text, error);
    *policy = (ClassPolicy){.root = root};
    const Node *format = node_get(root, "format");
    int64_t version = 0;
    return root != NULL &&
           node_check_keys(root,
                           KEYS("format", "due", "timezone", "late", "attempts", "extensions",
                                "overrides", "rubric"),
                           error) &&
           (format == NULL || node_integer(format, 1, 1, &version, error)) &&
           read_due(arena, root, policy, error) &&
           read_late(node_get(root, "late"), policy, error) &&
           read_attempts(node_get(root, "attempts"), policy, error) &&
           read_by_student(arena, node_get(root, "extensions"), policy, read_extension,
                           &policy->extensions, error) &&
           read_by_student(arena, node_get(root, "overrides"), policy, read_override,
                           &policy->overrides, error) &&
           rubric_parse(arena, node_get(root, "rubric"), &policy->rubric, error);
}
