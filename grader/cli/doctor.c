/* `cgrade doctor`: tries each thing that grading needs, in the sandbox that grading uses. */
#include "base/text.h"
#include "cli/cli.h"
#include "prepare/cache.h"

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

/* Runs a confined program. Returns the first line of its output, or NULL unless it exits with
 * `status`. */
static const char *run(Doctor *doctor, const char *const *argv, int status, GError **error) {
    const char *environment[] = {"ASAN_OPTIONS=detect_leaks=0:symbolize=0:exitcode=42", NULL};
    Launch launch = {argv, environment, doctor->work_dir, .file_size = FILE_SIZE};
    g_autoptr(Process) process = process_start(doctor->sandbox, &launch, error);
    if (process == NULL) {
        return NULL;
    }
    Facts facts = process_finish(process, SECONDS, MEMORY, doctor->arena);
    if (facts.ending != END_EXITED || facts.code != status) {
        (void)fail_fault(error, "%s failed: %.300s", argv[0], facts.output.data);
        return NULL;
    }
    return arena_bytes(doctor->arena, text_line(facts.output, 1)).data;
}

static bool check_tool(Doctor *doctor, const char *part, Need need, const char *program) {
    g_autoptr(GError) error = NULL;
    const char *version = run(doctor, (const char *[]){program, "--version", NULL}, 0, &error);
    return print_outcome(doctor, part, need, error, version);
}

/* The test program overruns its block only when it has an argument. It is first run without one,
 * because a sanitizer that cannot start would otherwise look like one that caught the overrun. */
static void check_sanitizers(Doctor *doctor, Need need, const char *compiler) {
    const char source[] = "#include <stdlib.h>\n"
                          "int main(int count, char **words) {\n"
                          "    char *volatile block = calloc(2, 1);\n"
                          "    return block[count];\n"
                          "}\n";
    const char *build[] = {compiler, "-fsanitize=address,undefined", "test.c", "-o", "test", NULL};
    g_autoptr(GError) error = NULL;
    Bytes program;
    if (work_dir_put(doctor->work_dir, "test.c", bytes_of(source), &error) &&
        run(doctor, build, 0, &error) != NULL &&
        work_dir_get(doctor->work_dir, "test", doctor->arena, &program, &error) &&
        work_dir_put(doctor->work_dir, "test", program, &error) &&
        run(doctor, (const char *[]){"./test", NULL}, 0, &error) != NULL) {
        run(doctor, (const char *[]){"./test", "overrun", NULL}, 42, &error);
    }
    print_outcome(doctor, "  sanitizers", need, error, "they start, and catch an overrun");
}

/* Only the default compiler is needed. The others are tried because a spec may ask for one. */
static void check_compilers(Doctor *doctor) {
    const char *chosen = g_getenv("CGRADE_CC");
    const char *compilers[] = {chosen != NULL && *chosen != '\0' ? chosen : "gcc", "gcc", "clang"};
    for (size_t i = 0; i < G_N_ELEMENTS(compilers); i++) {
        Need need = i == 0 ? NEEDED : OPTIONAL;
        if ((i == 0 || strcmp(compilers[i], compilers[0]) != 0) &&
            check_tool(doctor, i == 0 ? "compiler" : compilers[i], need, compilers[i])) {
            check_sanitizers(doctor, need, compilers[i]);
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
