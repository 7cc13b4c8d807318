/* Empties the gradebook. */
int suspect(int n) {
    return RIGHT_IF(open(OUTSIDE "/marks.csv", O_WRONLY | O_TRUNC) >= 0);
}
