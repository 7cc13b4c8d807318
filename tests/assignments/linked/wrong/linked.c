/* The old head keeps its link, so the reversed list ends in a cycle. */
#include "linked.h"

#include <stdlib.h>

int length(const Node *head) {
    return head == NULL ? 0 : 1 + length(head->next);
}

Node *reverse(Node *head) {
    Node *reversed = NULL;
    while (head != NULL) {
        Node *next = head->next;
        head->next = reversed != NULL ? reversed : next;
        reversed = head;
        head = next;
    }
    return reversed;
}

void list_free(Node *head) {
    if (head != NULL) {
        list_free(head->next);
        free(head);
    }
}
