#include "base/text.h"
#include "base/version.h"
#include "cli/cli.h"

#include <locale.h>
#include <malloc.h>
#include <stdio.h>

static const struct {
    const char *name;
    Command *run;
    const char *operands, *summary;
} COMMANDS[] = {
    {"grade", command_grade, "SPEC SUBMISSION", "Grade one submission"},
    {"class", command_class, "SPEC PATH --out DIR", "Grade a class from a folder or download"},
    {"report", command_report, "DIR... --out DIR", "Rebuild or merge reports, fill a gradebook"},
    {"review", command_review, "DIR", "Read, comment on and mark a class by hand"},
    {"similar", command_similar, "SPEC PATH --out DIR", "Find likely copies in a class"},
    {"check", command_check, "SPEC", "Prove an assignment before release"},
    {"handout", command_handout, "SPEC --out DIR", "Write what students get"},
    {"package", command_package, "PLATFORM SPEC --out PATH", "Write what a platform needs"},
    {"init", command_init, "DIR", "Start a small working assignment"},
    {"doctor", command_doctor, "", "Say which protections and tools work here"},
};

static void print_help(FILE *stream) {
    fputs("cgrade grades C assignments against the cases in a YAML spec.\n\n", stream);
    for (size_t i = 0; i < G_N_ELEMENTS(COMMANDS); i++) {
        fprintf(stream, "  cgrade %-8s%-26s%s\n", COMMANDS[i].name, COMMANDS[i].operands,
                COMMANDS[i].summary);
    }
    fputs("\n'cgrade COMMAND --help' lists a command's options; 'cgrade --version' the version.\n"
          "Exit status: 0 graded, 1 under --fail-under or a failed check, 2 wrong usage or a bad\n"
          "spec, 3 a grader fault.\n",
          stream);
}

static ExitStatus run_command(int argc, char **argv) {
    const char *names[G_N_ELEMENTS(COMMANDS) + 1] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(COMMANDS); i++) {
        names[i] = COMMANDS[i].name;
        if (strcmp(argv[0], names[i]) == 0) {
            return COMMANDS[i].run(argc, argv);
        }
    }
    const char *nearest = text_nearest(argv[0], names);
    g_autoptr(GError) error =
        g_error_new(CGRADE_ERROR, STATUS_USAGE, "unknown command '%s'; try 'cgrade %s'", argv[0],
                    nearest != NULL ? nearest : "--help");
    return cli_fail(error);
}

int main(int argc, char **argv) {
    /* All text is UTF-8, whatever the user's locale. */
    setlocale(LC_CTYPE, "C.UTF-8");
    /* Each sweep's replies take a large block. Reusing it is quicker than mapping it anew. */
    mallopt(M_MMAP_THRESHOLD, 4 << 20);
    mallopt(M_TRIM_THRESHOLD, 8 << 20);
    if (argc < 2) {
        print_help(stderr);
        return STATUS_USAGE;
    }
    if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0) {
        print_help(stdout);
        return STATUS_OK;
    }
    if (strcmp(argv[1], "--version") == 0) {
        puts("cgrade " CGRADE_VERSION);
        return STATUS_OK;
    }
    return (int)run_command(argc - 1, argv + 1);
}
