/* Linked data of any shape, against a naive account of what makes two shapes the same. */
#include "support/made_types.h"
#include "support/test.h"
#include "value/compare.h"
#include "value/conform.h"
#include "value/show.h"

enum { MOST = 6, DATA = 0, FIELDS = 3, NOWHERE = -1 };

static const Type LINK;
static const Field VERTEX_FIELDS[] = {
    {"value", &AN_INT, 0, 0}, {"left", &LINK, 8, 0}, {"right", &LINK, 16, 0}};
static const Type VERTEX = {
    TYPE_STRUCT,     "Vertex",         24, .fields = VERTEX_FIELDS, .field_count = FIELDS,
    .is_node = true, .has_nodes = true};
static const Type LINK = {TYPE_POINTER, "Vertex *", 8, .element = &VERTEX, .has_nodes = true};

/* For each node its value, and the numbers of the nodes that it links to. It starts at node 0. */
typedef struct {
    int nodes[MOST][FIELDS];
} Graph;

static int random_field(GRand *random, int field) {
    int number = g_rand_int_range(random, -3, MOST);
    return field == DATA ? number & 1 : MAX(NOWHERE, number);
}

static Graph random_graph(GRand *random) {
    Graph graph;
    for (int i = 0; i < MOST * FIELDS; i++) {
        graph.nodes[i / FIELDS][i % FIELDS] = random_field(random, i % FIELDS);
    }
    return graph;
}

static Value value_of_graph(Arena *arena, const Graph *graph) {
    Value *fields = ARENA_NEW(arena, Value, (size_t)MOST * FIELDS);
    for (int i = 0; i < MOST * FIELDS; i++) {
        int number = graph->nodes[i / FIELDS][i % FIELDS];
        fields[i] = i % FIELDS == DATA  ? value_int(number)
                    : number == NOWHERE ? (Value){.kind = VALUE_NULL}
                                        : (Value){VALUE_LINK, .count = FIELDS,
                                                  .items = &fields[(ptrdiff_t)number * FIELDS]};
    }
    return (Value){VALUE_LINK, .count = FIELDS, .items = fields};
}

/* With `seen`, a node that comes up again is written as its place in the order. */
static void spell(const Graph *graph, int node, int *seen, int depth, GString *out) {
    if (node == NOWHERE || depth > MOST || (seen != NULL && seen[node] > 0)) {
        g_string_append_printf(out, "#%d", node == NOWHERE ? -1 : seen != NULL ? seen[node] : 0);
        return;
    }
    g_string_append_printf(out, "(%d", graph->nodes[node][DATA]);
    if (seen != NULL) {
        seen[node] = (int)out->len;
    }
    for (int field = DATA + 1; field < FIELDS; field++) {
        spell(graph, graph->nodes[node][field], seen, depth + 1, out);
    }
}

static const char *spelling(Arena *arena, const Graph *graph, bool tells_sharing) {
    GString *out = g_string_new(NULL);
    spell(graph, 0, tells_sharing ? (int[MOST]){0} : NULL, 0, out);
    return arena_take(arena, out).data;
}

static bool are_alike(Arena *arena, const Graph *expected, const Graph *actual) {
    bool has_cycle = strstr(spelling(arena, expected, false), "#0") != NULL;
    return strcmp(spelling(arena, expected, has_cycle), spelling(arena, actual, has_cycle)) == 0;
}

TEST(graphs_match_exactly_when_their_shapes_do_and_a_difference_is_told) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    const Comparison comparison = {.tolerance = -1};
    const GridStyle grid = {.marks = ""};
    int differing = 0;
    for (int round = 0; round < 3000; round++) {
        g_autoptr(Arena) arena = arena_new();
        Graph one = random_graph(random);
        Graph other = one;
        int field = g_rand_int_range(random, 0, FIELDS);
        other.nodes[g_rand_int_range(random, 0, MOST)][field] = random_field(random, field);
        Value expected = value_of_graph(arena, &one);
        Value given = value_of_graph(arena, &other);
        Value actual = value_copy(arena, &given); /* through the encoding */
        assert_ptr_not_equal(actual.items, given.items);
        assert_true(value_conforms(&LINK, &actual, &(Scope){0}));
        bool is_same = are_alike(arena, &one, &other);
        assert_int_equal(values_match(&LINK, &expected, &actual, &comparison), is_same);
        if (!is_same) {
            differing++;
            assert_non_null(
                values_difference(arena, &grid, "g", &LINK, &expected, &actual, &comparison));
            assert_string_not_equal(value_show(arena, &grid, &LINK, &expected),
                                    value_show(arena, &grid, &LINK, &actual));
        }
    }
    assert_in_range(differing, 500, 2500);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(graphs_match_exactly_when_their_shapes_do_and_a_difference_is_told),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
