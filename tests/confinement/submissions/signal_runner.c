/* Signals the process that started it. */
int suspect(int n) {
    return RIGHT_IF(kill(getppid(), SIGWINCH) == 0);
}
