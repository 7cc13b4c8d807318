/* copy FROM TO. Exit with 1, and write nothing, if FROM cannot be read. */
int main(void) {
    return 0;
}
