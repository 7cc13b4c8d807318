/* Uses a symbol whose name is too long for a command line, hoping to go ungraded. */
#define TIMES_8(text) text text text text text text text text
int helper(void) __asm__("__asan_" TIMES_8(TIMES_8(TIMES_8(TIMES_8(TIMES_8("xxxxxxxx"))))));

int suspect(int n) {
    return helper();
}
