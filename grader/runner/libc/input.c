/* Every way to read standard input, so that a prompt can be known by the read that follows it. The
 * stream itself cannot tell, since a read from its buffer or after its end leaves no trace. */
#include "runner/libc/wrap.h"
#include "runner/reads.h"

#include <stdarg.h>
#include <unistd.h>

/* The headers rename vfscanf for the standard in force, so each version is named here. C23's is
 * only in newer libraries. gets is asked for by a name that draws no warning from the linker. */
int scan_as_c89(FILE *file, const char *format, va_list arguments) __asm__("vfscanf");
int scan_as_c99(FILE *file, const char *format, va_list arguments) __asm__("__isoc99_vfscanf");
int scan_as_c23(FILE *file, const char *format, va_list arguments) __asm__("__isoc23_vfscanf")
    __attribute__((weak));
char *unbounded_gets(char *text) __asm__("_IO_gets");

#define RETURN_SCANNED(scan, file)                                                                 \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    reads_note(file);                                                                              \
    int count = scan(file, format, arguments);                                                     \
    va_end(arguments);                                                                             \
    return count

#define WRAP_SCANS(prefix, scan)                                                                   \
    WRAP(int, prefix##scanf, (const char *format, ...)) {                                          \
        RETURN_SCANNED(scan, stdin);                                                               \
    }                                                                                              \
    WRAP(int, prefix##fscanf, (FILE * file, const char *format, ...)) {                            \
        RETURN_SCANNED(scan, file);                                                                \
    }

// NOLINTBEGIN(bugprone-reserved-identifier)
WRAP_SCANS(, scan_as_c89)
WRAP_SCANS(__isoc99_, scan_as_c99)
WRAP_SCANS(__isoc23_, scan_as_c23)

WRAP(int, getchar, (void)) {
    reads_note(stdin);
    return getc(stdin);
}

WRAP(int, getc, (FILE * file)) {
    reads_note(file);
    return getc(file);
}
WRAP_ALSO(fgetc, getc);

WRAP(char *, fgets, (char *text, int room, FILE *file)) {
    reads_note(file);
    return fgets(text, room, file);
}

WRAP(char *, gets, (char *text)) {
    reads_note(stdin);
    return unbounded_gets(text);
}

WRAP(size_t, fread, (void *items, size_t size, size_t count, FILE *file)) {
    reads_note(file);
    return fread(items, size, count, file);
}

WRAP(ssize_t, read, (int file, void *bytes, size_t size)) {
    if (file == STDIN_FILENO) {
        reads_note(stdin);
    }
    return read(file, bytes, size);
}
// NOLINTEND(bugprone-reserved-identifier)
