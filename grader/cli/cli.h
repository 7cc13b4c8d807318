/* The commands, and what they share. */
#pragma once

#include "base/error.h"
#include "prepare/prepare.h"

/* `argv` starts with the command's own name. */
typedef ExitStatus Command(int argc, char **argv);

Command command_grade, command_class, command_report, command_review, command_similar,
    command_check, command_handout, command_package, command_init, command_doctor;

typedef struct {
    const char *operands; /* "SPEC SUBMISSION" */
    const char *summary;
    int least, most; /* how many operands it takes */
    const GOptionEntry *options;
} Syntax;

/* Takes the options out of `argv`, leaving the command's name and its operands. For --help it
 * prints the help and exits. */
bool cli_parse(const Syntax *syntax, int *argc, char ***argv, GError **error);

#define CLI_TRUST_OPTION(flag)                                                                     \
    { "trust", 0, 0, G_OPTION_ARG_NONE, flag, "Run the code even if it cannot be confined", NULL }

/* It is a usage error if -j gave a number of workers that is out of range. */
bool cli_check_jobs(int jobs, GError **error);

/* Takes the slashes off the end of a folder's name, which may be NULL. "/" stays as it is. */
void cli_trim_slashes(char *folder);

/* Opens the spec and prepares it, then proves that confined code can read none of it. */
Prepared *cli_prepare(const char *spec, Sandbox *sandbox, GError **error);

/* Prints the error on stderr and gives its exit status. */
ExitStatus cli_fail(const GError *error);
