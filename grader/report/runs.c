#include "report/runs.h"

#include "render/phrases.h"

static void add_run(const Page *page, CaseRuns *runs, GroupRef at) {
    const Failure *failure = at.group->failure;
    if (failure == NULL || failure->lines_run_count == 0 || runs->count == MOST_RUNS) {
        return;
    }
    Location first = {.file = failure->lines_run->file, .line = failure->lines_run->first};
    Location start = failure->function.file != NULL ? failure->function : first;
    if (page_source_of(page, &start) >= 0) {
        runs->items[runs->count++] = (CaseRun){at, start};
    }
}

CaseRuns runs_find(const Page *page) {
    CaseRuns runs = {.count = 0};
    for (size_t s = 0; s < page->result->step_count; s++) {
        const StepResult *step = &page->result->steps[s];
        for (size_t g = 0; g < step->group_count; g++) {
            add_run(page, &runs, (GroupRef){step, &step->groups[g]});
        }
    }
    return runs;
}

/* The first run is marked until a link leads into a listing: a line that another failure links to
 * must not be seen among the first one's marks. */
const char *runs_style(const Page *page, const CaseRuns *runs) {
    GString *css = g_string_new("main:not(:has(.listing :target)) .r0");
    for (size_t i = 0; i < runs->count; i++) {
        g_string_append_printf(css, ",\nmain:has(#run-%zu:target) .r%zu", i, i);
    }
    g_string_append(css, " { --ran: block; --ran-tint: var(--accent-tint); }\n");
    return arena_take(page->arena, css).data;
}

void runs_put_link(const Page *page, const CaseRuns *runs, const GroupResult *group) {
    for (size_t i = 0; i < runs->count; i++) {
        if (runs->items[i].at.group == group) {
            page_put(page,
                     "<p class=\"place\" id=\"case-%zu\">See <a href=\"#run-%zu\">%s</a>, with the "
                     "lines that ran.</p>\n",
                     i, i, phrase_place(page->arena, &runs->items[i].start));
            return;
        }
    }
    const Location *function = &group->failure->function;
    int source = page_source_of(page, function);
    if (source >= 0) {
        page_put(page, "<p class=\"place\">See <a href=\"#line-%d-%zu\">%s</a>.</p>\n", source,
                 function->line, phrase_place(page->arena, function));
    }
}

void runs_put_legend(const Page *page, const CaseRuns *runs) {
    for (size_t i = 0; i < runs->count; i++) {
        GroupRef at = runs->items[i].at;
        page_put(page,
                 "<p class=\"legend r%zu\">▸ marks the lines that ran for the failing case of "
                 "<a href=\"#case-%zu\">%s: %s</a></p>\n",
                 i, i, at.step->title, at.group->name);
    }
}

void runs_put_anchors(const Page *page, const CaseRuns *runs, const char *file, size_t line) {
    for (size_t i = 0; i < runs->count; i++) {
        const Location *start = &runs->items[i].start;
        if (start->line == line && strcmp(start->file, file) == 0) {
            page_put(page, "<div id=\"run-%zu\"></div>\n", i);
        }
    }
}

const RunSet *runs_by_line(const Page *page, const CaseRuns *runs, const Source *source) {
    size_t lines = 1;
    for (const char *at = source->text; *at != '\0'; at++) {
        lines += *at == '\n' ? 1 : 0;
    }
    RunSet *sets = ARENA_NEW(page->arena, RunSet, lines + 1);
    for (size_t i = 0; i < runs->count; i++) {
        const Failure *failure = runs->items[i].at.group->failure;
        for (const LineRange *range = failure->lines_run;
             range < failure->lines_run + failure->lines_run_count; range++) {
            size_t last = strcmp(range->file, source->name) == 0 ? MIN(range->last, lines) : 0;
            for (size_t line = range->first; line <= last; line++) {
                sets[line] |= 1U << i;
            }
        }
    }
    return sets;
}

void runs_add_classes(GString *classes, RunSet set) {
    for (unsigned i = 0; i < MOST_RUNS; i++) {
        if ((set >> i & 1) != 0) {
            g_string_append_printf(classes, " r%u", i);
        }
    }
}
