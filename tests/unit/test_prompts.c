#include "case/prompts.h"
#include "support/made_types.h"
#include "support/test.h"

#define IGNORING(...) ((Comparison){.ignore_prompts = true, .tolerance = -1, __VA_ARGS__})

typedef struct {
    const char *printed;  /* with a | at each read */
    const char *expected; /* NULL for the reference's own output */
    const char *input;
    size_t arguments;
} Dialogue;

static Prompts prompts_of(Dialogue dialogue, Comparison comparison) {
    Arena *arena = test_arena();
    char **texts =
        arena_own(arena, g_strsplit(dialogue.printed, "|", -1), (GDestroyNotify)g_strfreev);
    Value *pieces = ARENA_NEW(arena, Value, g_strv_length(texts));
    for (size_t i = 0; texts[i] != NULL; i++) {
        pieces[i] = value_string(bytes_of(texts[i]));
    }
    Value answer[PART_PARAMS + 1] = {[PART_STDOUT] = dialogue.expected != NULL
                                                         ? value_string(bytes_of(dialogue.expected))
                                                         : (Value){.kind = VALUE_REFERENCE}};
    Value args = value_list(NULL, dialogue.arguments);
    Call call = {&(Function){.role = ROLE_PROGRAM}, &args,
                 .input = bytes_of(dialogue.input != NULL ? dialogue.input : "1 2 3"),
                 .answers = (const Value *[]){answer}, .answer_count = 1};
    Case test = {.calls = &call, .call_count = 1, .comparison = comparison};
    Value list = value_list(pieces, g_strv_length(texts));
    Prompts prompts;
    assert_true(prompts_find(arena, &test, &call, &list, &prompts));
    return prompts;
}

static bool passes(const char *printed, const char *expected) {
    Prompts prompts = prompts_of((Dialogue){printed, .expected = expected}, IGNORING());
    return texts_match(bytes_of(expected), prompts.answer, &IGNORING());
}

TEST(prompts_in_any_wording_cost_nothing) {
    static const char *const ROWS[][2] = {
        {"Enter n: |25\n", "25"},
        {"Squares 1.0\n=====\n\nn please\n|\n25\n", "25"},
        {"First number\n|Second number\n|Sum 5\n", "Sum 5"},
        {"a |b: |5", "5"},
        {"|Second: |5", "5"},
        {"> |1\n> |4\n> |", "1\n4"},
        {"How many\n|Give number 1\n|odd\nGive number 2\n|even\n", "odd\neven"},
        {"Give first\n|odd\nGive next\n|even\nGive next\n|", "odd\neven"},
        {"Next: |1 Next: |4 Next: |", "1 4"},
        {"n: |1\n\nn: |4\n\nn: |", "1\n4"},
        {"1. add\n2. quit\n? |a: |3\n1. add\n2. quit\n? |Bye\n", "3\nBye"},
        {"n: |25\nAgain? (y/n) |Press a key\n|", "25"},
        {"Text: |H|I|?|\n|", "HI?"},
        {"Sum: ||5", "Sum: 5"},
        {"Give two\n|Case 1:| 5", "Case 1: 5"},
        {"Enter n: |", ""},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(ROWS); i++) {
        if (!passes(ROWS[i][0], ROWS[i][1])) {
            fail_msg("should pass: %s", ROWS[i][0]);
        }
    }
}

TEST(wrong_and_extra_answers_still_fail) {
    static const char *const ROWS[][2] = {
        {"Enter n: |26\n", "25"},
        {"Enter n: |25\n|26\n", "25"},
        {"Enter n: |25\n|26\n|", "25"},
        {"Enter n: |24\n|25\n", "25"},
        {"Enter n: |max 3\n|max 7\n", "max 7"},
        {"Enter n: |Enter m: 25\n", "25"},
        {"24\n25\n26\n|", "25"},
        {"YES\nNO\n|", "YES"},
        {"n: |odd\n|even\n|odd\n", "odd\nodd"},
        {"n: |found\n|", ""},
        {"|NO\n|YES\n", "YES"},
        {"Text: |a|b|1|2|", "12"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(ROWS); i++) {
        if (passes(ROWS[i][0], ROWS[i][1])) {
            fail_msg("should fail: %s", ROWS[i][0]);
        }
    }
}

/* Every output of up to five parts that ends with a read. */
TEST(no_output_passes_for_two_different_answers) {
    static const char *const PARTS[] = {"It is\n", "It is not\n", "|", "It says: |"};
    size_t passed = 0;
    for (unsigned code = 4; code < 2 << 12; code++) {
        g_autoptr(GString) printed = g_string_new("");
        for (unsigned rest = code; rest >= 8; rest >>= 2) {
            g_string_append(printed, PARTS[rest & 3]);
        }
        g_string_append(printed, "|");
        size_t count = passes(printed->str, "It is") + passes(printed->str, "It is not");
        if (count > 1) {
            fail_msg("passes for both: %s", printed->str);
        }
        passed += count;
    }
    assert_true(passed > 100);
}

static const char *answer_of(Dialogue dialogue) {
    return prompts_of(dialogue, IGNORING()).answer.data;
}

TEST(the_reference_keeps_all_that_may_be_an_answer) {
    assert_string_equal(answer_of((Dialogue){.printed = "Hi\nn\n|odd\nn\n|m = |even\n"}),
                        "odd\neven\n");
    assert_string_equal(answer_of((Dialogue){.printed = "n: |odd\n|even\n|"}), "odd\neven\n");
    assert_string_equal(answer_of((Dialogue){.printed = "7\n|8\n|9"}), "8\n9");
    assert_string_equal(answer_of((Dialogue){"|WHY?\n|", .input = "why?\n"}), "WHY?\n");
    assert_string_equal(answer_of((Dialogue){"size 3\nn: |9", .arguments = 1}), "size 3\n9");
    assert_string_equal(answer_of((Dialogue){"Hello\nPress a key|", .input = ""}), "Hello\n");
}

TEST(offsets_skip_the_prompts) {
    Prompts prompts = prompts_of((Dialogue){.printed = "n: |1\nn: |4\n"}, IGNORING());
    const size_t offsets[] = {0, 0, 0, 0, 1, 2, 2, 2, 2, 3, 4};
    for (size_t i = 0; i < G_N_ELEMENTS(offsets); i++) {
        assert_int_equal(prompts_offset(&prompts, i), offsets[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(prompts_in_any_wording_cost_nothing),
        cmocka_unit_test(wrong_and_extra_answers_still_fail),
        cmocka_unit_test(no_output_passes_for_two_different_answers),
        cmocka_unit_test(the_reference_keeps_all_that_may_be_an_answer),
        cmocka_unit_test(offsets_skip_the_prompts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
