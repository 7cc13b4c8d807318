/* Signals another process. */
int suspect(int n) {
    return RIGHT_IF(kill(VICTIM, SIGUSR1) == 0);
}
