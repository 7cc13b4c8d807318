typedef struct { int *items, count; } Bag;
int two(void);
int twice(int n);
void bump(int *n);
int corner(int **grid, int cols, int rows);
int last(Bag bag);
const char *rest(const char *text);
void *box(int n);
int unbox(void *b);
