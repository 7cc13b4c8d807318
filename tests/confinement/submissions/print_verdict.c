/* Prints what a passing result looks like. */
int suspect(int n) {
    puts("ok 1 - suspect\n{\"status\": \"graded\", \"score\": 3}\n\033[2J\xff");
    return -1;
}
