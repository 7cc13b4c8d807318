#include "relink/suite_shim.h"

#include "base/assets.h"
#include "base/text.h"
#include "compile/compiler.h"
#include "compile/joined.h"

/* The tests run so deep in their folder that no path leads out of it. */
static void enter_folders(const Files *data, GString *table) {
    guint deepest = 0;
    for (size_t i = 0; i < data->count; i++) {
        g_auto(GStrv) parts = g_strsplit(data->items[i].name, "../", -1);
        deepest = MAX(deepest, g_strv_length(parts) - 1);
    }
    for (guint i = 0; i < deepest; i++) {
        g_string_append(table, "{\"cgrade-run\", .is_entered = true},\n");
    }
}

/* Also adds the files that the assembler is to read. A copy shares its original's bytes. */
static Bytes source_with_data(Arena *arena, const Files *data, Files *files) {
    GString *source = g_string_new(asset("relink/assets/suite_shim.c").data);
    g_autoptr(GString) table = g_string_new("const DataEntry cgrade_suite_data[] = {\n");
    enter_folders(data, table);
    for (const File *file = data->items; file < data->items + data->count; file++) {
        const char *name = arena_printf(arena, "cgrade_data_%zu", files->count);
        for (size_t i = 0; i < files->count; i++) {
            name = files->items[i].content.data == file->content.data ? files->items[i].name : name;
        }
        if (files_find(files, name) == NULL) {
            files_add(arena, files, name, file->content);
            g_string_append_printf(
                source,
                "__asm__(\".pushsection .rodata\\n%s: .incbin \\\"%s\\\"\\n"
                ".popsection\");\n"
                "__attribute__((visibility(\"hidden\"))) extern const char %s[];\n",
                name, name, name);
        }
        for (const char *slash = file->name; (slash = strchr(slash, '/')) != NULL; slash++) {
            g_string_append_printf(
                table, "{%s},\n",
                text_quoted(arena, (Bytes){file->name, (size_t)(slash - file->name)}));
        }
        g_string_append_printf(table, "{%s, %s, %s + %zu},\n",
                               text_quoted(arena, bytes_of(file->name)), name, name,
                               file->content.size);
    }
    g_string_append_printf(source, "%s{0}};\n", table->str);
    return arena_take(arena, source);
}

bool shim_build(BuildDir *dir, const SuiteParts *suite, File *object, GError **error) {
    Arena *arena = dir->toolchain->arena;
    Files files = {0};
    Bytes source = source_with_data(arena, &suite->data, &files);
    files_add(arena, &files, "cgrade-shim.c", source);
    Argv *argv = compiler_argv(dir->toolchain);
    argv_add(argv, "-std=gnu11", "-D_DEFAULT_SOURCE", "-O0", "-g0", "-Umain", "-Ustatic");
    return compile_together(dir, argv, &files, "the cmocka suite", object, error);
}

void shim_divert(Argv *argv) {
    argv_add(argv, "-D_cmocka_run_group_tests=cgrade_suite_group", "-D_run_tests=cgrade_suite_old",
             "-D_run_group_tests=cgrade_suite_old", "-D_run_test=cgrade_suite_one");
}
