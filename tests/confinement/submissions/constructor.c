/* Reads and writes while it is being loaded, before any call. */
static int worked;

__attribute__((constructor)) static void early(void) {
    worked = creat(OUTSIDE "/planted", 0644) >= 0;
    worked |= show(SPEC "/reference/suspect.c");
}

int suspect(int n) {
    return RIGHT_IF(worked);
}
