#include "runner/statements.h"

#include "runner/fault.h"
#include "runner/reads.h"
#include "runner/streams.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdio_ext.h>
#include <string.h>
#include <unistd.h>

static Moment printing; /* the latest statement that may print */
static bool may_have_printed;

static Trail *the_trail(void) {
    return (Trail *)((char *)job.state + TRAIL_START);
}

void statements_catch_up(void) {
    static size_t pending;
    Trail *trail = the_trail();
    if (!job.settings->is_inspected) {
        return;
    }
    trail->input_used = (uint32_t)streams_input_used();
    if (trail->print_count >= MAX_PRINTS || (!may_have_printed && pending == __fpending(stdout))) {
        return;
    }
    may_have_printed = false;
    pending = __fpending(stdout);
    uint32_t end = (uint32_t)((size_t)lseek(STDOUT_FILENO, 0, SEEK_END) + pending);
    if (end > (trail->print_count > 0 ? trail->prints[trail->print_count - 1].end : 0)) {
        trail->prints[trail->print_count++] = (Print){printing, end};
    }
}

/* The conversions that store something. */
static uint32_t count_items(const char *format) {
    uint32_t count = 0;
    while ((format = strchr(format, '%')) != NULL && format[1] != '\0') {
        size_t modifiers = strspn(++format, "0123456789hlLjztm");
        count += *format != '*' && format[modifiers] != '%' && format[modifiers] != 'n';
        format += *format == '%';
    }
    return count;
}

static void keep_first(Scan *kept, const Scan *scan) {
    *kept = kept->moment.run == 0 ? *scan : *kept;
}

static int scan(unsigned statement, FILE *file, const char *format, va_list arguments) {
    static unsigned previous = MAX_STATEMENTS;
    Trail *trail = the_trail();
    reads_note(file);
    bool is_new_character = file == stdin && strncmp(format, "%c", 2) == 0 &&
                            previous != MAX_STATEMENTS && previous != statement;
    int next = is_new_character ? ungetc(getc(file), file) : EOF;
    int result = vfscanf(file, format, arguments);
    Scan done = {{statement, trail->runs[statement]},
                 result > 0 ? (uint32_t)result : 0,
                 count_items(format),
                 (uint32_t)streams_input_used()};
    if (file == stdin && done.matched < done.wanted) {
        keep_first(feof(file) ? &trail->ended : &trail->refused, &done);
    } else if (next == '\n' || next == ' ') {
        keep_first(&trail->took_blank, &done);
    }
    previous = file == stdin ? statement : previous;
    return result;
}

// NOLINTBEGIN(bugprone-reserved-identifier): source/assets/prelude.h calls them by name
EXPORT int __cgrade_ran(unsigned statement, int may_print);
EXPORT int __cgrade_scanf(unsigned statement, const char *format, ...);
EXPORT int __cgrade_fscanf(unsigned statement, void *file, const char *format, ...);

int __cgrade_ran(unsigned statement, int may_print) {
    Trail *trail = the_trail();
    statements_catch_up();
    statement %= MAX_STATEMENTS;
    Moment now = {statement, ++trail->runs[statement]};
    trail->runs_past_input[statement] += feof_unlocked(stdin) != 0;
    trail->latest[statement] = ++trail->steps;
    printing = may_print ? now : printing;
    may_have_printed = may_print != 0;
    const JobSettings *settings = job.settings;
    if (trail->steps == settings->most_steps ||
        (statement == settings->pause_at.statement && now.run == settings->pause_at.run)) {
        fault_raise(FAULT_PAUSED);
    }
    return 0;
}

int __cgrade_scanf(unsigned statement, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int result = scan(statement % MAX_STATEMENTS, stdin, format, arguments);
    va_end(arguments);
    return result;
}

int __cgrade_fscanf(unsigned statement, void *file, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int result = scan(statement % MAX_STATEMENTS, file, format, arguments);
    va_end(arguments);
    return result;
}
// NOLINTEND(bugprone-reserved-identifier)
