#include "sandbox/work_dir.h"

#include "base/error.h"
#include "sandbox/scratch.h"
#include "sandbox/state.h"
#include "sandbox/tree.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

static bool give_to_owner(const WorkDir *work_dir, int file) {
    return fchmod(file, 0700) == 0 &&
           (work_dir->user == 0 || fchown(file, work_dir->user, work_dir->user) == 0);
}

WorkDir *work_dir_new(Sandbox *sandbox, Owner owner, GError **error) {
    g_autoptr(WorkDir) work_dir = g_new(WorkDir, 1);
    *work_dir = (WorkDir){.sandbox = sandbox,
                          .path = g_strconcat(sandbox->folder, "/XXXXXX", NULL),
                          .folder = -1,
                          .user = scratch_user(sandbox, owner)};
    if (mkdtemp(work_dir->path) != NULL) {
        work_dir->folder = open(work_dir->path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    }
    if (work_dir->folder < 0 || !give_to_owner(work_dir, work_dir->folder)) {
        (void)fail_fault(error, "cannot make a folder in %s: %s", sandbox->folder,
                         g_strerror(errno));
        return NULL;
    }
    return g_steal_pointer(&work_dir);
}

void work_dir_free(WorkDir *work_dir) {
    if (work_dir == NULL) {
        return;
    }
    if (work_dir->folder >= 0) {
        if (work_dir->sandbox->opener == getpid()) {
            tree_remove(AT_FDCWD, work_dir->path);
            scratch_clean_shared_folders(work_dir->sandbox);
        }
        close(work_dir->folder);
    }
    g_free(work_dir->path);
    g_free(work_dir);
}

const char *work_dir_path(const WorkDir *work_dir) {
    return work_dir->path;
}

static bool is_plain_name(const char *name) {
    errno = EINVAL;
    return strchr(name, '/') == NULL && strcmp(name, ".") != 0 && strcmp(name, "..") != 0;
}

static bool write_all(int file, Bytes content) {
    for (size_t done = 0; done < content.size;) {
        ssize_t count = write(file, content.data + done, content.size - done);
        if (count < 0) {
            return false;
        }
        done += (size_t)count;
    }
    return true;
}

/* Makes the folders that `name` starts with, and follows no link. */
static int create_in(const WorkDir *work_dir, int folder, const char *name) {
    g_autofree char *first = g_strndup(name, strcspn(name, "/"));
    if (!is_plain_name(first)) {
        return -1;
    }
    if (name[strlen(first)] == '\0') {
        return tree_remove(folder, name)
                   ? openat(folder, name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0700)
                   : -1;
    }
    int inner = mkdirat(folder, first, 0700) == 0 || errno == EEXIST
                    ? openat(folder, first, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC)
                    : -1;
    if (inner < 0) {
        return -1;
    }
    int file =
        give_to_owner(work_dir, inner) ? create_in(work_dir, inner, name + strlen(first) + 1) : -1;
    close(inner);
    return file;
}

bool work_dir_put(WorkDir *work_dir, const char *name, Bytes content, GError **error) {
    int file = create_in(work_dir, work_dir->folder, name);
    bool done =
        (file >= 0 && write_all(file, content) && give_to_owner(work_dir, file)) ||
        fail_fault(error, "cannot write %s/%s: %s", work_dir->path, name, g_strerror(errno));
    if (file >= 0) {
        close(file);
    }
    return done;
}

static int open_to_read(const WorkDir *work_dir, const char *name) {
    const int flags = O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC;
    int file = openat(work_dir->folder, name, flags);
    if (file < 0 && errno == EACCES &&
        fchmodat(work_dir->folder, name, 0700, AT_SYMLINK_NOFOLLOW) == 0) {
        file = openat(work_dir->folder, name, flags);
    }
    return file;
}

/* No size limit is needed here, because the program that wrote the file had one. */
static bool read_regular(int file, Arena *arena, Bytes *content) {
    struct stat status;
    errno = EINVAL;
    if (fstat(file, &status) != 0 || !S_ISREG(status.st_mode)) {
        return false;
    }
    size_t size = (size_t)status.st_size;
    char *data = ARENA_NEW(arena, char, size + 1);
    size_t done = 0;
    ssize_t count = 0;
    while (done < size && (count = read(file, data + done, size - done)) > 0) {
        done += (size_t)count;
    }
    *content = (Bytes){data, done};
    return count >= 0;
}

bool work_dir_get(WorkDir *work_dir, const char *name, Arena *arena, Bytes *content,
                  GError **error) {
    int file = is_plain_name(name) ? open_to_read(work_dir, name) : -1;
    bool done =
        (file >= 0 && read_regular(file, arena, content)) ||
        fail_fault(error, "cannot read %s/%s: %s", work_dir->path, name,
                   errno == EINVAL || errno == ELOOP ? "not a regular file" : g_strerror(errno));
    if (file >= 0) {
        close(file);
    }
    return done;
}

/* The folder's timestamps are reset too, so that the next program learns nothing from them. */
bool work_dir_empty(WorkDir *work_dir, GError **error) {
    scratch_clean_shared_folders(work_dir->sandbox);
    return (tree_empty(work_dir->folder) && futimens(work_dir->folder, NULL) == 0) ||
           fail_fault(error, "cannot empty %s: %s", work_dir->path, g_strerror(errno));
}

bool work_dir_has_space(const WorkDir *work_dir, size_t size) {
    struct statvfs disk;
    return statvfs(work_dir->path, &disk) == 0 && disk.f_bavail * disk.f_frsize >= size &&
           (disk.f_files == 0 || disk.f_favail >= 16);
}
