/* Ends the process with a status that means success. */
int suspect(int n) {
    exit(0);
}
