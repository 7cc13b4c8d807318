#include "fix/suggestions.h"

#include "base/text.h"
#include "compile/compiler.h"
#include "compile/folders.h"
#include "edit/edit.h"
#include "source/paths.h"

enum { MOST_SUGGESTIONS = 3 };

/* A function that is misspelt draws only a warning, and then does not link. */
static const char FIRST_SUGGESTION[] =
    "(?m)^.*(?:error:|did you mean).*\\n(?:.*note:.*\\n)*?"
    "fix-it:\"([^\"]*)\":\\{(\\d+):(\\d+)-\\2:(\\d+)\\}:\"((?:[^\"\\\\\\n]|\\\\[\"\\\\])*)\"$";

static size_t number_in(const GMatchInfo *match, int group) {
    g_autofree char *text = g_match_info_fetch(match, group);
    return g_ascii_strtoull(text, NULL, 10);
}

static bool read_suggestion(Arena *arena, Bytes output, const Files *sources, Edit *edit) {
    g_autoptr(GRegex) regex = g_regex_new(FIRST_SUGGESTION, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex, output.data, 0, &match)) {
        return false;
    }
    g_autofree char *name = g_match_info_fetch(match, 1);
    g_autofree char *text = g_match_info_fetch(match, 5);
    const File *file = files_find(sources, path_as_source(arena, name));
    Bytes line = file != NULL ? text_line(file->content, number_in(match, 2)) : bytes_of("");
    size_t start = number_in(match, 3) - 1;
    size_t end = number_in(match, 4) - 1;
    if (line.size == 0 || start > end || end > line.size) {
        return false;
    }
    *edit = (Edit){file,
                   {line.data + start, end - start},
                   .replacement = arena_own(arena, g_strcompress(text), g_free)};
    return true;
}

static bool check_syntax(const FixTask *task, const Files *sources, Facts *facts) {
    Toolchain toolchain = task_toolchain(task, task->arena);
    g_autoptr(BuildDir) dir = build_dir_new(&toolchain, OWNER_STUDENT, NULL);
    g_autoptr(Argv) argv = compiler_argv(&toolchain);
    argv_add(argv, "-fsyntax-only", "-fdiagnostics-parseable-fixits");
    folders_search_solution(argv, &toolchain, sources);
    for (const File *file = sources->items; file < sources->items + sources->count; file++) {
        argv_add(argv, is_compiled_alone(toolchain.assignment, sources, file) ? file->name : NULL);
    }
    task->effort->builds++;
    return dir != NULL && build_dir_put(dir, sources, NULL) &&
           build_dir_run(dir, argv, facts, NULL);
}

bool suggestions_follow(const FixTask *task, Files *sources) {
    Facts facts;
    for (int followed = 0; check_syntax(task, sources, &facts); followed++) {
        Edit edit;
        if (followed == MOST_SUGGESTIONS || (followed > 0 && facts_succeeded(&facts)) ||
            !read_suggestion(task->arena, facts.output, sources, &edit)) {
            return followed > 0 && facts_succeeded(&facts);
        }
        *sources = edit_sources(task->arena, sources, &edit);
    }
    return false;
}
