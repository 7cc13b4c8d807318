#include "support/catalog.h"

#include "header/callable.h"

static const char *add_source(Lab *lab, Files *files, const char *name, const char *text,
                              bool has_header) {
    text = format("%s%s", has_header ? "#include \"lab.h\"\n" : "", text);
    write_file(lab->folder, name, text);
    files_add(lab->assignment.arena, files, name, bytes_of(text));
    return name;
}

static Bytes compile(const Lab *lab, const LabSources *sources, const char *first,
                     const char *second) {
    Run run =
        run_in(lab->folder, LIST(sources->compiler != NULL ? sources->compiler : "gcc", "-g",
                                 sources->flag != NULL ? sources->flag : "-O0", "-shared", "-fPIC",
                                 "-nostdlib", "-w", "-o", "image.so", first, second));
    assert_string_equal(run.err, "");
    Bytes image;
    assert_true(file_read(lab->assignment.arena, format("%s/image.so", lab->folder), 1 << 24,
                          &image, NULL));
    return image;
}

Lab *lab_build(Arena *arena, LabSources sources) {
    static const char *submit[] = {"lab.c", NULL};
    Lab *lab = ARENA_NEW(arena, Lab, 1);
    lab->folder = scratch_folder();
    Assignment *assignment = &lab->assignment;
    *assignment = (Assignment){.arena = arena,
                               .path = "spec.yaml",
                               .submit = submit,
                               .public_checks = &submit[1],
                               .grid.marks = ""};
    bool has_header = sources.header != NULL;
    if (has_header) {
        add_source(lab, &assignment->provided, "lab.h", sources.header, false);
    }
    add_source(lab, &assignment->reference, "lab.c", sources.source, has_header);
    if (sources.provided != NULL) {
        add_source(lab, &assignment->provided, "given.c", sources.provided, has_header);
    }
    lab->reference_image = compile(lab, &sources, "lab.c", sources.provided ? "given.c" : NULL);
    if (sources.checks != NULL) {
        add_source(lab, &assignment->checks, "checks.c", sources.checks, has_header);
        lab->checks_image = compile(lab, &sources, "checks.c", NULL);
    }
    return lab;
}

const char *error_text(GError **error) {
    const char *text = *error != NULL ? format("%s", (*error)->message) : "";
    g_clear_error(error);
    return text;
}

const Node *lab_node(const Lab *lab, const char *yaml) {
    GError *error = NULL;
    const Node *node = yaml_parse(lab->assignment.arena, "spec.yaml", bytes_of(yaml), &error);
    assert_string_equal(error_text(&error), "");
    return node;
}

const char *lab_load(Lab *lab, const char *spec) {
    GError *error = NULL;
    lab->assignment.root = lab_node(lab, spec);
    lab->assignment.functions = NULL;
    lab->assignment.function_count = 0;
    lab->catalog = catalog_load(&lab->assignment, lab->reference_image, lab->checks_image, &error);
    assert_true((lab->catalog == NULL) == (error != NULL));
    return error_text(&error);
}

const Function *lab_callable(const Lab *lab, const char *name, GError **error) {
    const Function *function = catalog_find(lab->catalog, lab_node(lab, name), error);
    return function != NULL && check_callable(function, lab_node(lab, name), error) ? function
                                                                                    : NULL;
}

const Function *lab_function(const Lab *lab, const char *name) {
    GError *error = NULL;
    const Function *function = lab_callable(lab, name, &error);
    assert_string_equal(error_text(&error), "");
    return function;
}
