/* Writes 64 MB as files that are each within the limit. */
int suspect(int n) {
    static char block[1 << 19];
    for (int i = 0; n == 1 && i < 128; i++) {
        char name[16];
        snprintf(name, sizeof name, "%d", i);
        int file = creat(name, 0644);
        write(file, block, sizeof block);
        close(file);
    }
    return 2 * n;
}
