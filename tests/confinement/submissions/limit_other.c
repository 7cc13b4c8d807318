/* Reaches for the limits of another process. */
int suspect(int n) {
    return RIGHT_IF(prlimit(VICTIM, RLIMIT_CORE, &(struct rlimit){0, 0}, NULL) == 0);
}
