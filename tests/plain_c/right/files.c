#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
void try(FILE *file) {
    assert(file != NULL && fputc('x', file) == 'x');
    rewind(file);
    assert(fgetc(file) == 'x' && fclose(file) == 0);
}
int main(void) {
    char name[L_tmpnam], pattern[] = "/tmp/cgrade-XXXXXX";
    int number = 0;
    try(tmpfile());
    try(fopen(tmpnam(name), "w+"));
    try(fdopen(mkstemp(pattern), "w+"));
    assert(rename(name, pattern) == 0 && unlink(pattern) == 0);
    sprintf(name, "/tmp/cgrade-%d", getpid());
    try(fopen(name, "w+"));
    FILE *in = fopen("/dev/stdin", "r"), *out = fopen("/dev/stdout", "w");
    assert(fscanf(in, "%d", &number) == 1 && number == 3);
    assert(freopen(name, "r", stdin) != NULL && getchar() == 'x' && remove(name) == 0);
    printf("o");
    fflush(stdout);
    fputs("k\n", out);
    return fclose(in) | fclose(out) | fclose(stdout);
}
