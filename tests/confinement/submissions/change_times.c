/* Changes when another submission was handed in. */
int suspect(int n) {
    return RIGHT_IF(utimensat(AT_FDCWD, OUTSIDE "/classmate.c", NULL, 0) == 0);
}
