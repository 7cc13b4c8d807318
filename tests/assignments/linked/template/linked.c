#include "linked.h"

int length(const Node *head) {
    (void)head;
    return 0;
}

Node *reverse(Node *head) {
    return head;
}

void list_free(Node *head) {
    (void)head;
}
