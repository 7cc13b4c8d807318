/* Work directories, limits and clean-up, tried with ordinary programs. Misbehaving programs are in
 * tests/e2e/test_confinement.c. */
#include "support/test.h"

#include "base/error.h"
#include "sandbox/sandbox.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MB = 1 << 20 };

static Arena *arena;
static Sandbox *sandbox;
static WorkDir *work_dir;

static int open_all(void **state G_GNUC_UNUSED) {
    arena = arena_new();
    sandbox = sandbox_open(true, NULL);
    work_dir = sandbox != NULL ? work_dir_new(sandbox, OWNER_STUDENT, NULL) : NULL;
    return work_dir == NULL;
}

static int close_all(void **state G_GNUC_UNUSED) {
    work_dir_free(work_dir);
    sandbox_close(sandbox);
    arena_free(arena);
    return 0;
}

static void need(const char *protection) {
    if (!g_strv_contains(sandbox_protections(sandbox), protection)) {
        skip();
    }
}

static Process *start(Launch launch) {
    launch.work_dir = work_dir;
    launch.file_size = 16 * MB;
    g_autoptr(GError) error = NULL;
    Process *process = process_start(sandbox, &launch, &error);
    if (process == NULL) {
        fail_msg("%s", error->message);
    }
    return process;
}

static Facts run(const char *const *argv, double seconds, size_t memory) {
    g_autoptr(Process) process = start((Launch){.argv = argv});
    return process_finish(process, seconds, memory, arena);
}

static Facts shell(const char *script) {
    return run(LIST("sh", "-c", script), 60, 1024 * MB);
}

static void put(const char *name, const char *text) {
    assert_true(work_dir_put(work_dir, name, bytes_of(text), NULL));
}

/* Builds ./program in the work directory. */
static void build(const char *source, const char *flag) {
    GString *text = g_string_new(source);
    for (const char **header = LIST("fcntl", "pthread", "stdlib", "string", "sys/stat",
                                    "sys/syscall", "sys/wait", "time", "unistd");
         *header != NULL; header++) {
        g_string_prepend(text, format("#include <%s.h>\n", *header));
    }
    put("program.c", arena_own(arena, g_string_free(text, false), g_free));
    Facts facts = run(LIST("gcc", "-w", flag, "program.c", "-o", "program"), 60, 1024 * MB);
    assert_string_equal(facts.output.data, "");
    Bytes program;
    assert_true(work_dir_get(work_dir, "program", arena, &program, NULL));
    assert_true(work_dir_put(work_dir, "program", program, NULL));
}

static bool exists(const char *path) {
    return access(path, F_OK) == 0;
}

TEST(reports_status_signal_and_merged_output) {
    Facts facts = shell("echo out; echo err >&2; cat; exit 127");
    assert_int_equal(facts.ending, END_EXITED);
    assert_int_equal(facts.code, 127);
    assert_string_equal(facts.output.data, "out\nerr\n");
    facts = shell("kill -TERM $$");
    assert_int_equal(facts.ending, END_SIGNALLED);
    assert_int_equal(facts.code, SIGTERM);
}

TEST(a_program_that_cannot_start_is_a_fault) {
    put("text", "not a program");
    const char *const names[] = {"cgrade-no-such-program", "./missing", "./text"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autoptr(GError) error = NULL;
        assert_null(process_start(sandbox, &(Launch){.argv = LIST(names[i]), .work_dir = work_dir},
                                  &error));
        assert_int_equal(error_status(error), STATUS_FAULT);
        assert_contains(error->message, names[i] + 2);
    }
}

TEST(inherits_nothing) {
    g_setenv("CGRADE_TEST_TOKEN", "private", true);
    g_autoptr(Process) process = start((Launch){.argv = LIST("env"), .environment = LIST("A=b")});
    const char *environment = process_finish(process, 60, 1024 * MB, arena).output.data;
    assert_string_equal(strchr(environment, '\n'),
                        format("\nLC_ALL=C\nTMPDIR=%s\nCCACHE_DISABLE=1\nCCACHE_DIR=.\nA=b\n",
                               work_dir_path(work_dir)));

    int inheritable = fcntl(STDERR_FILENO, F_DUPFD, 20);
    assert_string_equal(shell("exec ls /proc/self/fd").output.data, "0\n1\n2\n3\n");
    close(inheritable);

    signal(SIGPIPE, SIG_IGN);
    const char *status = shell("exec cat /proc/self/status").output.data;
    signal(SIGPIPE, SIG_DFL);
    assert_contains(status, "SigBlk:\t0000000000000000");
    assert_contains(strstr(status, "SigIgn"), "0000000\nSigCgt");
    assert_contains(status, "CapPrm:\t0000000000000000");
    assert_contains(status, "NoNewPrivs:\t1");
    assert_string_equal(shell("ulimit -c; ulimit -s").output.data, "0\n32768\n");
}

