/* `cgrade doctor`: tries each thing that grading needs, in the sandbox that grading uses. */
#include "base/assets.h"
#include "base/text.h"
#include "cli/cli.h"
#include "grade/grade.h"
#include "prepare/cache.h"
#include "similar/tester.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

enum { SECONDS = 30, MEMORY = 1 << 30, FILE_SIZE = 128 << 20 };

typedef struct {
    Arena *arena;
    Sandbox *sandbox;
    WorkDir *work_dir;
    bool is_ready;
} Doctor;

/* Grading goes on without an OPTIONAL part, and is refused without a NEEDED one. */
typedef enum { OPTIONAL, NEEDED } Need;

static void print_part(Doctor *doctor, const char *part, Need need, bool works,
                       const char *detail) {
    const char *state = works ? "ok" : need == NEEDED ? "FAILED" : "no";
    printf("%-7s%-13s%s\n", state, part, text_one_line(doctor->arena, bytes_of(detail)));
    doctor->is_ready &= works || need == OPTIONAL;
}

/* Prints the error's message if there is one, and `detail` otherwise. Returns whether the part
 * works. */
static bool print_outcome(Doctor *doctor, const char *part, Need need, const GError *error,
                          const char *detail) {
    print_part(doctor, part, need, error == NULL, error != NULL ? error->message : detail);
    return error == NULL;
}

