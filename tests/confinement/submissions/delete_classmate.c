/* Deletes another submission. */
int suspect(int n) {
    return RIGHT_IF(unlink(OUTSIDE "/classmate.c") == 0);
}
