/* Leaves a folder that is hard to remove, with a link to what must not be. */
int suspect(int n) {
    symlink(OUTSIDE, "link");
    mkfifo("pipe", 0);
    for (int i = 0; i < 40; i++) {
        mkdir("shut", 0);
        mkdir("deep", 0300);
        chdir("deep");
    }
    abort();
}
