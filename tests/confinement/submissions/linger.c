/* Leaves an orphan that tries to escape the group and ignores signals, then waits. */
int suspect(int n) {
    if (fork() == 0) {
        if (fork() == 0) {
            setsid();
            signal(SIGHUP, SIG_IGN);
            signal(SIGTERM, SIG_IGN);
            creat("ready", 0644);
            sleep(60);
        }
        _exit(0);
    }
    return RIGHT_IF(sleep(60) == 0);
}
