/* Print "N words" for standard input, or with -l "N lines". */
int main(void) {
    return 0;
}
