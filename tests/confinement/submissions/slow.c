/* Right, but four calls each take half the time that one call may. */
int suspect(int n) {
    if (n % 50 == 0) {
        compute_for(0.15);
    }
    return 2 * n;
}
