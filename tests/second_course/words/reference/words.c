#include "words.h"

#include <stdlib.h>
#include <string.h>

bool word_push(Word **head, const char *text) {
    Word *word = malloc(sizeof *word);
    char *copy = word != NULL ? strdup(text) : NULL;
    if (copy == NULL) {
        free(word);
        return false;
    }
    *word = (Word){copy, *head};
    *head = word;
    return true;
}

bool word_insert(Word **head, const char *text, int (*compare)(const char *, const char *)) {
    while (*head != NULL && compare((*head)->text, text) < 0) {
        head = &(*head)->next;
    }
    return word_push(head, text);
}

Word *word_reverse(Word *head) {
    if (head == NULL || head->next == NULL) {
        return head;
    }
    Word *last = word_reverse(head->next);
    head->next->next = head;
    head->next = NULL;
    return last;
}

void word_clear(Word **head) {
    while (*head != NULL) {
        Word *word = *head;
        *head = word->next;
        free(word->text);
        free(word);
    }
}
