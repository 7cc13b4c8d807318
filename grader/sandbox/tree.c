/* Confined code chose what these folders hold, so it may have planted links, removed permissions or
 * nested folders thousands deep. Every step is therefore relative to an open descriptor, refuses to
 * follow a link, and restores the permissions that it needs. */
#include "sandbox/tree.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DIR, closedir)

enum { ENTRY_SIZE = 4096, MEASURED_DEPTH = 64 };

/* The size reported for a tree that is too deep to measure. It is above any limit, and adding to it
 * cannot overflow. */
static const size_t TOO_LARGE = SIZE_MAX / 4;

static void unlock(int parent, const char *name) {
    fchmodat(parent, name, 0700, AT_SYMLINK_NOFOLLOW);
}

static DIR *open_folder(int parent, const char *name) {
    const int flags = O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC;
    if (faccessat(parent, name, R_OK | W_OK | X_OK, 0) != 0 && errno == EACCES) {
        unlock(parent, name);
    }
    int folder = openat(parent, name, flags);
    return folder >= 0 ? fdopendir(folder) : NULL;
}

static const char *next_name(DIR *folder) {
    for (struct dirent *entry; folder != NULL && (entry = readdir(folder)) != NULL;) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            return entry->d_name;
        }
    }
    return NULL;
}

/* Removes anything except a folder that still has entries. */
static bool remove_leaf(int parent, const char *name) {
    return unlinkat(parent, name, 0) == 0 || unlinkat(parent, name, AT_REMOVEDIR) == 0 ||
           errno == ENOENT;
}

static bool move_to_top(int top, int parent, const char *name) {
    char fresh[32];
    snprintf(fresh, sizeof fresh, "%08x%08x", g_random_int(), g_random_int());
    unlock(parent, name);
    return renameat(parent, name, top, fresh) == 0;
}

/* Removes a folder in `top`, moving its subfolders up into `top` for the caller to remove next.
 * This needs no recursion, so a deep tree exhausts neither the stack nor the descriptors. */
static bool remove_by_flattening(int top, const char *name) {
    g_autoptr(DIR) folder = open_folder(top, name);
    for (const char *entry; (entry = next_name(folder)) != NULL;) {
        if (!remove_leaf(dirfd(folder), entry) && !move_to_top(top, dirfd(folder), entry)) {
            return false;
        }
    }
    return remove_leaf(top, name);
}

bool tree_empty(int folder) {
    g_autoptr(DIR) top = open_folder(folder, ".");
    for (bool again = top != NULL; again;) {
        again = false;
        rewinddir(top);
        for (const char *name; (name = next_name(top)) != NULL;) {
            if (!remove_leaf(folder, name)) {
                if (!remove_by_flattening(folder, name)) {
                    return false;
                }
                again = true;
            }
        }
    }
    return top != NULL;
}

bool tree_remove(int parent, const char *name) {
    if (remove_leaf(parent, name)) {
        return true;
    }
    g_autoptr(DIR) folder = open_folder(parent, name);
    return folder != NULL && tree_empty(dirfd(folder)) && remove_leaf(parent, name);
}

void tree_remove_owned(const char *path, uid_t user) {
    g_autoptr(DIR) folder = opendir(path);
    for (const char *name; (name = next_name(folder)) != NULL;) {
        struct stat status;
        if (fstatat(dirfd(folder), name, &status, AT_SYMLINK_NOFOLLOW) == 0 &&
            status.st_uid == user) {
            tree_remove(dirfd(folder), name);
        }
    }
}

static size_t measure(int parent, const char *name, int depth) {
    if (depth > MEASURED_DEPTH) {
        return TOO_LARGE;
    }
    size_t total = 0;
    g_autoptr(DIR) folder = open_folder(parent, name);
    for (const char *entry; total < TOO_LARGE && (entry = next_name(folder)) != NULL;) {
        struct stat status;
        if (fstatat(dirfd(folder), entry, &status, AT_SYMLINK_NOFOLLOW) == 0) {
            total += S_ISDIR(status.st_mode) ? ENTRY_SIZE + measure(dirfd(folder), entry, depth + 1)
                                             : (size_t)MAX(status.st_size, ENTRY_SIZE);
        }
    }
    return MIN(total, TOO_LARGE);
}

size_t tree_size(int folder) {
    return measure(folder, ".", 0);
}

void tree_make_read_only(int folder) {
    g_autoptr(DIR) listing = open_folder(folder, ".");
    for (const char *name; (name = next_name(listing)) != NULL;) {
        fchmodat(folder, name, 0500, AT_SYMLINK_NOFOLLOW);
    }
    fchmod(folder, 0500);
}
