#include "support/tiny.h"

const char *tiny_assignment(const char *settings) {
    const char *folder = scratch_folder();
    write_file(folder, "template/tiny.h",
               "#define STEP 1\nint first(int n);\nint second(int n);\nint third(int n);\n");
    write_file(folder, "template/tiny.c", "#include \"tiny.h\"\n");
    write_file(folder, "reference/tiny.c",
               "#include \"tiny.h\"\n"
               "#ifndef EXTRA\n#define EXTRA 0\n#endif\n"
               "int first(int n) { return n + STEP + EXTRA; }\n" TINY_SECOND TINY_THIRD);
    write_file(
        folder, "checks.c",
        "const char *adds_three(int n, int result) { return result == n + 3 ? 0 : \"No.\"; }\n");
    write_file(
        folder, "spec.yaml",
        format(
            "format: 1\nname: tiny\ntemplate: template\nreference: reference\nsubmit: tiny.c\n%s\n"
            "steps:\n"
            "- {id: first, points: 1, groups: [{name: all, call: first, every: {n: 0..199}}]}\n"
            "- {id: second, points: 1, groups: [{name: all, call: second, every: {n: 0..199}}]}\n"
            "- {id: third, points: 1, groups: [{name: all, call: third, every: {n: 0..199},"
            " check: adds_three}]}\n",
            settings));
    return folder;
}

json_t *tiny_grade(const char *assignment, const char *source) {
    return grade_json(assignment, write_file(scratch_folder(), "tiny.c",
                                             format("#include \"tiny.h\"\n%s", source)));
}

const char *tiny_scores(json_t *result) {
    return format("%ld%ld%ld", json_score(json_step(result, "first")) / 100,
                  json_score(json_step(result, "second")) / 100,
                  json_score(json_step(result, "third")) / 100);
}

const char *tiny_text(json_t *result) {
    g_autofree char *text = json_dumps(result, 0);
    return format("%s", text);
}