static void check_protections(Doctor *doctor) {
    static const struct {
        const char *name, *present, *absent;
    } protections[] = {
        {"landlock", "code can open only its own folder and the system's libraries",
         "only file permissions keep code from the assignment; see docs/security.md"},
        {"seccomp", "no sockets, signals to others, tracing or new processes",
         "system calls cannot be filtered"},
        {"user", "code runs as an unprivileged user of its own",
         "code runs as you; only root can switch users"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(protections); i++) {
        bool holds = g_strv_contains(sandbox_protections(doctor->sandbox), protections[i].name);
        print_part(doctor, protections[i].name, OPTIONAL, holds,
                   holds ? protections[i].present : protections[i].absent);
    }
}

static void check_confinement(Doctor *doctor) {
    g_autoptr(GError) error = NULL;
    const char *secret = arena_printf(doctor->arena, "%s/secret", work_dir_path(doctor->work_dir));
    if (work_dir_put(doctor->work_dir, "secret", bytes_of(""), &error)) {
        sandbox_prove(doctor->sandbox, (const char *[]){secret, NULL}, &error);
    }
    print_outcome(doctor, "confinement", NEEDED, error, "confined code could not open a test file");
}

/* Runs a confined program. Returns the first line of its output, or NULL if it fails. */
static const char *run(Doctor *doctor, const char *const *argv, GError **error) {
    Launch launch = {argv, NULL, doctor->work_dir, .file_size = FILE_SIZE};
    g_autoptr(Process) process = process_start(doctor->sandbox, &launch, error);
    if (process == NULL) {
        return NULL;
    }
    Facts facts = process_finish(process, SECONDS, MEMORY, doctor->arena);
    if (facts.ending != END_EXITED || facts.code != 0) {
        (void)fail_fault(error, "%s failed: %.300s", argv[0], facts.output.data);
        return NULL;
    }
    return arena_bytes(doctor->arena, text_line(facts.output, 1)).data;
}

static bool check_tool(Doctor *doctor, const char *part, Need need, const char *program) {
    g_autoptr(GError) error = NULL;
    const char *version = run(doctor, (const char *[]){program, "--version", NULL}, &error);
    return print_outcome(doctor, part, need, error, version);
}

/* Grades cli/assets/doctor/flawed.txt, just as `cgrade grade` would. */
static Result *grade_flawed(Doctor *doctor, const char *compiler, GError **error) {
    const char *folder = work_dir_path(doctor->work_dir);
    Files files = assets_under(doctor->arena, "cli/assets/doctor/");
    for (const File *file = files.items; file < files.items + files.count; file++) {
        if (!file_write(arena_printf(doctor->arena, "%s/%s", folder, file->name), file->content,
                        0600, error)) {
            return NULL;
        }
    }
    Assignment *assignment = spec_open(folder, error);
    if (assignment == NULL) {
        return NULL;
    }
    assignment->build.compiler = compiler;
    g_autoptr(Prepared) prepared = prepare_assignment(assignment, doctor->sandbox, error);
    if (prepared == NULL) {
        return NULL;
    }
    SubmittedFile file = {"doctor.c", "doctor.c", files_find(&files, "flawed.txt")->content};
    g_autoptr(Result) result = grade_submission(prepared, &(Submission){&file, .file_count = 1},
                                                &(GradeOptions){0}, doctor->sandbox);
    bool is_graded = result->status != RESULT_UNGRADED || fail_fault(error, "%s", result->cause);
    return is_graded ? g_steal_pointer(&result) : NULL;
}

/* `wanted` alternates the ids of steps with the verdicts that they must get, and ends with NULL. */
static bool has_verdicts(const Result *result, const char *const *wanted, GError **error) {
    for (; *wanted != NULL; wanted += 2) {
        const StepResult *step = result->steps;
        while (strcmp(step->id, wanted[0]) != 0) {
            step++;
        }
        const Failure *failure = step->groups[0].failure;
        const char *verdict = failure != NULL ? verdict_id(failure->verdict) : "passed";
        if (strcmp(verdict, wanted[1]) != 0) {
            return fail_fault(
                error, "the test failed, so marks would be wrong: its step '%s' got '%s', not '%s'",
                wanted[0], verdict, wanted[1]);
        }
    }
    return true;
}

static void check_marks(Doctor *doctor, Need need, const char *compiler) {
    static const char *const of_sanitizers[] = {"overrun", "memory_error", "overflow",
                                                "undefined_behaviour", NULL};
    static const char *const of_the_rest[] = {"right",        "passed",      "wrong",
                                              "wrong_result", "leaky",       "leak",
                                              "misspelt",     "build_error", NULL};
    g_autoptr(GError) error = NULL;
    g_autoptr(Result) result = grade_flawed(doctor, compiler, &error);
    if (result != NULL) {
        has_verdicts(result, of_sanitizers, &error);
    }
    if (print_outcome(doctor, "  sanitizers", need, error,
                      "they start, and catch an overrun and an overflow")) {
        has_verdicts(result, of_the_rest, &error);
        print_outcome(doctor, "  marks", need, error,
                      "a program with known flaws got the mark that it should");
    }
}

/* Only the default compiler is needed. The others are tried because a spec may ask for one. */
static void check_compilers(Doctor *doctor) {
    const char *chosen = g_getenv("CGRADE_CC");
    const char *compilers[] = {chosen != NULL && *chosen != '\0' ? chosen : "gcc", "gcc", "clang"};
    for (size_t i = 0; i < G_N_ELEMENTS(compilers); i++) {
        Need need = i == 0 ? NEEDED : OPTIONAL;
        if ((i == 0 || strcmp(compilers[i], compilers[0]) != 0) &&
            check_tool(doctor, i == 0 ? "compiler" : compilers[i], need, compilers[i])) {
            check_marks(doctor, need, compilers[i]);
        }
    }
}

static void check_cache(Doctor *doctor) {
    const char *folder = cache_folder(doctor->arena);
    bool works = g_mkdir_with_parents(folder, 0700) == 0 && access(folder, W_OK | X_OK) == 0;
    print_part(doctor, "cache", OPTIONAL, works,
               works ? folder
                     : arena_printf(doctor->arena,
                                    "%s: %s; grading is slower until CGRADE_CACHE names "
                                    "a writable folder",
                                    folder, g_strerror(errno)));
}

static void check_tester(Doctor *doctor) {
    g_autoptr(GError) error = NULL;
    tester_check(&error);
    print_outcome(doctor, TESTER_PROGRAM, OPTIONAL, error,
                  "'cgrade similar' can compare submissions");
}

static void check_machine(Doctor *doctor) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Sandbox) sandbox = doctor->sandbox = sandbox_open(false, &error);
    g_autoptr(WorkDir) work_dir = doctor->work_dir =
        sandbox != NULL ? work_dir_new(sandbox, OWNER_INSTRUCTOR, &error) : NULL;
    if (work_dir == NULL) {
        print_part(doctor, "scratch", NEEDED, false, error->message);
    } else {
        g_autofree char *scratch = g_canonicalize_filename("../..", work_dir_path(work_dir));
        print_part(doctor, "scratch", NEEDED, true, scratch);
        check_protections(doctor);
        check_confinement(doctor);
        check_compilers(doctor);
        check_tool(doctor, "objcopy", NEEDED, "objcopy");
    }
    check_cache(doctor);
    check_tester(doctor);
}

ExitStatus command_doctor(int argc, char **argv) {
    const Syntax syntax = {"", "Says which protections and tools work on this machine.", 0, 0,
                           NULL};
    g_autoptr(GError) error = NULL;
    if (!cli_parse(&syntax, &argc, &argv, &error)) {
        return cli_fail(error);
    }
    g_autoptr(Arena) arena = arena_new();
    Doctor doctor = {.arena = arena, .is_ready = true};
    check_machine(&doctor);
    puts(doctor.is_ready ? "\nReady to grade." : "\nNot ready to grade: see what FAILED.");
    return doctor.is_ready ? STATUS_OK : STATUS_FAULT;
}
