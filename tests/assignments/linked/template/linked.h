#pragma once

typedef struct node {
    int value;
    struct node *next;
} Node;

int length(const Node *head);

/* Relinks the nodes, and returns the new head. */
Node *reverse(Node *head);
void list_free(Node *head);
