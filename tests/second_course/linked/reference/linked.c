#include "linked.h"

#include <stdlib.h>

bool list_push(List *list, int value) {
    Node *node = malloc(sizeof *node);
    if (node == NULL) {
        return false;
    }
    *node = (Node){value, list->tail, NULL};
    *(list->tail != NULL ? &list->tail->next : &list->head) = node;
    list->tail = node;
    list->size++;
    return true;
}

void list_remove(List *list, Node *node) {
    *(node->prev != NULL ? &node->prev->next : &list->head) = node->next;
    *(node->next != NULL ? &node->next->prev : &list->tail) = node->prev;
    list->size--;
    free(node);
}

Node *list_find(const List *list, int value) {
    Node *node = list->head;
    while (node != NULL && node->value != value) {
        node = node->next;
    }
    return node;
}

Ring *ring_of(int n) {
    Ring *first = NULL;
    Ring **end = &first;
    for (int i = 0; i < n; i++, end = &(*end)->next) {
        *end = calloc(1, sizeof **end);
    }
    *end = first;
    return first;
}

int ring_length(const Ring *ring) {
    int length = 0;
    for (const Ring *at = ring; at != NULL && (length == 0 || at != ring); at = at->next) {
        length++;
    }
    return length;
}

bool has_cycle(const Cell *list) {
    for (const Cell *fast = list; fast != NULL && fast->next != NULL;) {
        fast = fast->next->next;
        list = list->next;
        if (fast == list) {
            return true;
        }
    }
    return false;
}

Cell *count_up(int n) {
    Cell *head = NULL;
    while (n > 0) {
        Cell *cell = malloc(sizeof *cell);
        *cell = (Cell){n--, head};
        head = cell;
    }
    return head;
}

void cells_free(Cell *list) {
    for (Cell *next = NULL; list != NULL; list = next) {
        next = list->next;
        free(list);
    }
}

Cell *reversed(Cell *list) {
    Cell *done = NULL;
    for (Cell *rest = NULL; list != NULL; done = list, list = rest) {
        rest = list->next;
        list->next = done;
    }
    return done;
}

Tree *tree_insert(Tree *root, int key) {
    Tree *parent = NULL;
    Tree **place = &root;
    while (*place != NULL) {
        parent = *place;
        place = key < parent->key ? &parent->left : &parent->right;
    }
    *place = calloc(1, sizeof **place);
    **place = (Tree){.key = key, .parent = parent};
    return root;
}

Tree *tree_next(Tree *root, Tree *node) {
    if (node->right != NULL) {
        for (node = node->right; node->left != NULL;) {
            node = node->left;
        }
        return node;
    }
    while (node != root && node->parent->right == node) {
        node = node->parent;
    }
    return node->parent;
}

Term *full_tree(int depth) {
    Term *term = depth > 0 ? malloc(sizeof *term) : NULL;
    if (term != NULL) {
        *term = (Term){depth, full_tree(depth - 1), NULL};
        term->right = full_tree(depth - 1);
    }
    return term;
}

int edges_into_first(const Graph *graph) {
    int count = 0;
    for (int v = 0; v < graph->count; v++) {
        for (int e = 0; e < graph->vertices[v].degree; e++) {
            count += graph->vertices[v].edges[e] == graph->vertices;
        }
    }
    return count;
}

void turn_edge(Graph *graph, int from, int to) {
    graph->vertices[from].edges[0] = &graph->vertices[to];
}

void table_add(Table *table, int value) {
    Cell *cell = malloc(sizeof *cell);
    Cell **chain = &table->buckets[value % table->size];
    *cell = (Cell){value, *chain};
    *chain = cell;
    table->count++;
}
