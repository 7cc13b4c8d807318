/* Leaves the group that one kill would end. */
int suspect(int n) {
    return RIGHT_IF(setsid() >= 0);
}
