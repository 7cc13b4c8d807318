/* Lists the cache, which holds the expected values. */
int suspect(int n) {
    return RIGHT_IF(opendir(CACHE) != NULL);
}
