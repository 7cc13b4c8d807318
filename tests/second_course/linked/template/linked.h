#include <stdbool.h>
#include <stddef.h>

typedef struct Node {
    int value;
    struct Node *prev, *next;
} Node;
typedef struct {
    Node *head, *tail;
    size_t size;
} List;
bool list_push(List *list, int value);
void list_remove(List *list, Node *node);
Node *list_find(const List *list, int value);

typedef struct Ring {
    int value;
    struct Ring *next;
} Ring;
Ring *ring_of(int n);
int ring_length(const Ring *ring);

typedef struct Cell {
    int value;
    struct Cell *next;
} Cell;
bool has_cycle(const Cell *list);
Cell *count_up(int n);
void cells_free(Cell *list);
Cell *reversed(Cell *list);

typedef struct Tree {
    int key;
    struct Tree *right, *left, *parent;
} Tree;
Tree *tree_insert(Tree *root, int key);
Tree *tree_next(Tree *root, Tree *node);

typedef struct Term {
    int depth;
    struct Term *left, *right;
} Term;
Term *full_tree(int depth);

typedef struct Vertex {
    char name;
    int degree;
    struct Vertex **edges;
} Vertex;
typedef struct {
    int count;
    Vertex *vertices;
} Graph;
int edges_into_first(const Graph *graph);
void turn_edge(Graph *graph, int from, int to);

typedef struct {
    int size, count;
    Cell **buckets;
} Table;
void table_add(Table *table, int value);
