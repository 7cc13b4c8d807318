/* Random actions through the review site, under the sanitizers, against a plain model of the marks.
 */
#include "review/site.h"
#include "support/test.h"

enum { STUDENTS = 3, ACTIONS = 300, UNMARKED = -1 };

typedef struct {
    int style[STUDENTS];
    bool has_item[STUDENTS];
} Model;

/* The answer lasts until the program ends. */
static json_t *ask(ReviewSite *site, const char *route, json_t *request, unsigned status) {
    static Arena *kept;
    kept = kept != NULL ? kept : arena_new();
    g_autoptr(Arena) arena = arena_new();
    g_autofree char *body = request != NULL ? json_dumps(request, 0) : g_strdup("");
    SiteAnswer answer =
        site_answer(arena, site,
                    &(SiteRequest){request != NULL ? "POST" : "GET", format("/t/%s", route),
                                   "localhost", "http://localhost", bytes_of(body)});
    json_decref(request);
    assert_int_equal(answer.status, status);
    json_t *json = json_loads(answer.body.data, 0, NULL);
    assert_int_equal(json != NULL, status == 200);
    return arena_own(kept, json, (GDestroyNotify)json_decref);
}

static const char *string_at(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static json_t *view(ReviewSite *site, size_t student) {
    json_t *students = json_object_get(ask(site, "class", NULL, 200), "students");
    return ask(site, format("student/%s", string_at(json_array_get(students, student), "handle")),
               NULL, 200);
}

static json_t *toggle_item(const json_t *seen, bool has_item) {
    json_t *removed = json_array();
    size_t index = 0;
    json_t *decision = NULL;
    json_array_foreach(json_object_get(seen, "decisions"), index, decision) {
        if (g_strcmp0(string_at(decision, "entry"), "global") == 0) {
            json_array_append(removed, json_object_get(decision, "id"));
        }
    }
    return json_pack("{so so*}", "remove", removed, "add",
                     has_item
                         ? NULL
                         : json_pack("[{ss ss ss ss si}]", "kind", "comment", "entry", "global",
                                     "text", "\x1b[2J\n\u202e", "file", "lab.c", "line", 3));
}

static const char *act(ReviewSite *site, GRand *random, Model *model) {
    size_t student = (size_t)g_rand_int_range(random, 0, STUDENTS);
    json_t *seen = view(site, student);
    json_t *request = NULL;
    if (g_rand_boolean(random)) {
        model->style[student] = g_rand_int_range(random, 0, 3);
        request = json_pack("{s[{ss ss ss}]}", "add", "kind", "criterion", "entry", "style",
                            "points", format("%d", model->style[student]));
    } else {
        request = toggle_item(seen, model->has_item[student]);
        model->has_item[student] = !model->has_item[student];
    }
    json_object_set(request, "student", json_object_get(seen, "handle"));
    json_object_set(request, "revision", json_object_get(seen, "revision"));
    json_t *answer = ask(site, "change", json_incref(request), 200);
    ask(site, "change", request, 409);
    return string_at(json_object_get(answer, "action"), "id");
}

static void assert_agrees(ReviewSite *site, const Model *model) {
    for (size_t i = 0; i < STUDENTS; i++) {
        json_t *seen = view(site, i);
        int score = (i == 0 ? 10 : 4) + MAX(model->style[i], 0) - (model->has_item[i] ? 1 : 0);
        assert_string_equal(string_at(seen, "score"), format("%d of 12", score));
        assert_string_equal(string_at(seen, "status"),
                            model->style[i] == UNMARKED ? "provisional" : "graded");
    }
}

static const char *grade_a_class(void) {
    const char *folder = scratch_folder();
    g_autoptr(GString) source = g_string_new(read_text("tests/review/reference/lab.c"));
    write_file(folder, "in/a/lab.c", source->str);
    g_string_replace(source, "i < length", "i <= length", 1);
    write_file(folder, "in/b/lab.c", source->str);
    write_file(folder, "in/c/lab.c", source->str);
    write_file(folder, "out/policy.yaml",
               "rubric: { criteria: { style: { points: 2, title: S } },\n"
               "          items: { global: { points: -1, title: G } } }\n");
    const char *out = format("%s/out", folder);
    assert_int_equal(cgrade("class", "tests/review", format("%s/in", folder), "--out", out).status,
                     0);
    return out;
}

TEST(two_servers_and_a_restart_agree_with_the_model) {
    const char *out = grade_a_class();
    ReviewSite sites[] = {{out, "one", .token = "t"}, {out, "two", .token = "t"}};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    static Model models[ACTIONS + 1] = {{.style = {UNMARKED, UNMARKED, UNMARKED}}};
    const char *ids[ACTIONS + 1] = {0};
    size_t depth = 0;
    for (int i = 0; i < ACTIONS; i++) {
        ReviewSite *site = &sites[g_rand_boolean(random)];
        if (depth > 0 && g_rand_int_range(random, 0, 5) < 2) {
            ask(site, "change", json_pack("{ss}", "undo", ids[depth--]), 200);
        } else {
            depth++;
            models[depth] = models[depth - 1];
            ids[depth] = act(site, random, &models[depth]);
        }
        if (i % 50 == 0) {
            g_clear_pointer(&sites[0].session, session_free);
        }
        assert_agrees(&sites[g_rand_boolean(random)], &models[depth]);
    }
    json_t *mistake = json_array_get(json_object_get(view(sites, 1), "mistakes"), 0);
    json_t *sharers = ask(sites, format("mistake/%s", string_at(mistake, "key")), NULL, 200);
    json_t *request = json_pack("{ss ss ss s[s]}", "mistake", string_at(mistake, "key"), "revision",
                                string_at(sharers, "revision"), "text", "Too far.", "except",
                                string_at(view(sites, 1), "handle"));
    json_t *action = json_object_get(ask(sites, "change", json_incref(request), 200), "action");
    assert_string_equal(string_at(action, "student"), string_at(view(sites, 2), "handle"));
    assert_int_equal(json_integer_value(json_object_get(action, "count")), 1);
    ask(sites, "change", request, 400);
    session_free(sites[0].session);
    session_free(sites[1].session);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_servers_and_a_restart_agree_with_the_model)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
