/* Stays within the limits on each call, but would take ten seconds over them all. */
int suspect(int n) {
    usleep(50000);
    return 2 * n;
}
