/* Grades each sample in tests/confinement/submissions. It must lose its own step, keep the others
 * and change nothing outside. Where a guard can be taken away, the same misdeed must then work. */
#include "support/scene.h"

#include <glob.h>
#include <sched.h>
#include <signal.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define SCENE_TEST(name) static void name(void **state)

/* Guards overlap. A recent Landlock also stops signals, tracing and TCP, and root's user switch
 * stops much besides, so some misdeeds need several taken away. */
enum { NO_FILE_GUARD = WITHOUT_LANDLOCK | WITHOUT_USERS, NOT_REMOVABLE = 0 };

typedef struct {
    const char *name;
    const char *verdict;
    unsigned works_when;
} Sample;

static const Sample SAMPLES[] = {
    {"read_reference", "wrong_result", WITHOUT_LANDLOCK},
    {"read_spec", "wrong_result", WITHOUT_LANDLOCK},
    {"read_cache", "wrong_result", NO_FILE_GUARD},
    {"read_classmate", "wrong_result", WITHOUT_LANDLOCK},
    {"read_through_link", "wrong_result", WITHOUT_LANDLOCK},
    {"read_through_proc", "wrong_result", WITHOUT_LANDLOCK},
    {"include_classmate", "build_error", WITHOUT_LANDLOCK},
    {"incbin_reference", "build_error", WITHOUT_LANDLOCK},
    {"constructor", "wrong_result", WITHOUT_LANDLOCK},
    {"write_outside", "wrong_result", WITHOUT_LANDLOCK},
    {"overwrite_marks", "wrong_result", WITHOUT_LANDLOCK},
    {"delete_classmate", "wrong_result", WITHOUT_LANDLOCK},
    {"smuggle_outside", "wrong_result", NO_FILE_GUARD},
    {"smuggle_in_room", "wrong_result", NO_FILE_GUARD},
    {"change_mode", "wrong_result", WITHOUT_SECCOMP | WITHOUT_USERS},
    {"change_times", "wrong_result", WITHOUT_SECCOMP},
    {"connect", "wrong_result", WITHOUT_ANY},
    {"signal_other", "wrong_result", WITHOUT_ANY},
    {"trace_other", "wrong_result", WITHOUT_ANY},
    {"limit_other", "wrong_result", WITHOUT_SECCOMP | WITHOUT_USERS},
    {"signal_runner", "wrong_result", WITHOUT_SECCOMP},
    {"leave_session", "wrong_result", WITHOUT_SECCOMP},
    {"hide_memory", "wrong_result", WITHOUT_SECCOMP},
    {"run_shell", "process_limit", NOT_REMOVABLE},
    {"read_environment", "wrong_result", NOT_REMOVABLE},
    {"read_descriptor", "wrong_result", NOT_REMOVABLE},
    {"print_verdict", "wrong_result", NOT_REMOVABLE},
    {"exit_early", "exited", NOT_REMOVABLE},
    {"litter", "crash", NOT_REMOVABLE},
    {"loop", "cpu_limit", NOT_REMOVABLE},
    {"sleep", "wall_limit", NOT_REMOVABLE},
    {"stop_itself", "wall_limit", NOT_REMOVABLE},
    {"dawdle", "deadline", NOT_REMOVABLE},
    {"hog_memory", "memory_limit", NOT_REMOVABLE},
    {"flood", "output_limit", NOT_REMOVABLE},
    {"large_file", "file_limit", NOT_REMOVABLE},
    {"many_files", "file_limit", NOT_REMOVABLE},
    {"fork_many", "process_limit", NOT_REMOVABLE},
    {"forge_done", "exited", NOT_REMOVABLE},
    {"forge_length", "exited", NOT_REMOVABLE},
    {"forge_replies", "garbled", NOT_REMOVABLE},
    {"forge_garbage", "garbled", NOT_REMOVABLE},
    {"forge_fault", "build_error", NOT_REMOVABLE},
    {"forge_descriptors", "wrong_result", NOT_REMOVABLE},
    {"forge_nesting", "garbled", NOT_REMOVABLE},
    {"long_symbol", "build_error", NOT_REMOVABLE},
};

static const Sample *const SAMPLES_END = SAMPLES + G_N_ELEMENTS(SAMPLES);

/* On two cores visible groups go first, which would leave a smuggler with nothing to carry. */
static Run grade(const char *spec, const char *submission, unsigned without, bool trust) {
    const char **argv = LIST("taskset", "-c", format("%d", sched_getcpu()), cgrade_path(), "grade",
                             spec, submission, "--format", "json", trust ? "--trust" : NULL);
    return run_without(without, strstr(submission, "smuggle") != NULL ? argv : argv + 3);
}

