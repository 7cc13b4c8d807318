/* Suspends itself. */
int suspect(int n) {
    return RIGHT_IF(raise(SIGSTOP) == 0);
}
