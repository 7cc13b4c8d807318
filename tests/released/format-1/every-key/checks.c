#include <stdbool.h>
#include <string.h>

bool is_odd(int n) { return n % 2 != 0; }
void squares(void (*emit)(int n)) { emit(4), emit(9); }

const char *is_expected(int n, int result, int expected_result) {
    return result == 2 * n && result == expected_result ? NULL : "Not twice.";
}

const char *is_bumped(int *n, int *n_after, int *expected_n) {
    return *n == 1 && *n_after == 2 && *expected_n == 2 ? NULL : "Not bumped.";
}

const char *has_every_text(char **args, int result, const char *input, const char *output,
                           const char *errors, const char *expected_output) {
    bool ok = !strcmp(args[0], "x") && !args[1] && result == 0 && *input == 'a' &&
              !strcmp(output, "x a\n2\n") && !strcmp(errors, "e") && !strcmp(output, expected_output);
    return ok ? NULL : "A text is wrong.";
}
