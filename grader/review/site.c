#include "review/site.h"

#include "base/assets.h"
#include "base/error.h"
#include "base/text.h"
#include "class/store.h"
#include "review/change.h"
#include "review/overview.h"
#include "review/view.h"

#include <sys/wait.h>

enum { SERVED = 200, FORBIDDEN = 403, FAILED = 500, UNAVAILABLE = 503 };

/* Its time does not tell how much of a guess was right. */
static bool has_token(const char *path, const char *token) {
    size_t length = strlen(token);
    if (strlen(path) < length + 2) {
        return false;
    }
    int difference = (path[0] ^ '/') | (path[length + 1] ^ '/');
    for (size_t i = 0; i < length; i++) {
        difference |= path[i + 1] ^ token[i];
    }
    return difference == 0;
}

/* A tunnel can have any port. A name that is not the loopback's means that another site has pointed
 * its own name here. */
bool site_admits(const ReviewSite *site, const SiteRequest *request) {
    const char *origin = request->origin;
    return request->host != NULL &&
           g_regex_match_simple("^(127\\.0\\.0\\.1|localhost|\\[::1\\])(:\\d{1,5})?$",
                                request->host, G_REGEX_DOLLAR_ENDONLY | G_REGEX_RAW, 0) &&
           (origin != NULL ? g_str_has_prefix(origin, "http://") &&
                                 strcmp(origin + strlen("http://"), request->host) == 0
                           : strcmp(request->method, "GET") == 0) &&
           has_token(request->path, site->token);
}

static SiteAnswer answer_json(Arena *arena, json_t *json) {
    char *text = json_dumps(json, JSON_COMPACT | JSON_REAL_PRECISION(15));
    json_decref(json);
    return (SiteAnswer){SERVED, "application/json", bytes_of(arena_own(arena, text, g_free))};
}

SiteAnswer site_refusal(Arena *arena, unsigned status, const char *message) {
    return (SiteAnswer){status, "text/plain; charset=utf-8",
                        bytes_of(text_printable(arena, bytes_of(message)))};
}

bool site_export(Arena *arena, const ReviewSite *site, const char **said) {
    g_autofree char *out = NULL;
    g_autofree char *err = NULL;
    g_autoptr(GError) error = NULL;
    int status = 0;
    bool has_run = g_spawn_sync(NULL, (char **)site->export, NULL, G_SPAWN_DEFAULT, NULL, NULL,
                                &out, &err, &status, &error);
    *said = text_printable(
        arena, bytes_of(has_run ? arena_printf(arena, "%s%s", out, err) : error->message));
    /* The status is also a fault if the reports are written and someone is ungraded. */
    bool is_written = has_run && WIFEXITED(status) && *out != '\0';
    if (!is_written) {
        *said = arena_printf(arena,
                             "%s\nThe decisions are saved, but the reports do not have them. Mend "
                             "that, and run: cgrade report %s --out %s\n",
                             g_strchomp(arena_strdup(arena, *said)), site->out, site->out);
    }
    return is_written;
}

/* One call of the page's. `name` is what follows the route in the path. */
typedef struct {
    Arena *arena;
    ReviewSite *site;
    const char *name;
    json_t *body;
} SiteCall;

static const char *place_name(const SiteCall *call) {
    return store_name(call->arena, "raw",
                      arena_printf(call->arena, "place-%s", call->site->reviewer), ".json");
}

static json_t *get_class(const SiteCall *call, GError **error G_GNUC_UNUSED) {
    json_t *json = overview_of_class(call->site->session);
    json_object_update_new(json,
                           json_pack("{ss so?}", "reviewer", call->site->reviewer, "place",
                                     store_read_json(call->site->out, place_name(call), NULL)));
    return json;
}

static json_t *get_student(const SiteCall *call, GError **error) {
    const SessionEntry *entry = session_entry(call->site->session, call->name);
    return entry != NULL ||
                   refuse(error, REFUSED_UNKNOWN, "This student is no longer in the class.")
               ? view_of(call->site->session, entry)
               : NULL;
}

static json_t *get_mistake(const SiteCall *call, GError **error) {
    const Mistake *mistake = session_mistake(call->site->session, call->name);
    return mistake != NULL || refuse(error, REFUSED_UNKNOWN, "Nobody shares this mistake now.")
               ? overview_of_mistake(call->site->session, mistake)
               : NULL;
}

