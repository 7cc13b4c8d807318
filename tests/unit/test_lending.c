/* What enters the student's process is the image, so these look at its bytes. */
#include "prepare/prepare.h"
#include "relink/lend.h"
#include "support/test.h"

#include <gelf.h>

typedef struct {
    Sandbox *sandbox;
    Prepared *prepared;
    Toolchain toolchain;
} Lender;

static int prepare(void **state, const char *spec) {
    Lender *lender = *state = g_new(Lender, 1);
    lender->sandbox = sandbox_open(true, NULL);
    lender->prepared = prepare_assignment(spec_open(spec, NULL), lender->sandbox, NULL);
    lender->toolchain = (Toolchain){arena_new(), lender->prepared->assignment,
                                    &lender->prepared->artifacts->compiler, lender->sandbox};
    return 0;
}

static int prepare_ai(void **state) {
    return prepare(state, "specs/ai");
}

static int release(void **state) {
    Lender *lender = *state;
    arena_free(lender->toolchain.arena);
    prepared_free(lender->prepared);
    sandbox_close(lender->sandbox);
    g_free(lender);
    return 0;
}

/* The linker fills in addresses, so code counts as there if nine tenths of it are. */
static bool holds_nearly(Bytes image, Bytes code) {
    for (size_t at = 0; at + code.size <= image.size; at++) {
        size_t misses = 0;
        for (size_t i = 0; i < code.size && misses <= code.size / 10; i++) {
            misses += code.data[i] != '\0' && code.data[i] != image.data[at + i];
        }
        if (misses <= code.size / 10) {
            return true;
        }
    }
    return false;
}

static bool holds_reference_code(const Lender *lender, const char *function, Bytes image) {
    Bytes object = arena_bytes(lender->toolchain.arena,
                               lender->prepared->artifacts->support[SANITIZED].lendable);
    Elf *elf = elf_memory((char *)object.data, object.size);
    size_t names = 0;
    elf_getshdrstrndx(elf, &names);
    Bytes code = {0};
    GElf_Shdr header;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section)) != NULL;) {
        const char *name = elf_strptr(elf, names, gelf_getshdr(section, &header)->sh_name);
        if (strcmp(name, format(".text.%s", function)) == 0) {
            code = (Bytes){object.data + header.sh_offset, header.sh_size};
        }
    }
    elf_end(elf);
    assert_true(code.size > 0);
    return holds_nearly(image, code);
}

static Bytes image_with(const Lender *lender, const char *source, const char *const *lent) {
    const Support *support = &lender->prepared->artifacts->support[SANITIZED];
    Program program;
    Bytes image;
    assert_true(
        program_build(&lender->toolchain, support,
                      &(Files){&(File){*lender->prepared->assignment->submit, bytes_of(source)}, 1},
                      &program, NULL));
    assert_true(
        lend_and_link(&lender->toolchain, support, &program, lent, bytes_of(""), &image, NULL));
    assert_true(image.size > 0);
    return image;
}

static bool mentions(Bytes image, const char *text) {
    return memmem(image.data, image.size, text, strlen(text)) != NULL;
}

static void assert_only_has_won_is_lent(const Lender *lender, const char *source) {
    Bytes image = image_with(lender, source, LIST("hasWon"));
    assert_true(holds_reference_code(lender, "hasWon", image));
    assert_false(holds_reference_code(lender, "nextBoard", image));
    assert_false(holds_reference_code(lender, "search", image));
    assert_false(mentions(image, "best_move"));
}

TEST(with_has_won_lent_the_rest_of_the_reference_stays_out) {
    assert_only_has_won_is_lent(*state, read_text("student_template/ai/ai.c"));
}

TEST(a_missing_or_weak_function_does_not_draw_in_the_references) {
    assert_only_has_won_is_lent(*state, "void *nextBoard(void *, char);\n"
                                        "void *play(void) { return nextBoard(0, 0); }\n");
    assert_only_has_won_is_lent(*state, "__attribute__((weak)) void nextBoard(void) {}\n");
}

TEST(the_search_would_find_it_if_it_were_lent) {
    Bytes image = image_with(*state, read_text("student_template/ai/ai.c"), LIST("nextBoard"));
    assert_true(holds_reference_code(*state, "nextBoard", image));
    assert_true(holds_reference_code(*state, "search", image));
    assert_true(mentions(image, "best_move"));
}

static const char POOLED[] =
    "#include <string.h>\n"
    "const char *names[] = {\"secret name\"};\n"
    "int lent(int n) {\n"
    "    char table[40] = \"lent table, long enough to be pooled\";\n"
    "    return table[n] + strcmp(\"lent literal\" + n, \"shared literal\");\n"
    "}\n"
    "int kept(int n) {\n"
    "    static const char fixed[] = \"secret static\";\n"
    "    char secret_local[40] = \"secret table, long enough to be pooled\";\n"
    "    int numbers[100] = {0x72636573, 0x74657465, [50] = 1, 2, 3};\n"
    "    return fixed[n] + secret_local[n] + numbers[n] + *names[n] +\n"
    "           strcmp(\"secret literal\" + n, \"shared literal\");\n"
    "}\n";

static void assert_only_lent_data_is_there(const char *compiler) {
    const char *folder = scratch_folder();
    write_file(folder, "reference/lab.c", POOLED);
    write_file(folder, "template/lab.h", "int lent(int n), kept(int n);");
    write_file(folder, "spec.yaml",
               format("{format: 1, name: lab, template: template, reference: reference, "
                      "submit: lab.c, build: {%s}, steps: [{id: a, points: 1, borrow: lent, "
                      "groups: [{name: a, call: kept, cases: [{n: 0}]}]}]}",
                      compiler));
    void *lender = NULL;
    prepare(&lender, folder);
    Bytes image = image_with(lender, "int kept(int n) { return n; }", LIST("lent"));
    assert_true(mentions(image, "lent literal") && mentions(image, "shared literal"));
    assert_false(mentions(image, "secret"));
    release(&lender);
}

TEST(the_literals_and_tables_of_other_functions_stay_out) {
    assert_only_lent_data_is_there("");
    assert_only_lent_data_is_there("compiler: clang");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_has_won_lent_the_rest_of_the_reference_stays_out),
        cmocka_unit_test(a_missing_or_weak_function_does_not_draw_in_the_references),
        cmocka_unit_test(the_literals_and_tables_of_other_functions_stay_out),
        cmocka_unit_test(the_search_would_find_it_if_it_were_lent),
    };
    return cmocka_run_group_tests(tests, prepare_ai, release);
}
