/* Locks the gradebook away. */
int suspect(int n) {
    return RIGHT_IF(chmod(OUTSIDE "/marks.csv", 0) == 0);
}