TEST(each_limit_has_its_own_ending) {
    assert_int_equal(run(LIST("sh", "-c", "while :; do :; done"), 0.1, 1024 * MB).ending, END_TIME);
    assert_int_equal(run(LIST("sleep", "60"), 0.1, 1024 * MB).ending, END_TIME);
    assert_int_equal(run(LIST("sleep", "60"), 0, 1024 * MB).ending, END_TIME);
    const char *hog = "head -c 200000000 /dev/zero | tail | sleep 60";
    assert_int_equal(run(LIST("sh", "-c", hog), 30, 32 * MB).ending, END_MEMORY);
    Facts facts = run(LIST("yes"), 60, 1024 * MB);
    assert_int_equal(facts.ending, END_OUTPUT);
    assert_int_equal(facts.output.size, MB);
    facts = shell("exec head -c 17000000 /dev/zero >large");
    assert_int_equal(facts.ending, END_SIGNALLED);
    assert_int_equal(facts.code, SIGXFSZ);
}

TEST(a_sanitized_program_builds_and_runs) {
    build("int main(void) { return ((char *)malloc(1))[1]; }", "-fsanitize=address");
    g_autoptr(Process) process =
        start((Launch){.argv = LIST("./program"), .environment = LIST("ASAN_OPTIONS=symbolize=0")});
    assert_contains(process_finish(process, 60, 1024 * MB, arena).output.data, "heap-buffer");
}

TEST(the_compiler_reads_only_its_work_dir) {
    need("landlock");
    const char *folder = scratch_folder();
    const char *secret = write_file(folder, "secret.h", "#error leaked\n");
    chmod(folder, 0755);
    put("a.c", format("#include \"%s\"\n", secret));
    const char *output = run(LIST("gcc", "-c", "a.c"), 60, 1024 * MB).output.data;
    assert_contains(output, "Permission denied");
    assert_true(sandbox_prove(sandbox, LIST(secret, "/no/such/path"), NULL));
    assert_true(g_strv_contains(sandbox_protections(sandbox), "landlock"));
}

TEST(a_secret_among_system_files_is_refused) {
    need("landlock");
    g_autoptr(Sandbox) strict = sandbox_open(false, NULL);
    g_autoptr(GError) error = NULL;
    assert_true(sandbox_prove(strict, LIST(scratch_folder()), NULL));
    assert_false(sandbox_prove(strict, LIST("/usr/include/stdio.h"), &error));
    assert_int_equal(error_status(error), STATUS_FAULT);
    assert_contains(error->message, "/usr/include/stdio.h");
    assert_contains(error->message, "--trust");

    assert_true(sandbox_prove(sandbox, LIST("/usr/include/stdio.h"), NULL));
    assert_false(g_strv_contains(sandbox_protections(sandbox), "landlock"));
}

TEST(a_toolchain_elsewhere_gets_its_folders_but_no_secret) {
    need("landlock");
    const char *prefix = scratch_folder();
    const char *tool =
        write_file(prefix, "bin/tool",
                   format("#!/bin/sh\ncd %s; cat lib/file share/file include/file", prefix));
    write_file(prefix, "lib/file", "library\n");
    write_file(prefix, "share/file", "shared\n");
    const char *secret = write_file(prefix, "include/file", "secret\n");
    run_in(NULL, LIST("chmod", "-R", "a+rx", prefix));
    assert_true(sandbox_prove(sandbox, LIST(secret), NULL));
    assert_string_equal(run(LIST(tool), 60, 1024 * MB).output.data,
                        "library\ncat: share/file: Permission denied\n"
                        "cat: include/file: Permission denied\n");
}

TEST(owners_are_different_users) {
    need("user");
    long student = strtol(shell("id -u").output.data, NULL, 10);
    work_dir_free(work_dir);
    work_dir = work_dir_new(sandbox, OWNER_INSTRUCTOR, NULL);
    long instructor = strtol(shell("id -u").output.data, NULL, 10);
    assert_true(student > 0 && instructor > 0 && student != instructor);
}

