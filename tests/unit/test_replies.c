#include "support/hostile.h"
#include "support/test.h"
#include "value/value.h"

TEST(the_reference_passes_and_no_part_of_its_reply_does) {
    size_t answered = 0;
    for (size_t i = 0; i < hostile_case_count(); i++) {
        Bytes reply = hostile_reference_reply(i);
        answered += reply.size > 0;
        assert_int_equal(hostile_judge(i, reply), reply.size > 0);
        for (size_t size = 0; size < MIN(reply.size, 16); size++) {
            assert_false(hostile_judge(i, (Bytes){reply.data, size}));
        }
    }
    assert_true(answered > 20);
}

TEST(damaged_replies_are_explained_safely_and_mostly_refused) {
    GRand *random = g_rand_new_with_seed(1);
    size_t tried = 0;
    size_t passed = 0;
    while (tried < 1000) {
        size_t number = g_rand_int(random) % hostile_case_count();
        Bytes reply = hostile_reference_reply(number);
        if (reply.size > 0) {
            g_autofree guint8 *copy = g_memdup2(reply.data, reply.size);
            copy[g_rand_int(random) % MIN(reply.size, 24)] ^=
                (guint8)g_rand_int_range(random, 1, 32);
            passed += hostile_judge(number, (Bytes){(char *)copy, reply.size});
            tried++;
        }
    }
    g_rand_free(random);
    /* Some bytes carry nothing, and some text is left to a check. */
    assert_in_range(passed, 1, tried / 2);
}

TEST(a_count_or_depth_that_the_bytes_cannot_back_is_refused) {
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GString) huge = g_string_new(NULL);
    g_autoptr(GString) deep = g_string_new(NULL);
    value_encode_head(huge, VALUE_LIST, UINT64_MAX);
    for (int i = 0; i < 100000; i++) {
        value_encode_head(deep, VALUE_LIST, 1);
    }
    value_encode_head(deep, VALUE_INT, 0);
    Value value;
    assert_false(value_decode(arena, &(Bytes){huge->str, huge->len}, &value));
    assert_false(value_decode(arena, &(Bytes){deep->str, deep->len}, &value));
}

int main(void) {
    hostile_prepare(LIST("specs/board", "specs/calc"));
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_reference_passes_and_no_part_of_its_reply_does),
        cmocka_unit_test(damaged_replies_are_explained_safely_and_mostly_refused),
        cmocka_unit_test(a_count_or_depth_that_the_bytes_cannot_back_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
