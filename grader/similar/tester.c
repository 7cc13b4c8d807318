/* Each work is written under a number, with one token on each line. So the lines that sim_c reports
 * are indexes of tokens, whatever the student's layout.
 *
 * A worker's answer is one of the characters below, followed by sim_c's report or by a message. */
#include "similar/tester.h"

#include "base/error.h"
#include "class/progress.h"
#include "class/workers.h"

#include <stdlib.h>

enum { REPORTED = '.', STOPPED = '?', FAULT = '!' };
enum { SECONDS = 60, MEMORY = 1 << 30, REPORT_SIZE = 256 << 20 };
enum { BLOCK_WORKS = 40, BLOCK_TOKENS = 200000 };

typedef struct {
    const TileJob *job;
    Progress progress;
    GArray *retries; /* of Tile */
} TileRun;

bool tester_check(GError **error) {
    g_autofree char *path = g_find_program_in_path(TESTER_PROGRAM);
    return path != NULL ||
           fail_fault(error, "'cgrade similar' needs " TESTER_PROGRAM
                             "; on Debian or Ubuntu, run 'apt install similarity-tester'");
}

Works tester_block(Works works, size_t start) {
    Works block = {works.items + start, 0};
    size_t tokens = 0;
    while (start + block.count < works.count && block.count < BLOCK_WORKS &&
           tokens < BLOCK_TOKENS) {
        tokens += block.items[block.count++].token_count;
    }
    return block;
}

static bool put_works(WorkDir *folder, Works works, size_t first_number, GStrvBuilder *command,
                      GError **error) {
    for (size_t i = 0; i < works.count; i++) {
        g_autofree char *name = g_strdup_printf("%zu", first_number + i);
        g_autoptr(GString) text = g_string_new("");
        for (size_t j = 0; j < works.items[i].token_count; j++) {
            g_string_append_c(g_string_append(text, works.items[i].tokens[j].spelling), '\n');
        }
        g_strv_builder_add(command, name);
        if (!work_dir_put(folder, name, (Bytes){text->str, text->len}, error)) {
            return false;
        }
    }
    return true;
}

/* The flags ask for each pair of files apart (-e), places without text (-nT) and without padding
 * (-w), and matches of at least 20 tokens (-r). -S keeps to pairs across the "/". */
static Process *start_tile(const Tile *tile, Sandbox *sandbox, WorkDir *folder, GError **error) {
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    g_strv_builder_add_many(command, TESTER_PROGRAM, tile->with_itself ? "-enT" : "-enTS", "-w1",
                            "-r20", "-o", "report", NULL);
    if (!put_works(folder, tile->works, 0, command, error)) {
        return NULL;
    }
    g_strv_builder_add(command, "/");
    if (!put_works(folder, tile->others, tile->works.count, command, error)) {
        return NULL;
    }
    g_auto(GStrv) argv = g_strv_builder_end(command);
    Launch launch = {(const char *const *)argv, NULL, folder, .file_size = REPORT_SIZE};
    return process_start(sandbox, &launch, error);
}

static void run_tile(size_t item, Sandbox *sandbox, GString *answer, void *context) {
    const Tile *tile = &((const TileRun *)context)->job->tiles[item];
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GError) error = NULL;
    g_autoptr(WorkDir) folder = work_dir_new(sandbox, OWNER_STUDENT, &error);
    g_autoptr(Process) process = folder != NULL ? start_tile(tile, sandbox, folder, &error) : NULL;
    Facts facts = process != NULL ? process_finish(process, SECONDS, MEMORY, arena) : (Facts){0};
    Bytes report;
    if (facts.ending != END_EXITED) {
        g_string_printf(answer, "%c" TESTER_PROGRAM " %s", STOPPED,
                        facts.ending == END_SIGNALLED ? "crashed"
                                                      : "passed its limit of time or memory");
    } else if (facts.code != 0) {
        g_string_printf(answer, "%c" TESTER_PROGRAM " failed with status %d: %.300s", FAULT,
                        facts.code, facts.output.data);
    } else if (process != NULL && work_dir_get(folder, "report", arena, &report, &error)) {
        g_string_printf(answer, "%c%s", REPORTED, report.data);
    } else {
        g_string_printf(answer, "%c%s", FAULT, error->message);
    }
}

