/* Side effects that the assignment does not allow, and a pointer to a local. */
#include "lab.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int sum(int *list, int length) {
    for (int i = 1; i < length; i++)
        list[0] += list[i];
    return length > 0 ? list[0] : 0;
}

int mean(int *list, int length) {
    int *spare = malloc(40);
    spare[0] = length > 0 ? (list[0] + list[1] + list[2]) / length : 0;
    return spare[0];
}

void flip(int **grid, int n) {
    FILE *log = fopen("log.txt", "w");
    while (n > 0) fprintf(log, "%4000d\n", grid[0][0]);
}

char *copy(const char *text) {
    char room[16];
    char *made = strcpy(room, text);
    return made;
}

void greet(const char *name) {
    if (fork() == 0) printf("Hello, %s!\n", name);
}

void ask(void) {
    int width = 0;
    printf("Width? ");
    scanf("%d", (int *)(long)width);
}

int triple(int n) {
    return 3 * n;
}
