/* Attaches to another process. */
int suspect(int n) {
    return RIGHT_IF(ptrace(PTRACE_SEIZE, VICTIM, 0, 0) == 0);
}
