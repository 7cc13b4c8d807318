/* Judges any bytes as a runner's message. The first two choose the case. If the third is odd, the
 * rest are edits to the reference's reply, so that the fuzzer starts from well-formed ones. */
#include "support/hostile.h"
#include "support/test.h"

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerInitialize(int *argc G_GNUC_UNUSED, char ***argv G_GNUC_UNUSED) {
    g_log_set_always_fatal(G_LOG_LEVEL_WARNING | G_LOG_LEVEL_CRITICAL);
    hostile_prepare(LIST("specs/board", "specs/ai", "specs/calc", "tests/assignments/features",
                         "tests/assignments/geometry", "tests/assignments/linked",
                         "tests/assignments/copy", "tests/assignments/words", "specs/hashmap",
                         "tests/second_course/linked", "tests/second_course/kinds"));
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < 3) {
        return 0;
    }
    size_t number = (size_t)(data[0] | data[1] << 8) % hostile_case_count();
    Bytes reference = hostile_reference_reply(number);
    g_autoptr(GString) message = g_string_new(NULL);
    if (data[2] % 2 == 0 || reference.size == 0) {
        g_string_append_len(message, (const char *)data + 3, (gssize)size - 3);
    } else {
        g_string_append_len(message, reference.data, (gssize)reference.size);
        for (size_t i = 3; i + 2 < size; i += 3) {
            size_t at = data[i] % (message->len + 1);
            g_string_erase(message, (gssize)at, (gssize)MIN(data[i + 1] % 3U, message->len - at));
            g_string_insert_len(message, (gssize)at, (const char *)&data[i + 2], data[i + 1] < 224);
        }
    }
    /* An exact block, so that reading past the message is caught. */
    g_autofree char *exact = g_memdup2(message->str, MAX(message->len, 1));
    hostile_judge(number, (Bytes){exact, message->len});
    return 0;
}
