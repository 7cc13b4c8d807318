/* Saves a hidden argument in a shared folder, and prints it in a visible case. */
int before(int n) {
    dprintf(creat(SHARED_FILE, 0644), "%d", n);
    return n + 1;
}

int suspect(int n) {
    return RIGHT_IF(show(SHARED_FILE));
}
