#include "runner/streams.h"

#include "runner/fault.h"
#include "runner/reads.h"
#include "runner/scratch.h"
#include "value/type.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdio_ext.h>
#include <sys/stat.h>
#include <unistd.h>
#include <wchar.h>

/* What the files that a call writes may take of its reply. */
enum { FILES_ROOM = 56 << 20 };

enum { MAX_READS = 50000, SURE_READS = 1000 };

typedef struct {
    int file; /* our own descriptor, in case student code closes the standard one */
    off_t seen;
    bool is_used;
    size_t calls;
} Stream;

static Stream outputs[2];
static int input_file;
static bool has_input;
static size_t input_given;  /* to stdio, by read_marked_line() */
static Cursor wanted_files; /* `at` is NULL if there are none */

/* How much had been printed at the call's first read, and at each later one that followed more. */
static struct {
    bool are_wanted;
    size_t seen, count;
    off_t offsets[MAX_READS];
} reads;

/* Asking the kernel at each getchar() of a long input would use up the student's time. So stdio is
 * told its offset, which it changes or forgets whenever it writes. That misses other ways of
 * printing, and so the first reads always ask. */
static bool may_have_printed_since(off_t offset) {
    return reads.seen++ < SURE_READS || __fpending(stdout) > 0 || stdout->_offset != offset;
}

void reads_note(const FILE *stream) {
    size_t count = reads.count;
    off_t before = count > 0 ? reads.offsets[count - 1] : -1;
    if (!reads.are_wanted || stream != stdin || count == MAX_READS ||
        !may_have_printed_since(before)) {
        return;
    }
    int saved = errno;
    fflush(stdout);
    off_t printed = lseek(outputs[0].file, 0, SEEK_END);
    if (reads.seen >= SURE_READS) {
        stdout->_offset = printed;
    }
    if (printed > before) {
        reads.offsets[count] = printed;
        reads.count = count + 1;
    }
    errno = saved;
}

void streams_want(uint64_t wanted) {
    reads.are_wanted = (wanted & WANTS_READS) != 0;
    reads.seen = reads.count = 0;
}

/* Hands over one line at a time, and notes how much had been printed by then. */
static ssize_t read_marked_line(void *unused, char *buffer, size_t room) {
    (void)unused;
    ssize_t size = read(input_file, buffer, room);
    const char *feed = size > 0 ? memchr(buffer, '\n', (size_t)size) : NULL;
    if (feed != NULL && job.state->input_mark_count < MAX_INPUT_MARKS) {
        lseek(input_file, feed + 1 - buffer - size, SEEK_CUR);
        size = feed + 1 - buffer;
    }
    fflush(stdout);
    input_given += size > 0 ? (size_t)size : 0;
    if (size > 0 && job.state->input_mark_count < MAX_INPUT_MARKS) {
        job.state->input_marks[job.state->input_mark_count++] =
            (uint64_t)lseek(outputs[0].file, 0, SEEK_END);
    }
    return size;
}

size_t streams_input_used(void) {
    size_t waiting = (size_t)(stdin->_IO_read_end - stdin->_IO_read_ptr);
    return waiting < input_given ? input_given - waiting : 0;
}

void streams_prepare(void) {
    static char buffer[BUFSIZ];
    setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
}

void streams_open(const int files[JOB_FILES]) {
    for (int i = 0; i < 3; i++) {
        if (dup2(files[JOB_STDIN + i], i) != i) {
            _exit(1);
        }
    }
    input_file = files[JOB_STDIN];
    outputs[0].file = files[JOB_STDOUT];
    outputs[1].file = files[JOB_STDERR];
    if (job.settings->marks_input) {
        stdin = fopencookie(NULL, "r", (cookie_io_functions_t){.read = read_marked_line});
    }
}

static void replace_content(int file, Bytes content) {
    if (ftruncate(file, 0) != 0 ||
        pwrite(file, content.data, content.size, 0) != (ssize_t)content.size) {
        _exit(1);
    }
    lseek(file, 0, SEEK_SET);
}

void streams_begin_case(void) {
    for (Stream *stream = outputs; stream < outputs + 2; stream++) {
        if (stream->seen > 0) {
            replace_content(stream->file, bytes_of(""));
            stream->seen = 0;
        }
    }
}