/* The answer has the view of the student on the screen, which saves the page a request. */
static json_t *post_change(const SiteCall *call, GError **error) {
    const Session *session = call->site->session;
    ReviewAction action = {.assignment = session->folder.cohort->assignment,
                           .reviewer = call->site->reviewer};
    const ReviewAction *saved =
        change_read(call->arena, session, call->body, &action, error)
            ? decisions_save(session->course.decisions, call->site->out, action, error)
            : NULL;
    if (saved == NULL) {
        return NULL;
    }
    const SessionEntry *entry =
        session_entry(session, json_string_value(json_object_get(call->body, "student")));
    return json_pack(
        "{so so so?}", "action", overview_of_action(session, saved), "edited",
        overview_of_edited(session, decisions_action(session->course.decisions, saved->undone)),
        "view", entry != NULL ? view_of(session, entry) : NULL);
}

/* Where the reviewer is. It is only a convenience, so a failure to keep it is no error. */
static json_t *post_place(const SiteCall *call, GError **error) {
    const char *queue = NULL;
    const char *student = NULL;
    int hides_names = 0;
    if (json_unpack(call->body, "{ss ss sb}", "queue", &queue, "student", &student, "hides_names",
                    &hides_names) != 0) {
        g_set_error(error, REFUSAL, REFUSED_INVALID, "That is not a place.");
        return NULL;
    }
    store_write_json(
        call->site->out, place_name(call),
        json_pack("{ss ss sb}", "queue", queue, "student", student, "hides_names", hides_names),
        NULL);
    return json_object();
}

static json_t *post_export(const SiteCall *call, GError **error) {
    const char *said = NULL;
    return site_export(call->arena, call->site, &said) || refuse(error, FAILED, "%s", said)
               ? json_pack("{ss}", "said", said)
               : NULL;
}

static const struct {
    const char *method, *route;
    json_t *(*answer)(const SiteCall *call, GError **error);
} ROUTES[] = {
    {"GET", "class", get_class},      {"GET", "student/", get_student},
    {"GET", "mistake/", get_mistake}, {"POST", "change", post_change},
    {"POST", "place", post_place},    {"POST", "export", post_export},
};

static SiteAnswer answer_call(Arena *arena, ReviewSite *site, size_t route, const char *name,
                              Bytes body) {
    g_autoptr(GError) error = NULL;
    json_auto_t *request =
        body.size > 0 ? json_loadb(body.data, body.size, 0, NULL) : json_object();
    if (!json_is_object(request)) {
        return site_refusal(arena, REFUSED_INVALID, "The request is not a JSON object.");
    }
    if (!session_refresh(&site->session, site->out, &error)) {
        return site_refusal(arena, UNAVAILABLE,
                            store_is_unfinished(site->out)
                                ? "The class is being graded, or its last run was interrupted. "
                                  "This page goes on when 'cgrade class' has finished."
                                : error->message);
    }
    json_t *json = ROUTES[route].answer(&(SiteCall){arena, site, name, request}, &error);
    if (json != NULL) {
        return answer_json(arena, json);
    }
    return site_refusal(arena,
                        error != NULL && error->domain == REFUSAL ? (unsigned)error->code : FAILED,
                        error != NULL ? error->message : "The answer cannot be written as JSON.");
}

static SiteAnswer answer_asset(Arena *arena, const char *name) {
    Files parts = assets_under(arena, "review/assets/");
    files_add(arena, &parts, "", asset("review/assets/index.html"));
    files_add(arena, &parts, "page.css", asset("render/assets/page.css"));
    const File *part = files_find(&parts, name);
    if (part == NULL) {
        return site_refusal(arena, REFUSED_UNKNOWN, "There is no such page.");
    }
    const char *type = g_str_has_suffix(name, ".js")    ? "text/javascript; charset=utf-8"
                       : g_str_has_suffix(name, ".css") ? "text/css; charset=utf-8"
                                                        : "text/html; charset=utf-8";
    return (SiteAnswer){SERVED, type, part->content};
}

SiteAnswer site_answer(Arena *arena, ReviewSite *site, const SiteRequest *request) {
    if (!site_admits(site, request)) {
        return site_refusal(arena, FORBIDDEN,
                            "Open the whole address that 'cgrade review' printed when it last "
                            "started.");
    }
    const char *path = request->path + strlen(site->token) + 2;
    for (size_t i = 0; i < G_N_ELEMENTS(ROUTES); i++) {
        const char *route = ROUTES[i].route;
        if (strcmp(request->method, ROUTES[i].method) == 0 &&
            (g_str_has_suffix(route, "/") ? g_str_has_prefix(path, route)
                                          : strcmp(path, route) == 0)) {
            return answer_call(arena, site, i, path + strlen(route), request->body);
        }
    }
    return strcmp(request->method, "GET") == 0
               ? answer_asset(arena, path)
               : site_refusal(arena, REFUSED_UNKNOWN, "There is no such request.");
}
