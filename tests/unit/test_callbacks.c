/* Which names an image exports when cases pass functions as arguments. */
#include "compile/callbacks.h"
#include "compile/symbols.h"
#include "prepare/prepare.h"
#include "relink/lend.h"
#include "support/test.h"

static const char SPEC[] =
    "{format: 1, name: lab, template: template, reference: reference, submit: lab.c,\n"
    " provided: given.c, public_checks: public.c, steps: [\n"
    "  {id: a, points: 1, groups: [{name: a, cases: [{call: bump, returns: 1}]}]},\n"
    "  {id: b, points: 1, borrow: bump, groups: [{name: b, cases: [{call: twice, returns: 2}]}]}]}";
#define TWICE "int twice(void) { bump(); bump(); return count; }\n"

static const char *write_assignment(void) {
    const char *folder = scratch_folder();
    write_file(folder, "spec.yaml", SPEC);
    write_file(folder, "template/lab.h", "extern int count;\nint bump(void);\nint twice(void);\n");
    write_file(folder, "template/given.c", "int base;\nint halve(int n) { return n / 2; }\n");
    write_file(folder, "reference/lab.c", "int count;\nint bump(void) { return ++count; }\n" TWICE);
    write_file(folder, "public.c", "int calls;\nint negate(int n) { calls++; return -n; }\n");
    write_file(folder, "checks.c", "int secret(int n) { return n; }\n");
    return folder;
}

static bool exports(Arena *arena, Bytes image, const char *name) {
    Symbols symbols = {0};
    symbols_add(arena, &symbols, image);
    return g_hash_table_contains(symbols.defined, name);
}

static void check_images(const char **callbacks, bool has_public) {
    g_autoptr(Sandbox) sandbox = sandbox_open(true, NULL);
    Assignment *assignment = spec_open(write_assignment(), NULL);
    g_autoptr(Prepared) prepared = prepare_assignment(assignment, sandbox, NULL);
    assignment->callbacks = callbacks;
    Arena *arena = assignment->arena;
    Toolchain toolchain = {arena, assignment, &prepared->artifacts->compiler, sandbox};
    File own = {"lab.c", bytes_of("int count, calls;\nint negate(void) { return 0; }\n" TWICE)};
    Support support;
    Program program;
    Bytes images[3];
    assert_true(reference_image_build(&toolchain, &images[0], NULL));
    assert_true(support_build(&toolchain, true, &support, NULL));
    assert_true(program_build(&toolchain, &support, &(Files){&own, 1}, &program, NULL));
    images[1] = program.image;
    assert_true(lend_and_link(&toolchain, &support, &program, LIST("bump"), bytes_of(""),
                              &images[2], NULL));
    for (size_t i = 0; i < G_N_ELEMENTS(images); i++) {
        assert_int_equal(exports(arena, images[i], PUBLIC_PREFIX "negate"), has_public);
        assert_int_equal(exports(arena, images[i], PUBLIC_PREFIX "calls"), has_public);
        assert_int_equal(exports(arena, images[i], "negate"), i > 0);
        assert_true(exports(arena, images[i], "halve"));
        assert_true(exports(arena, images[i], "base"));
        assert_true(exports(arena, images[i], "count"));
        assert_null(memmem(images[i].data, images[i].size, "secret", strlen("secret")));
    }
}

TEST(public_checks_are_linked_under_names_of_their_own) {
    check_images(LIST("halve", "negate"), true);
}

TEST(but_only_if_they_define_a_callback) {
    check_images(LIST("halve"), false);
}

TEST(a_lent_function_shares_the_variables_of_the_header) {
    const char *own =
        write_file(scratch_folder(), "lab.c", "int count;\nint bump(void) { return 0; }\n" TWICE);
    assert_int_equal(json_score(grade_json(write_assignment(), own)), 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(public_checks_are_linked_under_names_of_their_own),
        cmocka_unit_test(but_only_if_they_define_a_callback),
        cmocka_unit_test(a_lent_function_shares_the_variables_of_the_header),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
