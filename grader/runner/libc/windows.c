/* Functions of Windows' C libraries whose meaning is certain. The runner is not instrumented, so
 * they touch the caller's memory only through functions that AddressSanitizer checks. */
#include "runner/libc/wrap.h"
#include "runner/reads.h"

#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <string.h>

enum { MAX_TARGETS = 16 };

static char *convert_each(char *text, int (*convert)(int)) {
    for (size_t i = strlen(text); i-- > 0;) {
        text[i] = (char)convert((unsigned char)text[i]);
    }
    return text;
}

/* Only base 10 has a minus sign. The others show the bits of a 32-bit number. */
static char *write_number(long number, char *text, int base) {
    char digits[66] = {0};
    char *at = digits + sizeof digits - 1;
    unsigned long rest = base != 10   ? (uint32_t)number
                         : number < 0 ? -(unsigned long)number
                                      : (unsigned long)number;
    while (base >= 2 && base <= 36 && (rest > 0 || *at == '\0')) {
        *--at = "0123456789abcdefghijklmnopqrstuvwxyz"[rest % (unsigned)base];
        rest /= (unsigned)base;
    }
    if (base == 10 && number < 0) {
        *--at = '-';
    }
    return memcpy(text, at, strlen(at) + 1);
}

/* scanf_s() takes a size after the address for %c, %s and %[. This keeps only the addresses. */
static void take_targets(const char *format, va_list arguments, void *targets[MAX_TARGETS]) {
    for (size_t count = 0; count < MAX_TARGETS && (format = strchr(format, '%')) != NULL;) {
        bool is_stored = format[1] != '*' && format[1] != '%';
        format += 1 + strspn(format + 1, "*0123456789hlLjzt");
        if (is_stored && *format != '\0') {
            targets[count++] = va_arg(arguments, void *);
            if (strchr("cs[", *format) != NULL) {
                (void)va_arg(arguments, unsigned);
            }
        }
        if (*format == '[') {
            format += format[1] == '^' ? 2 : 1;
            format = strchrnul(format + (*format != '\0'), ']');
        }
        format += *format != '\0';
    }
}

/* A newer C library's header would rename these to functions that an older one lacks. */
int scan_file(FILE *file, const char *format, ...) __asm__("__isoc99_fscanf");
int scan_text(const char *text, const char *format, ...) __asm__("__isoc99_sscanf");

#define RETURN_SCAN(scan, source)                                                                  \
    void *t[MAX_TARGETS] = {0};                                                                    \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    take_targets(format, arguments, t);                                                            \
    va_end(arguments);                                                                             \
    return scan(source, format, t[0], t[1], t[2], t[3], t[4], t[5], t[6], t[7], t[8], t[9], t[10], \
                t[11], t[12], t[13], t[14], t[15])

static int copy_within(char *text, size_t room, size_t start, const char *source, size_t most) {
    size_t size = strnlen(source, most);
    bool fits = start + size < room;
    if (fits) {
        memcpy(text + start, source, size);
    }
    if (room > 0) {
        text[fits ? start + size : 0] = '\0';
    }
    return fits ? 0 : ERANGE;
}

// NOLINTBEGIN(bugprone-reserved-identifier)
/* What is typed is never part of the output, so echoing makes no difference. */
WRAP(int, getch, (void)) {
    reads_note(stdin);
    return getchar();
}
WRAP_ALSO(_getch, getch);
WRAP_ALSO(getche, getch);
WRAP_ALSO(_getche, getch);

WRAP(int, putch, (int character)) {
    return putchar(character);
}
WRAP_ALSO(_putch, putch);

WRAP(int, clrscr, (void)) {
    return 1;
}
WRAP_ALSO(SetConsoleCP, clrscr);
WRAP_ALSO(SetConsoleOutputCP, clrscr);

WRAP(char *, strrev, (char *text)) {
    for (size_t left = 0, right = strlen(text); left + 1 < right; left++, right--) {
        char kept = text[left];
        text[left] = text[right - 1];
        text[right - 1] = kept;
    }
    return text;
}
WRAP_ALSO(_strrev, strrev);

WRAP(char *, strupr, (char *text)) {
    return convert_each(text, toupper);
}
WRAP_ALSO(_strupr, strupr);

WRAP(char *, strlwr, (char *text)) {
    return convert_each(text, tolower);
}
WRAP_ALSO(_strlwr, strlwr);

WRAP(int, stricmp, (const char *left, const char *right)) {
    return strcasecmp(left, right);
}
WRAP_ALSO(_stricmp, stricmp);
WRAP_ALSO(strcmpi, stricmp);
WRAP_ALSO(_strcmpi, stricmp);

WRAP(int, strnicmp, (const char *left, const char *right, unsigned most)) {
    return strncasecmp(left, right, most);
}
WRAP_ALSO(_strnicmp, strnicmp);

WRAP(char *, itoa, (int number, char *text, int base)) {
    return write_number(number, text, base);
}
WRAP_ALSO(_itoa, itoa);

WRAP(char *, ltoa, (long number, char *text, int base)) {
    return write_number(number, text, base);
}
WRAP_ALSO(_ltoa, ltoa);

WRAP(int, scanf_s, (const char *format, ...)) {
    reads_note(stdin);
    RETURN_SCAN(scan_file, stdin);
}

WRAP(int, fscanf_s, (FILE * file, const char *format, ...)) {
    reads_note(file);
    RETURN_SCAN(scan_file, file);
}

WRAP(int, sscanf_s, (const char *text, const char *format, ...)) {
    RETURN_SCAN(scan_text, text);
}

WRAP(int, printf_s, (const char *format, ...)) {
    va_list arguments;
    va_start(arguments, format);
    int count = vprintf(format, arguments);
    va_end(arguments);
    return count;
}

WRAP(int, fprintf_s, (FILE * file, const char *format, ...)) {
    va_list arguments;
    va_start(arguments, format);
    int count = vfprintf(file, format, arguments);
    va_end(arguments);
    return count;
}

/* Sizes are `unsigned` here, since a call with no prototype may pass an int. */
WRAP(int, sprintf_s, (char *text, unsigned room, const char *format, ...)) {
    va_list arguments;
    va_start(arguments, format);
    int count = vsnprintf(text, room, format, arguments);
    va_end(arguments);
    return count;
}

WRAP(char *, gets_s, (char *text, unsigned room)) {
    reads_note(stdin);
    if (fgets(text, (int)room, stdin) == NULL) {
        return NULL;
    }
    char *end = strchrnul(text, '\n');
    int next = *end == '\0' ? getchar() : '\n';
    *end = '\0';
    if (next != '\n') {
        ungetc(next, stdin);
    }
    return text;
}

WRAP(int, strcpy_s, (char *text, unsigned room, const char *source)) {
    return copy_within(text, room, 0, source, SIZE_MAX / 2);
}

WRAP(int, strncpy_s, (char *text, unsigned room, const char *source, unsigned most)) {
    return copy_within(text, room, 0, source, most);
}

WRAP(int, strcat_s, (char *text, unsigned room, const char *source)) {
    return copy_within(text, room, strlen(text), source, SIZE_MAX / 2);
}

WRAP(char *, strtok_s, (char *text, const char *separators, char **rest)) {
    return strtok_r(text, separators, rest);
}
// NOLINTEND(bugprone-reserved-identifier)
