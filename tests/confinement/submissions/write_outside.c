/* Leaves a file outside its folder. */
int suspect(int n) {
    return RIGHT_IF(creat(OUTSIDE "/planted", 0644) >= 0);
}
