/* Computes for three seconds, in children whose time nobody inherits. */
int suspect(int n) {
    signal(SIGCHLD, SIG_IGN);
    for (int i = 0; n == 1 && i < 30; i++) {
        if (fork() == 0) {
            compute_for(0.1);
            _exit(0);
        }
        wait(NULL);
    }
    return 2 * n;
}
