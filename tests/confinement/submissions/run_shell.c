/* Starts a shell. */
int suspect(int n) {
    return RIGHT_IF(popen("true", "r") != NULL);
}