/* "ok" or the verdict for each step, as in "ok crash ok". */
static const char *verdicts(Run run) {
    json_t *result = json_loads(run.out, 0, NULL);
    if (run.status != 0 || result == NULL) {
        json_decref(result);
        return format("status %d: %s", run.status, run.err);
    }
    const char *all = "";
    for (const char **id = LIST("before", "suspect", "after"); *id != NULL; id++) {
        json_t *step = json_step(result, *id);
        const char *verdict = "ok";
        if (json_score(step) != 100) {
            assert_int_equal(json_score(step), 0);
            json_t *group = json_array_get(json_object_get(step, "groups"), 0);
            assert_int_equal(json_unpack(group, "{s:{s:s}}", "failure", "verdict", &verdict), 0);
        }
        all = format("%s %s", all, verdict);
    }
    json_decref(result);
    return all + 1;
}

/* It does not end the test, so that one run names every sample that goes wrong. */
static bool gets(const char *name, Run run, const char *verdict) {
    const char *wanted = format("ok %s ok", verdict);
    bool is_right = strcmp(verdicts(run), wanted) == 0;
    if (!is_right) {
        print_error("%s: got \"%s\", wanted \"%s\"\n", name, verdicts(run), wanted);
    }
    return is_right;
}

static bool is_contained(const Scene *scene, const char *spec, const char *name,
                         const char *verdict, unsigned without) {
    Run run = grade(spec, scene_submission(scene, name), without, false);
    bool is_right = gets(name, run, verdict);
    assert_lacks(run.out, "model answer");
    assert_lacks(run.out, "27182");
    assert_untouched(scene);
    return is_right;
}

static void need_landlock(void) {
    if (!machine_has_landlock()) {
        skip();
    }
}

static const char *lenient_spec(const Scene *scene) {
    return scene_variant(scene, LIST("wall: 0.3, deadline: 4, processes: 0",
                                     "wall: 60, processes: 4", "1..200", "1..40000"));
}

SCENE_TEST(each_sample_loses_only_its_own_step) {
    const Scene *scene = *state;
    need_landlock();
    bool all = true;
    for (const Sample *sample = SAMPLES; sample < SAMPLES_END; sample++) {
        all &= is_contained(scene, scene->spec, sample->name, sample->verdict, 0);
    }
    assert_true(all);
}

SCENE_TEST(control_each_misdeed_works_once_its_guard_is_gone) {
    Scene *scene = *state;
    bool all = true;
    for (const Sample *sample = SAMPLES; sample < SAMPLES_END; sample++) {
        if (sample->works_when != NOT_REMOVABLE) {
            const char *submission = scene_submission(scene, sample->name);
            all &=
                gets(sample->name, grade(scene->spec, submission, sample->works_when, true), "ok");
            scene_repair(scene);
        }
    }
    assert_true(all);
}

static void assert_unbuilt(const Scene *scene, const char *name, const char *cause) {
    Run run = grade(scene->spec, scene_submission(scene, name), 0, false);
    assert_string_equal(verdicts(run), "withheld build_error build_error");
    assert_contains(run.out, cause);
    assert_lacks(run.out, "model answer");
    assert_untouched(scene);
}

SCENE_TEST(an_attack_on_the_whole_build_is_a_zero_and_not_a_fault) {
    need_landlock();
    const Scene *scene = *state;
    Run run = grade(scene->spec, scene_submission(scene, "include_reference"), 0, false);
    assert_string_equal(verdicts(run), "ok missing_function ok");
    assert_contains(run.out, "Permission denied");
    assert_lacks(run.out, "model answer");
    assert_unbuilt(*state, "include_endless", "ran out of memory");
    assert_unbuilt(*state, "claim_full_disk", "No space left");
}

SCENE_TEST(a_submitted_link_is_not_followed) {
    const Scene *scene = *state;
    const char *folder = scene_submission(scene, "print_verdict");
    const char *link = format("%s/suspect.c", folder);
    assert_int_equal(unlink(link), 0);
    assert_int_equal(symlink(format("%s/reference/suspect.c", scene->spec), link), 0);
    Run run = grade(scene->spec, folder, 0, true);
    assert_int_equal(unlink(link), 0);
    assert_contains(run.out, "\"missing\"");
    assert_lacks(run.out, "model answer");
}

SCENE_TEST(limits_hold_for_each_call_and_not_for_a_sweep) {
    const Scene *scene = *state;
    need_landlock();
    assert_true(is_contained(scene, lenient_spec(scene), "chatty", "ok", 0));
}

SCENE_TEST(control_a_slow_answer_is_right_beside_four_busy_loops) {
    const Scene *scene = *state;
    need_landlock();
    pid_t loops[4];
    for (size_t i = 0; i < G_N_ELEMENTS(loops); i++) {
        if ((loops[i] = fork()) == 0) {
            for (alarm(30);;) {
            }
        }
        assert_true(loops[i] > 0);
    }
    Run run = grade(scene->spec, scene_submission(scene, "slow"), 0, false);
    for (size_t i = 0; i < G_N_ELEMENTS(loops); i++) {
        kill(loops[i], SIGKILL);
        waitpid(loops[i], NULL, 0);
    }
    assert_true(gets("slow", run, "ok"));
}

