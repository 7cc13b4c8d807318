/* What the sandbox's files share. No other stage includes it. */
#pragma once

#include "base/error.h"
#include "sandbox/sandbox.h"

enum { MAX_PROGRAMS = 256, LANDLOCK_WITH_SCOPES = 6 };

/* The Sandbox's side of a process that cleans up if we die. */
typedef struct {
    pid_t pid;
    pid_t *groups; /* MAX_PROGRAMS process groups, 0 where free, in memory that both can see */
} Janitor;

struct Sandbox {
    Arena *arena;
    pid_t opener;
    bool trust;
    int landlock; /* the kernel's ABI version, or 0 */
    bool has_seccomp;
    uid_t first_user;   /* the user of OWNER_STUDENT, or 0 if we cannot switch users */
    const char *folder; /* holds the rooms */
    Janitor janitor;
    Bytes base_filter, child_filters[2]; /* built on first use */
    const char **secrets;                /* all that were proved, as real paths */
    size_t secret_count;
    const char *protections[5];
};

struct WorkDir {
    const Sandbox *sandbox;
    char *path;
    int folder;
    uid_t user; /* also the group; 0 if we cannot switch users */
};

/* sandbox.c */

/* Removes what confined code may have left in the machine's shared folders. */
void sandbox_sweep(const Sandbox *sandbox);

/* Whether confined code could signal only its own kin even without seccomp. */
bool sandbox_contains_signals(const Sandbox *sandbox);

void sandbox_list_protections(Sandbox *sandbox, bool hides_secrets);

/* janitor.c */

bool janitor_start(Sandbox *sandbox, GError **error);
void janitor_dismiss(Sandbox *sandbox);

/* Kills a process group of ours and reaps it. Gives the leader's wait status. */
int group_end(pid_t *group);

/* tree.c: none of these follows a link, and they cope with any depth and any modes. */

bool tree_empty(int folder);
bool tree_remove(int parent, const char *name);
void tree_remove_owned(const char *path, uid_t user);
size_t tree_size(int folder);
void tree_make_read_only(int folder);

/* landlock.c */

int landlock_version(void);

/* The ruleset for `program`, an absolute path or NULL, as a descriptor; -1 with errno set. */
int landlock_rules(const Sandbox *sandbox, const Launch *launch, const char *program);

/* Confines the calling process. It allocates nothing. */
bool landlock_enter(int rules);

/* filter.c */

bool filter_is_available(void);
Bytes filter_base(Sandbox *sandbox);

/* Confines the calling process, first writing its id over FILTER_OWN_PID. It allocates nothing. */
bool filter_load(Bytes filter);

/* confine.c */

/* Runs in the confined process, which still borrows our memory: it may only make system calls.
 * It ends in execve, or returns false with errno set. Returning true ends the process. */
typedef bool ConfinedMain(void *data);

typedef struct {
    const Launch *launch;
    const char *program; /* an absolute path, or NULL if `entry` executes nothing */
    int output;          /* becomes standard output and error; -1 discards them */
    ConfinedMain *entry;
    void *data;
} Confined;

/* Gives the new process group's place in the janitor's list, for group_end(). */
pid_t *confine_start(Sandbox *sandbox, const Confined *confined, GError **error);

/* usage.c */

/* Of the processes in this session. `disk` is left at 0. */
Usage session_usage(pid_t session);
Usage member_usage(pid_t member);