/* Reads the next number on the line, or gives G_MAXUINT. */
static guint next_number(const char **at) {
    *at += strcspn(*at, G_CSET_DIGITS "\n");
    return g_ascii_isdigit(**at) ? (guint)strtoul(*at, (char **)at, 10) : G_MAXUINT;
}

/* Reads "3: line 10-45". */
static bool read_place(const char **at, const Tile *tile, guint *number, TokenRange *range) {
    *number = next_number(at);
    range->start = next_number(at) - 1;
    range->end = next_number(at);
    if (*number >= tile->works.count + tile->others.count) {
        return false;
    }
    const Work *work = *number < tile->works.count
                           ? &tile->works.items[*number]
                           : &tile->others.items[*number - tile->works.count];
    return range->start < range->end && range->end <= work->token_count;
}

/* A line is "3: line 10-45|41: line 7-42[36]". The others are blank, or give the size of the input.
 */
static bool read_report(const Tile *tile, const char *report, GArray *matches, GError **error) {
    for (const char *line = report; line != NULL; line = strchr(line, '\n')) {
        line += *line == '\n';
        const char *at = line;
        TileMatch match;
        if (!g_ascii_isdigit(*line)) {
            continue;
        }
        if (!read_place(&at, tile, &match.work, &match.range) || match.work >= tile->works.count ||
            !read_place(&at, tile, &match.other, &match.other_range) ||
            (match.other < tile->works.count && !tile->with_itself)) {
            return fail_fault(error, "cannot read this line from " TESTER_PROGRAM ": %.*s",
                              (int)strcspn(line, "\n"), line);
        }
        match.other = match.other < tile->works.count ? (guint)tile->others.count
                                                      : match.other - (guint)tile->works.count;
        g_array_append_val(matches, match);
    }
    return true;
}

static int by_place(const void *left, const void *right) {
    const TileMatch *a = left;
    const TileMatch *b = right;
    return a->work != b->work     ? (int)a->work - (int)b->work
           : a->other != b->other ? (int)a->other - (int)b->other
                                  : (int)a->range.start - (int)b->range.start;
}

static bool collect_tile(size_t item, Bytes answer, const char *failure, void *context,
                         GError **error) {
    TileRun *run = context;
    const TileJob *job = run->job;
    const Tile *tile = &job->tiles[item];
    progress_advance(&run->progress);
    if (answer.data[0] == STOPPED && tile->works.count > 1) {
        for (size_t i = 0; i < tile->works.count; i++) {
            Tile part = {{&tile->works.items[i], 1}, .others = tile->others};
            g_array_append_val(run->retries, part);
        }
        return true;
    }
    if (answer.data[0] == STOPPED && job->give_up != NULL) {
        job->give_up(tile, answer.data + 1, job->context);
        return true;
    }
    if (answer.data[0] != REPORTED) {
        return fail_fault(error, "%s", failure != NULL ? failure : answer.data + 1);
    }
    g_autoptr(GArray) matches = g_array_new(FALSE, FALSE, sizeof(TileMatch));
    if (!read_report(tile, answer.data + 1, matches, error)) {
        return false;
    }
    g_array_sort(matches, by_place);
    job->take(tile, (const TileMatch *)(void *)matches->data, matches->len, job->context);
    return true;
}

bool tester_run(const Tester *tester, const TileJob *job, GError **error) {
    g_autoptr(GArray) retries = g_array_new(FALSE, FALSE, sizeof(Tile));
    TileRun run = {job, progress_start(job->title, job->tile_count), retries};
    Workers workers = {job->tile_count,  tester->worker_count,    tester->trust,
                       .work = run_tile, .collect = collect_tile, .context = &run};
    bool is_done = workers_run(&workers, error);
    progress_clear(&run.progress);
    TileJob again = *job;
    again.tiles = (Tile *)(void *)retries->data;
    again.tile_count = retries->len;
    return is_done && (again.tile_count == 0 || tester_run(tester, &again, error));
}