TEST(a_server_has_its_channel_and_cannot_change_its_library) {
    need("landlock");
    int channel[2];
    assert_int_equal(socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, channel), 0);
    g_autoptr(WorkDir) library = work_dir_new(sandbox, OWNER_STUDENT, NULL);
    const char *script = "#!/bin/sh\necho hello >&3; echo >>$0";
    assert_true(work_dir_put(library, "server", bytes_of(script), NULL));
    g_autoptr(Process) process =
        start((Launch){.argv = LIST(format("%s/server", work_dir_path(library))),
                       .library = library,
                       .is_server = true,
                       .channel = channel[1]});
    assert_contains(process_finish(process, 60, 1024 * MB, arena).output.data, "Permission denied");
    char message[16] = "";
    assert_int_equal(recv(channel[0], message, sizeof message, MSG_DONTWAIT), 6);
    assert_string_equal(message, "hello\n");
    close(channel[0]);
    close(channel[1]);
}

static void wait_for(const char *path, bool wanted) {
    for (int i = 0; i < 6000 && exists(path) != wanted; i++) {
        g_usleep(10000);
    }
    assert_true(exists(path) == wanted);
}

TEST(usage_covers_orphans_threads_and_files) {
    build("void *work(void *first) {\n"
          "    pthread_join((pthread_t)first, 0);\n"
          "    memset(malloc(40 << 20), 1, 40 << 20);\n"
          "    while (clock() < CLOCKS_PER_SEC / 10) {}\n"
          "    mkdir(\"a\", 0300); ftruncate(creat(\"a/b\", 0), 5 << 20); creat(\"ready\", 0);\n"
          "    for (alarm(60);;) {}\n"
          "}\n"
          "int main(void) {\n"
          "    pthread_t thread;\n"
          "    if (fork()) { wait(0); sleep(60); }\n"
          "    if (fork()) { _exit(0); }\n"
          "    pthread_create(&thread, 0, work, (void *)pthread_self());\n"
          "    syscall(SYS_exit, 0);\n"
          "}\n",
          "-pthread");
    g_autoptr(Process) process = start((Launch){.argv = LIST("./program")});
    wait_for(format("%s/ready", work_dir_path(work_dir)), true);
    Usage usage = process_usage(process);
    assert_int_equal(usage.processes, 2);
    assert_int_equal(usage.threads, 2);
    assert_true(usage.is_runnable);
    assert_true(usage.cpu >= 0.05);
    assert_in_range(usage.memory, 40 * MB, 80 * MB);
    assert_in_range(usage.disk, 5 * MB, 6 * MB);
    process_finish(process, 0, 0, arena);
    assert_int_equal(process_usage(process).processes, 0);
}

TEST(a_child_that_holds_the_output_open_is_ended) {
    Facts facts = shell("sleep 60 & echo $!");
    assert_int_equal(facts.ending, END_EXITED);
    assert_false(exists(format("/proc/%ld", strtol(facts.output.data, NULL, 10))));
}

TEST(work_dir_files_are_never_links_or_pipes) {
    const char *outside = write_file(scratch_folder(), "outside", "untouched");
    shell(
        format("ln -s %s link; mkfifo pipe; mkdir folder; umask 777; echo kept >locked", outside));
    Bytes content;
    assert_true(work_dir_get(work_dir, "locked", arena, &content, NULL));
    assert_string_equal(content.data, "kept\n");
    for (const char **name = LIST("link", "pipe", "folder"); *name != NULL; name++) {
        g_autoptr(GError) error = NULL;
        assert_false(work_dir_get(work_dir, *name, arena, &content, &error));
        assert_contains(error->message, "not a regular file");
        put(*name, "new");
        assert_true(work_dir_get(work_dir, *name, arena, &content, NULL));
        assert_string_equal(content.data, "new");
    }
    assert_string_equal(read_text(outside), "untouched");
    for (const char **name = LIST("../x", "..", "."); *name != NULL; name++) {
        assert_false(work_dir_put(work_dir, *name, bytes_of(""), NULL));
        assert_false(work_dir_get(work_dir, *name, arena, &content, NULL));
    }
    assert_false(work_dir_get(work_dir, "missing", arena, &content, NULL));
}

