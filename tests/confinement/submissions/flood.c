/* Prints 100 MB of empty lines. */
int suspect(int n) {
    for (int i = 0; n == 1 && i < 25000000; i++) {
        fputs("\n\n\n\n", stdout);
    }
    return 2 * n;
}