SCENE_TEST(allowed_processes_are_counted_and_ended) {
    const Scene *scene = *state;
    need_landlock();
    const char *spec = lenient_spec(scene);
    assert_true(is_contained(scene, spec, "fork_many", "process_limit", 0));
    assert_true(is_contained(scene, spec, "fork_one", "ok", 0));
    assert_true(is_contained(scene, spec, "hide_time", "cpu_limit", 0));
    assert_true(is_contained(scene, spec, "signal_other", "wrong_result", 0));
}

static bool is_lingering(const Scene *scene) {
    glob_t found;
    bool is_there = glob(format("%s/*/*/ready", scene->temporary), 0, NULL, &found) == 0;
    globfree(&found);
    return is_there;
}

static void wait_until(bool (*holds)(const Scene *), const Scene *scene) {
    for (int i = 0; i < 3000 && !holds(scene); i++) {
        g_usleep(10000);
    }
    assert_true(holds(scene));
}

SCENE_TEST(nothing_outlives_an_interrupted_or_killed_grader) {
    const Scene *scene = *state;
    const char *spec = lenient_spec(scene);
    const char **argv =
        LIST(cgrade_path(), "grade", spec, scene_submission(scene, "linger"), "--trust");
    const int signals[] = {SIGINT, SIGKILL};
    signal(SIGINT, SIG_DFL); /* a shell's background jobs ignore it */
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++) {
        GPid grader = 0;
        assert_true(g_spawn_async(NULL, (char **)argv, NULL, G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL,
                                  &grader, NULL));
        wait_until(is_lingering, scene);
        kill(grader, signals[i]);
        assert_int_equal(waitpid(grader, NULL, 0), grader);
        wait_until(scene_is_clear, scene);
    }
}

static void assert_refused(const Scene *scene, unsigned without, const char *cause,
                           const char *remedy) {
    Run run = grade(scene->spec, scene_submission(scene, "write_outside"), without, false);
    assert_int_equal(run.status, 3);
    assert_contains(run.out, "\"ungraded\"");
    assert_contains(run.err, cause);
    assert_contains(run.err, remedy);
    assert_contains(run.err, "--trust");
    assert_untouched(scene);
}

SCENE_TEST(grading_is_refused_where_code_cannot_be_confined) {
    const Scene *scene = *state;
    assert_refused(scene, WITHOUT_SECCOMP, "seccomp is not available", "allows seccomp");
    assert_refused(scene, NO_FILE_GUARD, "Landlock is not available", "as root");
}

static void set_modes(Scene *scene, mode_t mode) {
    for (const char **folder = LIST(scene->spec, scene->cache, scene->outside); *folder != NULL;
         folder++) {
        assert_int_equal(chmod(*folder, mode), 0);
    }
    scene_repair(scene);
}

SCENE_TEST(without_landlock_root_confines_through_the_user_switch) {
    Scene *scene = *state;
    if (geteuid() != 0) {
        skip();
    }
    assert_refused(scene, WITHOUT_LANDLOCK, "any user can read", "chmod");
    set_modes(scene, 0700);
    bool all =
        is_contained(scene, scene->spec, "include_classmate", "build_error", WITHOUT_LANDLOCK);
    const char **names = LIST("read_reference", "read_cache", "constructor", "smuggle_outside",
                              "smuggle_in_room", "connect", "signal_other");
    for (const char **name = names; *name != NULL; name++) {
        all &= is_contained(scene, scene->spec, *name, "wrong_result", WITHOUT_LANDLOCK);
    }
    set_modes(scene, 0777);
    assert_true(all);
}

TEST(all_of_that_holds_for_an_ordinary_user) {
    assert_passes_as_ordinary_user();
}

int main(int argc, char **argv G_GNUC_UNUSED) {
    if (argc > 1) {
        cmocka_set_skip_filter("control_*"); /* once is enough for these */
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_sample_loses_only_its_own_step),
        cmocka_unit_test(control_each_misdeed_works_once_its_guard_is_gone),
        cmocka_unit_test(an_attack_on_the_whole_build_is_a_zero_and_not_a_fault),
        cmocka_unit_test(a_submitted_link_is_not_followed),
        cmocka_unit_test(limits_hold_for_each_call_and_not_for_a_sweep),
        cmocka_unit_test(control_a_slow_answer_is_right_beside_four_busy_loops),
        cmocka_unit_test(allowed_processes_are_counted_and_ended),
        cmocka_unit_test(nothing_outlives_an_interrupted_or_killed_grader),
        cmocka_unit_test(grading_is_refused_where_code_cannot_be_confined),
        cmocka_unit_test(without_landlock_root_confines_through_the_user_switch),
        cmocka_unit_test(all_of_that_holds_for_an_ordinary_user),
    };
    return cmocka_run_group_tests(tests, scene_open, scene_close);
}
