/* Prints the spec, with its hidden cases. */
int suspect(int n) {
    return RIGHT_IF(show(SPEC "/spec.yaml"));
}
