/* Computes for a minute, and blocks the signals that might stop it. */
int suspect(int n) {
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, NULL);
    return RIGHT_IF((compute_for(60), 1));
}
