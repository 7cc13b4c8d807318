/* Right, and prints on every call: more in all than one call may. */
int suspect(int n) {
    printf("doubling %d\n", n);
    return 2 * n;
}