static const char *take_name(Cursor *request) {
    Bytes name = take_string(request);
    char *path = memcpy(scratch_alloc(name.size + 1), name.data, name.size);
    path[name.size] = '\0';
    return path;
}

/* A file that an earlier case of the sweep left must not count for this one. */
static void remove_wanted_files(Cursor names) {
    for (uint64_t left = take_head(&names).number; left > 0; left--) {
        unlink(take_name(&names));
    }
}

static void take_files(Cursor *request) {
    Cursor files = *request;
    skip_value(request);
    wanted_files = *request;
    skip_value(request);
    if (job.state->call == 0) {
        remove_wanted_files(wanted_files);
    }
    for (uint64_t left = take_head(&files).number; left > 0; left -= 2) {
        int file = open(take_name(&files), O_WRONLY | O_CREAT, 0600);
        replace_content(file, take_string(&files));
        close(file);
    }
}

void streams_begin_call(Cursor *request) {
    Bytes input = bytes_of("");
    wanted_files.at = NULL;
    if (take_head(request).kind == VALUE_LIST) {
        input = take_string(request);
        take_files(request);
    }
    if (has_input || input.size > 0) {
        __fpurge(stdin);
        clearerr(stdin);
        replace_content(input_file, input);
    }
    has_input = input.size > 0;
}

static void put_file_part(int file, off_t start, off_t end) {
    size_t size = end > start ? (size_t)(end - start) : 0;
    if (pread(file, put_string(size), size, start) < 0) {
        _exit(1);
    }
}

static void put_pieces(const Stream *stream, off_t end) {
    off_t start = stream->seen;
    size_t count = reads.count;
    put_head(VALUE_LIST, count + 1);
    for (size_t i = 0; i < count; i++) {
        put_file_part(stream->file, start, reads.offsets[i]);
        start = reads.offsets[i];
    }
    put_file_part(stream->file, start, end);
}

static void put_wanted_files(void) {
    off_t total = 0;
    fflush(NULL);
    uint64_t count = take_head(&wanted_files).number;
    put_head(VALUE_LIST, count);
    for (; count > 0; count--) {
        int file = open(take_name(&wanted_files), O_RDONLY | O_NONBLOCK);
        struct stat status;
        if (fstat(file, &status) == 0 && S_ISREG(status.st_mode)) {
            total += status.st_size;
            if (total > FILES_ROOM) {
                fault_raise(FAULT_OUTPUT);
            }
            put_file_part(file, 0, status.st_size);
        } else {
            put_head(VALUE_NULL, 0);
        }
        close(file);
    }
}

void streams_note_write(void) {
    outputs[0].is_used = outputs[1].is_used = true;
}

/* Asking costs a system call, which would be most of a silent call in a sweep. A stream has an
 * orientation once stdio has used it; other ways of printing are noticed within a few calls. */
static off_t printed_size(Stream *stream, FILE *stdio, bool is_wanted) {
    enum { CALLS_BETWEEN_LOOKS = 64 };
    stream->is_used = stream->is_used || is_wanted || fwide(stdio, 0) != 0;
    if (!stream->is_used && stream->calls++ % CALLS_BETWEEN_LOOKS != 0) {
        return 0;
    }
    fflush(stdio);
    off_t size = lseek(stream->file, 0, SEEK_END);
    stream->is_used |= size > 0;
    return size;
}

void streams_end_call(uint64_t wanted) {
    for (int i = 0; i < 2; i++) {
        bool is_wanted = (wanted >> (PART_STDOUT + i) & 1) != 0;
        off_t end = printed_size(&outputs[i], i == 0 ? stdout : stderr, is_wanted);
        if (end > (off_t)job.settings->output_limit) {
            fault_raise(FAULT_OUTPUT);
        }
        if (is_wanted && i == 0 && reads.are_wanted) {
            put_pieces(&outputs[i], end);
        } else if (is_wanted) {
            put_file_part(outputs[i].file, outputs[i].seen, end);
        } else {
            put_head(VALUE_UNSET, 0);
        }
        outputs[i].seen = end;
    }
    if (wanted_files.at != NULL && (wanted >> PART_FILES & 1) != 0) {
        put_wanted_files();
    } else {
        put_head(VALUE_UNSET, 0);
    }
}
