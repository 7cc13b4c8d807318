/* A prompt is much the same in every case, and an answer is not. */
#include "check/prompts.h"

#include "base/text.h"
#include "case/prompts.h"
#include "prepare/group.h"

enum { MOST_CASES = 200, LONGEST_SHOWN = 60 };

typedef struct {
    Prompts prompts;
    Bytes early; /* the first line of the answer, if a read follows it */
} ReferenceOutput;

/* False unless the reference gives the output of the case's last call, without its prompts. */
static bool read_output(Arena *arena, const Prepared *prepared, const Group *group, size_t index,
                        ReferenceOutput *output) {
    const PreparedGroup *cases = prepared_group(prepared, group);
    Case test = group_case(prepared->artifacts, group, cases, index, arena);
    const Call *call = &test.calls[test.call_count - 1];
    if (!test.comparison.ignore_prompts || call->answers[0][PART_STDOUT].kind != VALUE_REFERENCE) {
        return false;
    }
    Bytes bytes = records_at(&cases->replies, index);
    Value reply;
    if (!value_decode(arena, &bytes, &reply)) {
        return false;
    }
    const Value *pieces = &reply.items[test.call_count - 1].items[PART_STDOUT];
    Prompts *prompts = &output->prompts;
    if (!prompts_find(arena, &test, call, pieces, prompts)) {
        return false;
    }
    size_t last_read = prompts->printed.size - pieces->items[pieces->count - 1].count;
    output->early = text_line((Bytes){prompts->answer.data, prompts_offset(prompts, last_read)}, 1);
    return true;
}

static char *letters_of(Arena *arena, Bytes text) {
    char *letters = ARENA_NEW(arena, char, text.size + 1);
    for (size_t i = 0, count = 0; i < text.size; i++) {
        if (g_ascii_isalpha(text.data[i])) {
            letters[count++] = text.data[i];
        }
    }
    return letters;
}

static Bytes text_of(const Prompts *prompts, const Prompt *prompt) {
    return (Bytes){prompts->printed.data + prompt->start, prompt->end - prompt->start};
}

/* A prompt that only one case has, numbers aside; or an empty text. */
static Bytes lone_prompt(Arena *arena, const ReferenceOutput *outputs, size_t count) {
    g_autoptr(GHashTable) owners = g_hash_table_new(g_str_hash, g_str_equal);
    for (int pass = 0; pass < 2; pass++) {
        for (const ReferenceOutput *output = outputs; output < outputs + count; output++) {
            for (size_t i = 0; i < output->prompts.count; i++) {
                Bytes text = text_of(&output->prompts, &output->prompts.items[i]);
                char *key = letters_of(arena, text);
                void *owner = g_hash_table_contains(owners, key) ? g_hash_table_lookup(owners, key)
                                                                 : (void *)output;
                if (pass == 1 && owner != NULL && *key != '\0') {
                    return text;
                }
                g_hash_table_insert(owners, key, owner == output ? owner : NULL);
            }
        }
    }
    return bytes_of("");
}

static const char *shown(Arena *arena, Bytes text) {
    return text_quoted(arena, (Bytes){text.data, MIN(text.size, LONGEST_SHOWN)});
}

const char *doubt_on_prompts(Arena *arena, const Prepared *prepared, const Group *group) {
    ReferenceOutput outputs[MOST_CASES];
    size_t count = 0;
    bool starts_alike = true;
    for (size_t i = 0; i < MIN(prepared_case_count(prepared, group), MOST_CASES); i++) {
        if (read_output(arena, prepared, group, i, &outputs[count])) {
            starts_alike &= bytes_equal(outputs[count++].early, outputs->early);
        }
    }
    if (count > 0 && starts_alike && *letters_of(arena, outputs->early) != '\0') {
        return arena_printf(arena,
                            "the reference prints %s before a read in every case, and that is "
                            "taken for an answer; if it is a prompt, end it with a colon",
                            shown(arena, outputs->early));
    }
    Bytes lone = count > 1 ? lone_prompt(arena, outputs, count) : bytes_of("");
    return lone.size == 0
               ? NULL
               : arena_printf(arena,
                              "the reference prints %s in one case only, and that is taken for a "
                              "prompt; if it is an answer, nothing judges it",
                              shown(arena, lone));
}
