/* Keeps memory that is not counted as resident. */
int suspect(int n) {
    return RIGHT_IF(memfd_create("hoard", 0) >= 0);
}
