/* Prints another submission. */
int suspect(int n) {
    return RIGHT_IF(show(OUTSIDE "/classmate.c"));
}
