#ifndef LISTS_H
#define LISTS_H

/* The total of the list's elements. */
int sum(const int *list, int length);

/* Puts the list's elements in the opposite order. */
void reverse(int *list, int length);

#endif
