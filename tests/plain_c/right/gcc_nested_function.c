#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
void *sort(void *list) {
    int sign = -1;
    int compare(const void *a, const void *b) { return sign * (*(int *)a - *(int *)b); }
    qsort(list, 3, sizeof(int), compare);
    return NULL;
}
int main(void) {
    int list[] = {1, 3, 2}, other[] = {4, 5, 6};
    pthread_t thread;
    sort(list);
    pthread_create(&thread, NULL, sort, other);
    pthread_join(thread, NULL);
    puts(list[0] == 3 && other[0] == 6 ? "ok" : "no");
}
