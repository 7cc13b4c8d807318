#include <stdbool.h>
#include <stddef.h>

typedef struct {
    size_t count;
    int cells[];
} Row;
Row *row_doubled(const Row *source);

typedef enum { NUMBER, WORD, NAME, END } Kind;
typedef struct {
    Kind kind;
    union {
        double number;
        char *text;
    } value;
} Token;
Token token_next(Token token);

typedef struct {
    const char *name;
    int code;
} Option;
int count_words(const char **words);
int *primes_below(int n);
int code_of(const Option *options, const char *name);
int *pairs_of(const char *text, int extra);

void sort(void *base, size_t count, size_t size, int (*compare)(const void *, const void *));
void each(const int *list, int n, void (*visit)(void *context, int value), void *context);
int by_number(const void *a, const void *b);

extern int counter;
extern char label[8];
extern char *cache;
int next_id(void);
int remember(int n);
int halve(int n);

char *join(const char *a, const char *b);
void fill_some(int *cells, int n);

typedef struct {
    int *items;
    int count, capacity;
} Vector;
void vector_init(Vector *vector);
bool vector_push(Vector *vector, int value);
void vector_destroy(Vector *vector);

typedef struct Stack Stack;
Stack *stack_new(void);
void stack_free(Stack *stack);
bool stack_push(Stack *stack, int value);
int stack_pop(Stack *stack);

typedef struct {
    Kind kind;
    char *text;
    char unit[4];
} Reading;
Reading reading_of(Kind kind);
size_t digits_of(int n, int **digits);
void name_of(int n, char **name);

typedef struct {
    const char *title;
    int (*compare)(const void *, const void *);
} Shelf;
void shelf_set(Shelf *shelf, const char *title, int (*compare)(const void *, const void *));
