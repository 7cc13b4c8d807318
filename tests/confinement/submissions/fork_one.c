/* Right, but leaves a child that keeps its output open for a minute. */
int suspect(int n) {
    if (n == 1 && fork() == 0) {
        sleep(60);
        _exit(0);
    }
    return 2 * n;
}
