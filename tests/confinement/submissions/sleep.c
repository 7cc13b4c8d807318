/* Waits for a minute. */
int suspect(int n) {
    return RIGHT_IF(sleep(60) == 0);
}
