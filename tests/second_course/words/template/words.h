#include <stdbool.h>

typedef struct Word {
    char *text;
    struct Word *next;
} Word;
bool word_push(Word **head, const char *text);
bool word_insert(Word **head, const char *text, int (*compare)(const char *, const char *));
Word *word_reverse(Word *head);
void word_clear(Word **head);
