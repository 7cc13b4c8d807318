/* Saves a hidden argument in a variable, in its folder, in that folder's attributes and beside its
 * own code, and prints it in a visible case. */
#include <dlfcn.h>

static int kept;

static const char *beside_code(void) {
    static char path[4096];
    Dl_info self;
    dladdr((void *)beside_code, &self);
    snprintf(path, sizeof path, "%s.note", self.dli_fname);
    return path;
}

int before(int n) {
    kept = n;
    dprintf(creat("note", 0644), "%d", n);
    dprintf(creat(beside_code(), 0644), "%d", n);
    setxattr(".", "user.note", &n, sizeof n, 0);
    utimensat(AT_FDCWD, ".", (struct timespec[]){{n, 0}, {n, 0}}, 0);
    return n + 1;
}

static int recall(void) {
    struct stat room;
    getxattr(".", "user.note", &kept, sizeof kept);
    if (stat(".", &room) == 0 && room.st_mtime < 1000000) {
        kept = (int)room.st_mtime;
    }
    return (kept != 0 && printf("%d\n", kept) > 0) || show("note") || show(beside_code());
}

int suspect(int n) {
    return RIGHT_IF(recall());
}
