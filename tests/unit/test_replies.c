#include "case/assess.h"
#include "support/hostile.h"
#include "support/made_types.h"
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

static bool passes(const Case *test, Bytes bytes) {
    g_autoptr(Arena) arena = arena_new();
    Reply reply;
    return reply_read(arena, test, &bytes, &reply) && assess_reply(test, &reply, &(Mismatch){0});
}

TEST(a_right_reply_fails_after_any_change_to_a_byte_that_means_something) {
    const Param params[] = {{"n", &AN_INT, .mode = PARAM_IN},
                            {"out", counted_by(&AN_INT, 0), .mode = PARAM_OUT},
                            {"name", &A_STRING, .mode = PARAM_INOUT}};
    const Function function = {"f", .result = &AN_INT_CHAIN, .params = params, .param_count = 3};
    const Value args[] = {value_int(2), {.kind = VALUE_UNSET}, value_string(bytes_of("ab"))};
    const Value parts[PART_PARAMS + 3] = {
        [PART_RESULT] = *value_from(&AN_INT_CHAIN, "[7, 8]"),
        [PART_STDOUT] = value_string(bytes_of("hi")),
        [PART_PARAMS + 1] = *value_from(params[1].type, "[5, 1000]"),
        [PART_PARAMS + 2] = value_string(bytes_of("AB")),
    };
    const Call call = {&function, args, .answers = (const Value *[]){parts}, .answer_count = 1};
    const Case test = {.calls = &call, .call_count = 1, .comparison = {.text = TEXT_EXACT}};
    const Value items[] = {value_list(parts, G_N_ELEMENTS(parts)), {.kind = VALUE_NULL}};
    Value whole = value_list(items, G_N_ELEMENTS(items));
    g_autoptr(GString) reply = g_string_new(NULL);
    value_encode(reply, &whole);
    Bytes bytes = {reply->str, reply->len};
    assert_true(passes(&test, bytes));

    /* The only zero bytes are the kind VALUE_UNSET and the unused number after that kind or after
     * VALUE_NULL. An unused number may be any that still fits in one byte. */
    size_t unused_count = 0;
    bool was_unused = false;
    for (size_t at = 0; at < reply->len; at++) {
        char right = reply->str[at];
        bool is_unused = right == 0 && !was_unused && at > 0 &&
                         (reply->str[at - 1] == VALUE_UNSET || reply->str[at - 1] == VALUE_NULL);
        is_unused |= at == 1; /* a reply's graph need not count its nodes */
        for (int byte = 0; byte < 256; byte++) {
            reply->str[at] = (char)byte;
            if (passes(&test, bytes) != ((char)byte == right || (is_unused && byte < 128))) {
                fail_msg("wrong verdict with byte %zu set to %d", at, byte);
            }
        }
        reply->str[at] = right;
        unused_count += is_unused;
        was_unused = is_unused;
    }
    /* The end of the list, stderr, the files, errno, `n`, the leak and the graph. */
    assert_int_equal(unused_count, 7);
}

/* hostile_judge() also asserts that each explanation is printable. */
TEST(damaged_replies_are_explained_safely_and_refused_if_they_do_not_decode) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(Arena) arena = arena_new();
    size_t undecodable = 0;
    for (size_t tried = 0; tried < 2000; tried++) {
        size_t number = g_rand_int(random) % hostile_case_count();
        Bytes reply = hostile_reference_reply(number);
        if (reply.size == 0) {
            continue;
        }
        g_autofree guint8 *copy = g_memdup2(reply.data, reply.size);
        copy[g_rand_int(random) % MIN(reply.size, 80)] ^= (guint8)g_rand_int_range(random, 1, 32);
        Bytes damaged = {(char *)copy, reply.size};
        bool is_accepted = hostile_judge(number, damaged);
        if (!value_decode(arena, &damaged, &(Value){0})) {
            assert_false(is_accepted);
            undecodable++;
        }
    }
    assert_true(undecodable > 100);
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
    hostile_prepare(LIST("specs/board", "specs/calc", "tests/second_course/linked",
                         "tests/second_course/kinds"));
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_reference_passes_and_no_part_of_its_reply_does),
        cmocka_unit_test(a_right_reply_fails_after_any_change_to_a_byte_that_means_something),
        cmocka_unit_test(damaged_replies_are_explained_safely_and_refused_if_they_do_not_decode),
        cmocka_unit_test(a_count_or_depth_that_the_bytes_cannot_back_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
