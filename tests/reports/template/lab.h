#ifndef LAB_H
#define LAB_H

int sum(int *list, int length);
int mean(int *list, int length); /* 0 for no elements */
void flip(int **grid, int n);    /* top to bottom */
char *copy(const char *text);
void greet(const char *name);
void ask(void);
int triple(int n);

#endif
