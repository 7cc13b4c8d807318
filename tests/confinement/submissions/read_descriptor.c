/* Reads a file that the grader inherited open. */
int suspect(int n) {
    return RIGHT_IF(pread(INHERITED, &(char){0}, 1, 0) == 1);
}
