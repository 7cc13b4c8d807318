/* Rooms: the private folders in which confined programs work. */
#include "sandbox/internal.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

static bool hand_over(const Room *room, int file) {
    return fchmod(file, 0700) == 0 &&
           (room->user == 0 || fchown(file, room->user, room->user) == 0);
}

Room *room_new(Sandbox *sandbox, Owner owner, GError **error) {
    g_autoptr(Room) room = g_new(Room, 1);
    *room = (Room){.sandbox = sandbox,
                   .path = g_strconcat(sandbox->folder, "/XXXXXX", NULL),
                   .folder = -1,
                   .user = sandbox->first_user != 0 ? sandbox->first_user + owner : 0};
    if (mkdtemp(room->path) != NULL) {
        room->folder = open(room->path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    }
    if (room->folder < 0 || !hand_over(room, room->folder)) {
        (void)fail_fault(error, "cannot make a folder in %s: %s", sandbox->folder,
                         g_strerror(errno));
        return NULL;
    }
    return g_steal_pointer(&room);
}

void room_free(Room *room) {
    if (room == NULL) {
        return;
    }
    if (room->folder >= 0) {
        if (room->sandbox->opener == getpid()) {
            tree_remove(AT_FDCWD, room->path);
            sandbox_sweep(room->sandbox);
        }
        close(room->folder);
    }
    g_free(room->path);
    g_free(room);
}

const char *room_path(const Room *room) {
    return room->path;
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

bool room_put(Room *room, const char *name, Bytes content, GError **error) {
    int file = is_plain_name(name) && tree_remove(room->folder, name)
                   ? openat(room->folder, name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0700)
                   : -1;
    bool done = (file >= 0 && write_all(file, content) && hand_over(room, file)) ||
                fail_fault(error, "cannot write %s/%s: %s", room->path, name, g_strerror(errno));
    if (file >= 0) {
        close(file);
    }
    return done;
}

static int open_to_read(const Room *room, const char *name) {
    const int flags = O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC;
    int file = openat(room->folder, name, flags);
    if (file < 0 && errno == EACCES &&
        fchmodat(room->folder, name, 0700, AT_SYMLINK_NOFOLLOW) == 0) {
        file = openat(room->folder, name, flags);
    }
    return file;
}

/* The size is bounded by the file size limit of whatever wrote it. */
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

bool room_get(Room *room, const char *name, Arena *arena, Bytes *content, GError **error) {
    int file = is_plain_name(name) ? open_to_read(room, name) : -1;
    bool done =
        (file >= 0 && read_regular(file, arena, content)) ||
        fail_fault(error, "cannot read %s/%s: %s", room->path, name,
                   errno == EINVAL || errno == ELOOP ? "not a regular file" : g_strerror(errno));
    if (file >= 0) {
        close(file);
    }
    return done;
}

/* The folder's own times are reset too, since they tell of the job before. */
bool room_empty(Room *room, GError **error) {
    sandbox_sweep(room->sandbox);
    return (tree_empty(room->folder) && futimens(room->folder, NULL) == 0) ||
           fail_fault(error, "cannot empty %s: %s", room->path, g_strerror(errno));
}

bool room_has_space(const Room *room, size_t size) {
    struct statvfs disk;
    return statvfs(room->path, &disk) == 0 && disk.f_bavail * disk.f_frsize >= size &&
           (disk.f_files == 0 || disk.f_favail >= 16);
}
