/* Makes a sweep's inputs in three steps. measure() estimates their number and size, so that a sweep
 * that is too large is refused at once. collect() makes and encodes them. Then they are sorted by
 * rank, so that the first input that fails is also the simplest one to show to a student. */
#include "sweep/generate.h"

#include "literal/literal.h"
#include "sweep/maker.h"
#include "value/shape.h"

enum {
    MAX_SWEEP_MEGABYTES = 256,
    MAX_SWEEP_BYTES = MAX_SWEEP_MEGABYTES << 20,
    MAX_FRUITLESS_DRAWS = 10000, /* draws in a row that bring nothing new */
    SAMPLE_MEASURED = 1000,
};

typedef struct {
    Rank rank;
    Bytes encoded;
} Input;

static bool fail_too_large(const Sweep *sweep, GError **error) {
    return node_fail(sweep->arguments->node, error,
                     "these inputs take more than %d MB; make them fewer or smaller",
                     MAX_SWEEP_MEGABYTES);
}

/* Refuses a sweep that is past the limits, without making its inputs. */
static bool measure(const Sweep *sweep, GError **error) {
    bool is_sample = sweep->sample_size > 0;
    g_autoptr(Arena) scratch = arena_new();
    g_auto(Chooser) chooser = chooser_new(is_sample, sweep->seed);
    Maker maker = {.arena = scratch, .chooser = &chooser, .is_measuring = true, .error = error};
    size_t draws = is_sample ? MIN(sweep->sample_size, SAMPLE_MEASURED) : SIZE_MAX;
    double count = 0;
    double bytes = 0;
    size_t drawn = 0;
    size_t dead_ends = 0;
    do {
        arena_reset(scratch);
        if (maker_arguments(&maker, sweep) != NULL) {
            double share = is_sample ? (double)sweep->sample_size / (double)draws : maker.variants;
            count += is_sample ? 0 : share;
            bytes += share * (double)maker.rank.size;
        } else if (*error != NULL) {
            return false;
        } else {
            dead_ends++;
        }
        if (count > MAX_GROUP_CASES || dead_ends > MAX_GROUP_CASES) {
            return node_fail(sweep->arguments->node, error,
                             "this sweep has more than %d cases; narrow it, or use 'sample'",
                             MAX_GROUP_CASES);
        }
        if (bytes > MAX_SWEEP_BYTES) {
            return fail_too_large(sweep, error);
        }
    } while (++drawn < draws && chooser_advance(&chooser));
    return true;
}

static guint hash_bytes(gconstpointer key) {
    const Bytes *bytes = key;
    guint hash = 2166136261U;
    for (size_t i = 0; i < bytes->size; i++) {
        hash = (hash ^ (unsigned char)bytes->data[i]) * 16777619U;
    }
    return hash;
}

static gboolean equal_bytes(gconstpointer a, gconstpointer b) {
    return bytes_equal(*(const Bytes *)a, *(const Bytes *)b);
}

/* Adds the input, unless `seen` is given and already has it. */
static bool add_input(Arena *arena, GArray *inputs, GHashTable *seen, Input input) {
    if (seen != NULL && g_hash_table_contains(seen, &input.encoded)) {
        return false;
    }
    input.encoded = arena_bytes(arena, input.encoded);
    g_array_append_val(inputs, input);
    if (seen != NULL) {
        g_hash_table_add(seen, g_memdup2(&input.encoded, sizeof input.encoded));
    }
    return true;
}

/* Whether an input's lengths could disagree with its arrays. An array that the maker builds always
 * fits, but a literal, a string or an `out` buffer may not. Most sweeps can skip the check. */
static bool needs_length_check(const Domain *domain) {
    if (type_form(domain->type) == FORM_STRING || domain->kind == DOMAIN_CHOICES) {
        return !type_is_number(domain->type);
    }
    bool needs = domain->element != NULL && needs_length_check(domain->element);
    if (domain->kind == DOMAIN_RECORD) {
        size_t undescribed = 0;
        for (size_t i = 0; i < domain->type->field_count; i++) {
            undescribed += type_is_integral(domain->type->fields[i].type) ? 0 : 1;
        }
        for (size_t i = 0; i < domain->member_count; i++) {
            needs = needs || needs_length_check(domain->members[i].domain);
            undescribed -= type_is_integral(domain->members[i].domain->type) ? 0 : 1;
        }
        needs = needs || undescribed > 0;
    }
    return needs;
}

static bool collect(Arena *arena, const Sweep *sweep, GArray *inputs, GError **error) {
    bool is_sample = sweep->sample_size > 0;
    g_autoptr(Arena) scratch = arena_new();
    g_auto(Chooser) chooser = chooser_new(is_sample, sweep->seed);
    g_autoptr(GHashTable) seen =
        is_sample ? g_hash_table_new_full(hash_bytes, equal_bytes, g_free, NULL) : NULL;
    g_autoptr(GString) encoded = g_string_new("");
    Maker maker = {.arena = scratch, .chooser = &chooser, .error = error};
    size_t bytes = 0;
    size_t misses = 0;
    bool checks_lengths = needs_length_check(sweep->arguments);
    do {
        arena_reset(scratch);
        misses++;
        Value *args = maker_arguments(&maker, sweep);
        if (args == NULL ||
            (checks_lengths && !literal_infer_lengths(scratch, sweep->function, args,
                                                      sweep->arguments->node, error))) {
            continue;
        }
        Value list = value_list(args, sweep->function->param_count);
        value_encode(g_string_truncate(encoded, 0), &list);
        if (add_input(arena, inputs, seen, (Input){maker.rank, {encoded->str, encoded->len}})) {
            misses = 0;
            bytes += encoded->len;
        }
        if (bytes > MAX_SWEEP_BYTES) {
            return fail_too_large(sweep, error);
        }
    } while (*error == NULL && chooser_advance(&chooser) &&
             (!is_sample || (inputs->len < sweep->sample_size && misses < MAX_FRUITLESS_DRAWS)));
    return *error == NULL &&
           (inputs->len > 0 || node_fail(sweep->arguments->node, error, "this sweep has no cases"));
}

static gint by_rank(gconstpointer first, gconstpointer second) {
    const Rank *a = &((const Input *)first)->rank;
    const Rank *b = &((const Input *)second)->rank;
    if (a->size != b->size) {
        return a->size < b->size ? -1 : 1;
    }
    if (a->nonsimple != b->nonsimple) {
        return a->nonsimple < b->nonsimple ? -1 : 1;
    }
    return (a->distance > b->distance) - (a->distance < b->distance);
}

GArray *sweep_generate(Arena *arena, const Sweep *sweep, GError **error) {
    g_autoptr(GArray) inputs = g_array_new(FALSE, FALSE, sizeof(Input));
    GError *problem = NULL;
    if (!measure(sweep, &problem) || !collect(arena, sweep, inputs, &problem)) {
        g_propagate_error(error, problem);
        return NULL;
    }
    g_array_sort(inputs, by_rank); /* stable */
    GArray *encoded = g_array_sized_new(FALSE, FALSE, sizeof(Bytes), inputs->len);
    for (guint i = 0; i < inputs->len; i++) {
        g_array_append_val(encoded, g_array_index(inputs, Input, i).encoded);
    }
    return encoded;
}
