/* Marks, in the listings of a student's page, the lines that ran for one failing case at a time.
 *
 * The page has no script. A line that ran for run 3 has the class "r3", and the style sheet marks
 * that class while the anchor "run-3" is the page's target. */
#pragma once

#include "render/page.h"
#include "render/repeats.h"

/* Bounds the size of the page. A later failure only links to its function. */
enum { MOST_RUNS = 20 };

typedef struct {
    GroupRef at;
    Location start; /* where its link leads: the function, or else the first line that ran */
} CaseRun;

/* It points into the page's result. */
typedef struct {
    CaseRun items[MOST_RUNS];
    size_t count;
} CaseRuns;

/* The first failures that tell which lines ran. */
CaseRuns runs_find(const Page *page);

/* The rules that choose which run is marked. In the page's arena. */
const char *runs_style(const Page *page, const CaseRuns *runs);

/* Links a failing group to its function and its lines, as far as those are known. */
void runs_put_link(const Page *page, const CaseRuns *runs, const GroupResult *group);

/* Says which case's lines are marked. */
void runs_put_legend(const Page *page, const CaseRuns *runs);

/* Writes the targets of the links that lead to this line. */
void runs_put_anchors(const Page *page, const CaseRuns *runs, const char *file, size_t line);

/* A bit for each run. */
typedef uint32_t RunSet;

/* The runs in which each line of the source ran, by line number. In the page's arena. */
const RunSet *runs_by_line(const Page *page, const CaseRuns *runs, const Source *source);

/* Appends each run's class, after a space. */
void runs_add_classes(GString *classes, RunSet set);
