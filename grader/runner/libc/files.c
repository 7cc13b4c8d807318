/* Open files are recorded like blocks, so that one that is never closed is a leak. The sandbox
 * closes /tmp, so temporary files go in the working folder instead. */
#include "runner/heap.h"
#include "runner/libc/wrap.h"
#include "runner/streams.h"

#include <errno.h>
#include <limits.h>
#include <locale.h>
#include <stdlib.h>
#include <unistd.h>

static const char TEMPORARY[] = "/tmp/";
enum { TEMPORARY_SIZE = sizeof TEMPORARY - 1 };

static bool is_temporary(const char *path) {
    return path != NULL && strncmp(path, TEMPORARY, TEMPORARY_SIZE) == 0 &&
           strchr(path + TEMPORARY_SIZE, '/') == NULL;
}

/* Where a file really is. The prefix keeps /tmp/NAME apart from NAME. */
static const char *real_path(const char *path, char room[PATH_MAX]) {
    if (!is_temporary(path)) {
        return path;
    }
    snprintf(room, PATH_MAX, ".tmp-%s", path + TEMPORARY_SIZE);
    return room;
}
#define REAL_PATH(path) real_path(path, (char[PATH_MAX]){0})

/* The template is changed to a path of the same length, which any function can then use. */
static char *moved_template(char *template) {
    return is_temporary(template) ? memcpy(template, ".////", TEMPORARY_SIZE) : template;
}

static FILE *opened(FILE *file, const char *path, uintptr_t site) {
    int cause = errno;
    if (file != NULL) {
        heap_add((Block){.address = (char *)file, .size = 1, .site = site - 1, .is_file = true});
    } else if (cause == EACCES || cause == EMFILE) {
        refuse(cause == EACCES ? REFUSED_PATH : REFUSED_FILES, path, site);
    }
    errno = cause;
    return file;
}

/* The standard streams are files here. Opened afresh, one would be emptied or read twice. */
static int standard_stream(const char *path) {
    static const char *const names[] = {"/dev/stdin", "/dev/stdout", "/dev/stderr"};
    for (int i = 0; path != NULL && i < 3; i++) {
        if (strcmp(path, names[i]) == 0) {
            return i;
        }
    }
    return -1;
}

static FILE *open_file(const char *path, const char *mode, uintptr_t site) {
    int stream = standard_stream(path);
    if (stream < 0) {
        return opened(fopen(REAL_PATH(path), mode), path, site);
    }
    fflush(stdout);
    streams_note_write();
    return fdopen(dup(stream), mode);
}

// NOLINTBEGIN(bugprone-reserved-identifier)
WRAP(FILE *, fopen, (const char *path, const char *mode)) {
    return open_file(path, mode, CALLER);
}
WRAP_ALSO(fopen64, fopen);

/* Windows' own. */
WRAP(int, fopen_s, (FILE * *file, const char *path, const char *mode)) {
    return (*file = open_file(path, mode, CALLER)) != NULL ? 0 : errno;
}

WRAP(FILE *, freopen, (const char *path, const char *mode, FILE *file)) {
    if (standard_stream(path) >= 0 && standard_stream(path) == fileno(file)) {
        return file;
    }
    return freopen(REAL_PATH(path), mode, file) != NULL ? file : opened(NULL, path, CALLER);
}

WRAP(int, fclose, (FILE * file)) {
    heap_remove(file, 0);
    return fclose(file);
}

WRAP(int, remove, (const char *path)) {
    return remove(REAL_PATH(path));
}

WRAP(int, unlink, (const char *path)) {
    return unlink(REAL_PATH(path));
}

WRAP(int, rename, (const char *from, const char *to)) {
    return rename(REAL_PATH(from), REAL_PATH(to));
}

WRAP(FILE *, tmpfile, (void)) {
    char name[] = ".tmp-XXXXXX";
    int file = mkstemp(name);
    unlink(name);
    return opened(file >= 0 ? fdopen(file, "w+") : NULL, name, CALLER);
}

WRAP(char *, tmpnam, (char *name)) {
    static char own[L_tmpnam];
    static unsigned count;
    name = name != NULL ? name : own;
    snprintf(name, L_tmpnam, "./.tmp%u", ++count);
    return name;
}

WRAP(int, mkstemp, (char *template)) {
    return mkstemp(moved_template(template));
}

WRAP(char *, mkdtemp, (char *template)) {
    return mkdtemp(moved_template(template));
}

/* stdout is buffered for speed, but must read as it would on a terminal. */
WRAP(ssize_t, write, (int file, const void *bytes, size_t size)) {
    fflush(stdout);
    streams_note_write();
    return write(file, bytes, size);
}

/* Few servers have en_US.UTF-8, and code that asks for it wants the UTF-8. */
WRAP(char *, setlocale, (int category, const char *name)) {
    char *chosen = setlocale(category, name);
    bool wants_utf8 = name != NULL && strcasestr(name, ".utf") != NULL;
    return chosen == NULL && wants_utf8 ? setlocale(category, "C.UTF-8") : chosen;
}
// NOLINTEND(bugprone-reserved-identifier)
