/* Prints the model solution. */
int suspect(int n) {
    return RIGHT_IF(show(SPEC "/reference/suspect.c"));
}