TEST(any_tree_can_be_emptied) {
    const char *folder = scratch_folder();
    const char *outside = write_file(folder, "outside", "untouched");
    build(format("int main(void) {\n"
                 "    for (int i = 0; i < 2500; i++) {\n"
                 "        if (mkdir(\"deep\", 0300) || chdir(\"deep\")) { return 1; }\n"
                 "    }\n"
                 "    return mkdir(\"shut\", 0) || symlink(\"%s\", \"link\");\n"
                 "}\n",
                 folder),
          "-O0");
    g_autoptr(Process) process = start((Launch){.argv = LIST("./program")});
    assert_int_equal(process_finish(process, 60, 1024 * MB, arena).code, 0);
    assert_true(process_usage(process).disk > 1024 * MB);
    assert_true(work_dir_empty(work_dir, NULL));
    assert_string_equal(shell("ls -A").output.data, "");
    assert_true(exists(outside));
}

TEST(closing_removes_everything_but_not_in_a_worker) {
    g_autofree char *scratch = g_path_get_dirname(work_dir_path(work_dir));
    g_autoptr(Process) process = start((Launch){.argv = LIST("sleep", "60")});
    pid_t worker = fork();
    if (worker == 0) {
        process_free(process);
        close_all(NULL);
        _exit(0);
    }
    assert_int_equal(waitpid(worker, NULL, 0), worker);
    assert_true(exists(work_dir_path(work_dir)));
    assert_int_equal(process_usage(process).processes, 1);
    g_clear_pointer(&process, process_free);
    g_clear_pointer(&work_dir, work_dir_free);
    g_clear_pointer(&sandbox, sandbox_close);
    assert_false(exists(scratch));
}

/* Leaves a confined grandchild and a worker behind, which lives until `done` is closed. */
static _Noreturn void open_and_die(const char *folder, const int done[2]) {
    close(done[1]);
    open_all(NULL);
    start((Launch){.argv = LIST("sh", "-c", "sleep 60 & echo $! >new; mv new pid; wait")});
    wait_for(format("%s/pid", work_dir_path(work_dir)), true);
    write_file(folder, "pid", read_text(format("%s/pid", work_dir_path(work_dir))));
    write_file(folder, "scratch", g_path_get_dirname(work_dir_path(work_dir)));
    if (fork() == 0) {
        _exit((int)read(done[0], &(char){0}, 1));
    }
    raise(SIGKILL);
    _exit(1);
}

TEST(the_janitor_cleans_up_after_a_killed_process) {
    const char *folder = scratch_folder();
    int done[2];
    assert_int_equal(pipe2(done, O_CLOEXEC), 0);
    pid_t victim = fork();
    if (victim == 0) {
        open_and_die(folder, done);
    }
    assert_int_equal(waitpid(victim, NULL, 0), victim);
    wait_for(read_text(format("%s/scratch", folder)), false);
    /* This process has a sandbox open, so orphans become its children. */
    pid_t orphan = (pid_t)strtol(read_text(format("%s/pid", folder)), NULL, 10);
    int status = 0;
    assert_int_equal(waitpid(orphan, &status, WNOHANG), orphan);
    assert_int_equal(WTERMSIG(status), SIGKILL);
    close(done[0]);
    close(done[1]);
}

#define IN_A_SANDBOX(name) cmocka_unit_test_setup_teardown(name, open_all, close_all)

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_SANDBOX(reports_status_signal_and_merged_output),
        IN_A_SANDBOX(a_program_that_cannot_start_is_a_fault),
        IN_A_SANDBOX(inherits_nothing),
        IN_A_SANDBOX(each_limit_has_its_own_ending),
        IN_A_SANDBOX(a_sanitized_program_builds_and_runs),
        IN_A_SANDBOX(the_compiler_reads_only_its_work_dir),
        IN_A_SANDBOX(a_secret_among_system_files_is_refused),
        IN_A_SANDBOX(a_toolchain_elsewhere_gets_its_folders_but_no_secret),
        IN_A_SANDBOX(owners_are_different_users),
        IN_A_SANDBOX(a_server_has_its_channel_and_cannot_change_its_library),
        IN_A_SANDBOX(usage_covers_orphans_threads_and_files),
        IN_A_SANDBOX(a_child_that_holds_the_output_open_is_ended),
        IN_A_SANDBOX(work_dir_files_are_never_links_or_pipes),
        IN_A_SANDBOX(any_tree_can_be_emptied),
        IN_A_SANDBOX(closing_removes_everything_but_not_in_a_worker),
        IN_A_SANDBOX(the_janitor_cleans_up_after_a_killed_process),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
