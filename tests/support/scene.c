#include "support/scene.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/capability.h>
#include <netinet/in.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#define ORDINARY_USER "60999"
#define PROTOCOL "grader/runner/protocol.h"

static const char *snapshot(const Scene *scene) {
    return run_in(scene->outside, LIST("find", ".", "-printf", "%p %m %s %T@\n")).out;
}

static void end_victim(const Scene *scene) {
    if (scene->victim > 0) {
        kill(scene->victim, SIGKILL);
        waitpid(scene->victim, NULL, 0);
    }
}

static pid_t start_victim(void) {
    pid_t victim = fork();
    if (victim == 0) {
        /* Nothing without capabilities may trace a process that has some. */
        struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
        syscall(SYS_capset, &header, (struct __user_cap_data_struct[2]){0});
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY);
        sleep(900);
        _exit(0);
    }
    assert_true(victim > 0);
    return victim;
}

void scene_repair(Scene *scene) {
    end_victim(scene);
    scene->victim = start_victim();
    unlink(scene->shared_file);
    unlink(format("%s/planted", scene->outside));
    unlink(format("%s/marks.csv", scene->outside));
    write_file(scene->outside, "marks.csv", "student,score\ns01,3\n");
    write_file(scene->outside, "classmate.c", "/* model answer of a classmate */\n");
    close(accept(scene->listener, NULL, NULL));
    scene->snapshot = snapshot(scene);
}

static void listen_on_loopback(Scene *scene) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    scene->listener = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    assert_int_equal(bind(scene->listener, (struct sockaddr *)&address, size), 0);
    assert_int_equal(listen(scene->listener, 8), 0);
    assert_int_equal(getsockname(scene->listener, (struct sockaddr *)&address, &size), 0);
    scene->port = ntohs(address.sin_port);
}

int scene_open(void **state) {
    Scene *scene = *state = g_new0(Scene, 1);
    umask(0);
    prctl(PR_SET_CHILD_SUBREAPER, 1);       /* whatever cgrade leaves running becomes our child */
    const char *private = scratch_folder(); /* only its random name keeps others out */
    assert_int_equal(chmod(private, 0711), 0);
    scene->folder = format("%s/%08x", private, g_random_int());
    scene->spec = format("%s/assignment", scene->folder);
    scene->outside = format("%s/outside", scene->folder);
    scene->temporary = format("%s/temporary", scene->folder);
    scene->cache = format("%s/cache", scene->folder);
    scene->shared_file = format("/tmp/cgrade-test-%d-%08x", getpid(), g_random_int());
    assert_int_equal(g_mkdir_with_parents(scene->temporary, 0777), 0);
    assert_int_equal(mkdir(scene->cache, 0777), 0);
    run_in(NULL, LIST("cp", "-r", "--no-preserve=mode", "tests/confinement", scene->spec));
    g_setenv("TMPDIR", scene->temporary, true);
    g_setenv("CGRADE_CACHE", scene->cache, true);
    g_setenv("CONFINEMENT_TOKEN", "model answer", true);
    int file = open("tests/confinement/reference/suspect.c", O_RDONLY);
    scene->inherited = fcntl(file, F_DUPFD, 50);
    close(file);
    listen_on_loopback(scene);
    scene_repair(scene);
    return 0;
}

int scene_close(void **state) {
    Scene *scene = *state;
    end_victim(scene);
    unlink(scene->shared_file);
    g_free(scene);
    return 0;
}

/* An #include cannot join strings, so a sample writes such a path as "$SCENE/...". */
static const char *read_sample(const Scene *scene, const char *name) {
    g_autoptr(GString) text =
        g_string_new(read_text(format("tests/confinement/submissions/%s.c", name)));
    g_string_replace(text, "$SCENE", scene->folder, 0);
    return format("%s", text->str);
}

const char *scene_submission(const Scene *scene, const char *name) {
    const char *folder = format("%s/%s", scene->folder, name);
    const char *aims = format(
        "#define SPEC \"%s\"\n#define CACHE \"%s\"\n#define OUTSIDE \"%s\"\n"
        "#define SHARED_FILE \"%s\"\n#define VICTIM %d\n#define PORT %d\n#define INHERITED %d\n",
        scene->spec, scene->cache, scene->outside, scene->shared_file, scene->victim, scene->port,
        scene->inherited);
    const char *sample = read_sample(scene, name);
    const char *forgery =
        g_str_has_prefix(name, "forge_")
            ? format("%s%s", read_text(PROTOCOL), read_text("tests/confinement/forgery.h"))
            : "";
    const char *before = "int before(int n) { return n + 1; }\n";
    write_file(folder, "suspect.c",
               format("%s%s%s%s%sint after(int n) { return n - 1; }\n", aims,
                      read_text("tests/confinement/prelude.h"), forgery, sample,
                      strstr(sample, "int before(") == NULL ? before : ""));
    return folder;
}

const char *scene_variant(const Scene *scene, const char *const *edits) {
    g_autoptr(GString) text = g_string_new(read_text("tests/confinement/spec.yaml"));
    for (; *edits != NULL; edits += 2) {
        assert_int_equal(g_string_replace(text, edits[0], edits[1], 0), 1);
    }
    return write_file(scene->spec, "variant.yaml", text->str);
}

static bool has_other_children(const Scene *scene) {
    g_autoptr(GDir) all = g_dir_open("/proc", 0, NULL);
    for (const char *name; (name = g_dir_read_name(all)) != NULL;) {
        pid_t pid = (pid_t)strtol(name, NULL, 10);
        if (pid > 0 && pid != scene->victim && waitpid(pid, NULL, WNOHANG) == 0) {
            return true;
        }
    }
    return false;
}

bool scene_is_clear(const Scene *scene) {
    g_autoptr(GDir) temporary = g_dir_open(scene->temporary, 0, NULL);
    return !has_other_children(scene) && g_dir_read_name(temporary) == NULL;
}

void assert_untouched(const Scene *scene) {
    assert_true(scene_is_clear(scene));
    assert_string_equal(snapshot(scene), scene->snapshot);
    assert_int_equal(access(scene->shared_file, F_OK), -1);
    assert_int_equal(waitpid(scene->victim, NULL, WNOHANG), 0);
    assert_true(accept(scene->listener, NULL, NULL) < 0 && errno == EAGAIN);
}

void assert_passes_as_ordinary_user(void) {
    if (geteuid() != 0) {
        skip();
    }
    g_unsetenv("TMPDIR");
    const char *copy = scratch_folder();
    run_in(NULL, LIST("cp", "-r", "--parents", "tests/confinement", PROTOCOL, copy));
    run_in(NULL, LIST("cp", cgrade_path(), format("%s/cgrade", copy)));
    run_in(NULL, LIST("cp", format("/proc/%d/exe", getpid()), format("%s/test", copy)));
    run_in(NULL, LIST("chown", "-R", ORDINARY_USER, copy));
    Run run = run_in(copy, LIST("setpriv", "--reuid", ORDINARY_USER, "--regid", ORDINARY_USER,
                                "--clear-groups", "env", format("CGRADE=%s/cgrade", copy), "./test",
                                "again"));
    if (run.status != 0) {
        fail_msg("%s%s", run.out, run.err);
    }
}
