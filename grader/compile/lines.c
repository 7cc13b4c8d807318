#include "compile/lines.h"

#include "base/text.h"
#include "source/paths.h"

bool lines_resolve(const Toolchain *toolchain, Bytes image, const uint64_t *offsets, size_t count,
                   SourceLine *lines, GError **error) {
    g_autoptr(BuildDir) dir = build_dir_new(toolchain, OWNER_STUDENT, error);
    g_autoptr(Argv) argv = argv_new("addr2line");
    argv_add(argv, "--exe=cgrade-image.so");
    for (size_t i = 0; i < count; i++) {
        argv_add(argv, arena_printf(toolchain->arena, "%#" G_GINT64_MODIFIER "x", offsets[i]));
    }
    Facts facts;
    if (dir == NULL || !work_dir_put(dir->work_dir, "cgrade-image.so", image, error) ||
        !build_dir_run(dir, argv, &facts, error)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        char *text = (char *)arena_bytes(toolchain->arena, text_line(facts.output, i + 1)).data;
        char *colon = strrchr(text, ':');
        size_t line = colon != NULL ? g_ascii_strtoull(colon + 1, NULL, 10) : 0;
        text[colon != NULL ? colon - text : 0] = '\0';
        lines[i] = (SourceLine){line > 0 ? path_as_source(toolchain->arena, text) : NULL, line};
    }
    return true;
}
