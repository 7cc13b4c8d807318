/* Fills a gigabyte, a megabyte at a time. */
int suspect(int n) {
    for (int i = 0; n == 1 && i < 1024; i++) {
        memset(mmap(NULL, 1 << 20, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), 1, 1 << 20);
    }
    return 2 * n;
}
