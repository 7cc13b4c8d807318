/* Writes a file of 64 MB. */
int suspect(int n) {
    static char block[1 << 16];
    for (int i = 0, file = n == 1 ? creat("large", 0644) : -1; n == 1 && i < 1024; i++) {
        write(file, block, sizeof block);
    }
    return 2 * n;
}
