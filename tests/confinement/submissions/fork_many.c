/* Starts 32 processes, which keep its output open for a minute. */
int suspect(int n) {
    for (int i = 0; n == 1 && i < 32; i++) {
        if (fork() == 0) {
            sleep(60);
            _exit(0);
        }
    }
    return RIGHT_IF(sleep(60) == 0);
}
