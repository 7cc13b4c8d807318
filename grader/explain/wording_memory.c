/* The sanitizers' findings, and pointers that could not be followed. */
#include "explain/wording.h"

#include "base/text.h"
#include "explain/flexible.h"
#include "source/tokens.h"
#include <stdlib.h>

static const char *on_line(const StoppedCall *stopped, const char *verb, const Location *where) {
    const char *line =
        text_line_name(stopped->arena, stopped->sources.count, where->file, where->line);
    return where->file != NULL ? arena_printf(stopped->arena, "%s on line %s", verb, line) : "";
}

static const char *region_name(const StoppedCall *stopped) {
    const Region *region = &stopped->stop->state.fault.region;
    if (region->name[0] != '\0') {
        bool is_literal =
            region->name[0] == '*' || region->name[0] == '<' || region->name[0] == '.';
        return is_literal ? "a string literal"
                          : text_one_line(stopped->arena, bytes_of(region->name));
    }
    return arena_printf(stopped->arena, "%s%s",
                        strcmp(region->kind, "heap") == 0 ? "a block" : "an array",
                        on_line(stopped, " allocated", &stopped->allocated));
}

static const char *element_count(Arena *arena, uint64_t count) {
    if (count < 2) {
        return count == 0 ? "no elements" : "only 1 element, at index 0";
    }
    return arena_printf(arena, "%" G_GUINT64_FORMAT " elements, at indexes 0 to %" G_GUINT64_FORMAT,
                        count, count - 1);
}

static const char *overrun(const StoppedCall *stopped, const char *verb) {
    Arena *arena = stopped->arena;
    const Fault *fault = &stopped->stop->state.fault;
    const Region *region = &fault->region;
    if (region->kind[0] == '\0') {
        return arena_printf(arena, "Your code %s outside an array. Check the index.", verb);
    }
    const char *name = region_name(stopped);
    int64_t offset = region->offset;
    uint64_t size = region->size;
    uint64_t unit = region->element_size;
    FlexibleUse use =
        flexible_use(arena, stopped->function, &stopped->sources, region, stopped->where.text);
    if (use.member != NULL && use.member->offset <= size) {
        name = arena_printf(arena, "%s in %s", use.member->name, name);
        offset -= (int64_t)use.member->offset;
        size -= use.member->offset;
        unit = use.member->type->element->size;
    } else if (use.is_possible) {
        unit = 0;
    } else if (unit == 0 && fault->size <= 8) {
        unit = fault->size; /* One access tells it, if it fits the array evenly. */
    }
    const char *side = offset < 0 ? "before the start" : "past the end";
    if (unit > 0 && unit <= G_MAXINT32 && size % unit == 0 && offset % (int64_t)unit == 0) {
        return arena_printf(
            arena, "Your code %s %s of %s, at index %" G_GINT64_FORMAT ". It has %s.", verb, side,
            name, offset / (int64_t)unit, element_count(arena, size / unit));
    }
    return arena_printf(
        arena,
        "Your code %s %s of %s, at byte %" G_GINT64_FORMAT ". It has %" G_GUINT64_FORMAT
        " byte%s.%s",
        verb, side, region_name(stopped), region->offset, region->size, text_plural(region->size),
        stopped->allocated.file != NULL ? " Check the size that you allocate." : "");
}

static const char *bad_free(const StoppedCall *stopped) {
    if (stopped->where.file == NULL && stopped->stop->state.phase == PHASE_RELEASING) {
        return arena_printf(
            stopped->arena,
            "The caller frees what %s returns, so that must come straight from malloc "
            "and not be freed already.",
            stopped->function->name);
    }
    return "Your code freed a pointer that malloc did not return. Free only the start of an "
           "allocated block.";
}

const char *wording_of_bad_access(const StoppedCall *stopped) {
    Arena *arena = stopped->arena;
    const Fault *fault = &stopped->stop->state.fault;
    const char *verb = fault->is_write != 0 ? "wrote" : "read";
    if (strcmp(fault->check, "heap-use-after-free") == 0) {
        return arena_printf(arena, "Your code %s %s after it was freed%s.",
                            fault->is_write != 0 ? "wrote to" : "read", region_name(stopped),
                            on_line(stopped, "", &stopped->freed));
    }
    if (strcmp(fault->check, "double-free") == 0) {
        return arena_printf(arena, "Your code freed the same block twice%s.",
                            on_line(stopped, ", first", &stopped->freed));
    }
    if (strcmp(fault->check, "bad-free") == 0) {
        return bad_free(stopped);
    }
    if (g_str_has_prefix(fault->check, "stack-use-after")) {
        return arena_printf(arena, "Your code %s %s after the block that declares it had ended.",
                            verb, region_name(stopped));
    }
    if (g_str_has_suffix(fault->check, "param-overlap")) {
        return "Your code copied between two places that overlap. Use memmove for that.";
    }
    if (strcmp(fault->check, "negative-size-param") == 0) {
        return "Your code passed a negative size to a library function.";
    }
    return overrun(stopped, verb);
}

/* The expression before the bracket that the column points to or follows, such as `b[x]`. */
static const char *indexed_array(Arena *arena, const Location *where) {
    Tokens tokens = tokenize(arena, bytes_of(where->text != NULL ? where->text : ""));
    const Token *end = tokens.items + tokens.count;
    const Token *open = tokens.items;
    while (open < end && (open->column < where->column || !token_is(open, "["))) {
        open++;
    }
    const Token *first = open;
    for (int depth = 0; first > tokens.items && open < end;) {
        first--;
        depth += (int)token_is(first, "]") - (int)token_is(first, "[");
        if (depth == 0 && first->kind == TOKEN_WORD) {
            return arena_bytes(arena, (Bytes){first->text.data,
                                              (size_t)(open->text.data - first->text.data)})
                .data;
        }
    }
    return "an array";
}

static const char *bad_index(const StoppedCall *stopped, const char *detail) {
    g_auto(GStrv) found = g_regex_split_simple("^index (-?\\d+) [^[]*\\[(\\d+)\\]", detail, 0, 0);
    if (g_strv_length(found) < 3) {
        return arena_printf(stopped->arena, "Your code used index %ld of %s, which is outside it.",
                            strtol(detail + strcspn(detail, "-0123456789"), NULL, 10),
                            indexed_array(stopped->arena, &stopped->where));
    }
    return arena_printf(stopped->arena, "Your code used index %s of %s. It has %s.", found[1],
                        indexed_array(stopped->arena, &stopped->where),
                        element_count(stopped->arena, g_ascii_strtoull(found[2], NULL, 10)));
}

const char *wording_of_undefined(const StoppedCall *stopped) {
    static const struct {
        const char *kind, *words;
        bool has_detail;
    } KINDS[] = {
        {"null", "Your code followed a NULL pointer", false},
        {"divide-by-zero", "Your code divided by zero", false},
        {"integer-overflow", "A calculation gave a number too large for its type", true},
        {"shift", "Your code shifted bits further than their type allows", true},

        {"vla", "Your code declared an array whose length is not positive", true},
        {"misaligned",
         "Your code followed a pointer that holds garbage, perhaps one that was never given a "
         "value",
         false},
        {"pointer-overflow", "Your code indexed a pointer that is NULL or holds garbage", false},
    };
    const Fault *fault = &stopped->stop->state.fault;
    char *detail = text_one_line(stopped->arena, bytes_of(fault->detail));
    *detail = g_ascii_tolower(*detail);
    if (strcmp(fault->check, "out-of-bounds-index") == 0) {
        return bad_index(stopped, detail);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(KINDS); i++) {
        if (strstr(fault->check, KINDS[i].kind) != NULL) {
            const char *colon = strstr(detail, ": ");
            return KINDS[i].has_detail ? arena_printf(stopped->arena, "%s: %s.", KINDS[i].words,
                                                      colon != NULL ? colon + 2 : detail)
                                       : arena_printf(stopped->arena, "%s.", KINDS[i].words);
        }
    }
    return arena_printf(stopped->arena, "Your code did something that C leaves undefined: %s.",
                        detail);
}

static const char *bad_pointer(const StoppedCall *stopped) {
    const Fault *fault = &stopped->stop->state.fault;
    if (fault->region.offset >= 0 && (uint64_t)fault->region.offset < fault->region.size) {
        return arena_printf(stopped->arena, "points to memory that was already freed%s",
                            on_line(stopped, "", &stopped->freed));
    }
    /* A block that is too small is left at its very end. Any other is only a neighbour. */
    if (fault->region.kind[0] == '\0' || (uint64_t)fault->region.offset != fault->region.size) {
        return "points to memory that was already freed, or that was never allocated";
    }
    if (fault->size <= fault->region.size) {
        return arena_printf(stopped->arena, "reaches past the end of %s", region_name(stopped));
    }
    return arena_printf(stopped->arena,
                        "needs %" G_GUINT64_FORMAT
                        " byte%s in %s, which has only %" G_GUINT64_FORMAT ". Check its size",
                        fault->size, text_plural(fault->size), region_name(stopped),
                        fault->region.size);
}

/* The runner's way to a bad pointer has @ for the whole value. */
static const char *path_from(const StoppedCall *stopped, const char *whole) {
    GString *path =
        g_string_new(text_one_line(stopped->arena, bytes_of(stopped->stop->state.fault.detail)));
    g_string_replace(path, "@", whole, 1);
    return g_strchomp((char *)arena_take(stopped->arena, path).data);
}

/* The subject of the sentence. */
static const char *bad_part(const StoppedCall *stopped) {
    Arena *arena = stopped->arena;
    const JobState *state = &stopped->stop->state;
    const Function *function = stopped->function;
    size_t param = (size_t)state->part - PART_PARAMS;
    bool is_whole = *state->fault.detail == '\0';
    if (param < function->param_count) {
        const char *name = function->params[param].name;
        return arena_printf(arena, "After the call, %s",
                            is_whole ? name : path_from(stopped, name));
    }
    if (function->role == ROLE_LOOK) {
        return arena_printf(arena, "By then, %s",
                            is_whole ? "the value" : path_from(stopped, "value"));
    }
    return is_whole ? arena_printf(arena, "The result of %s", function->name)
                    : arena_printf(arena, "In what %s returned, %s", function->name,
                                   path_from(stopped, "result"));
}

const char *wording_of_bad_result(const StoppedCall *stopped) {
    static const char *const PROBLEMS[] = {
        [BAD_UNSET] = "holds a pointer that was never given a value",
        [BAD_LOCAL] = "points to a local variable, which is gone once its function returns",
        [BAD_LENGTH] = "has a length that is more than there is room for",
        [BAD_UNTERMINATED] =
            "is a string with no '\\0' at its end. Leave room for one, and write it",
        [BAD_ENDLESS] = "has more than the limit of 100,000 nodes",
        [BAD_NO_SENTINEL] = "has no sentinel at its end. Leave room for one, and write it",
        [BAD_BORROWED] = "is not a copy: releasing it freed memory of an argument",
        [BAD_NOT_OWNED] = ("holds a pointer that the caller cannot free. Each must be a block of "
                           "its own, from malloc"),
        [BAD_SHARED] = "has rows that share memory, so changing one would change another",
        [BAD_REUSED] =
            "shares memory with the result of an earlier call. Each call must allocate its own",
    };
    const JobState *state = &stopped->stop->state;
    size_t code = state->fault.bad_result;
    if (code == BAD_BORROWED && *state->fault.detail != '\0') {
        return arena_printf(stopped->arena,
                            "That freed the argument %s, which is still its caller's. Keep a copy "
                            "of it, and not the pointer.",
                            text_one_line(stopped->arena, bytes_of(state->fault.detail)));
    }
    bool is_listed = code < G_N_ELEMENTS(PROBLEMS) && PROBLEMS[code] != NULL;
    return arena_printf(stopped->arena, "%s %s.", bad_part(stopped),
                        is_listed ? PROBLEMS[code] : bad_pointer(stopped));
}

const char *wording_of_leak(Arena *arena, const Leak *leak, const char *line) {
    uint64_t blocks = leak->blocks - leak->files;
    GString *text = g_string_new(NULL);
    if (blocks > 0) {
        g_string_append_printf(text,
                               "%" G_GUINT64_FORMAT " block%s of memory (%" G_GUINT64_FORMAT
                               " byte%s) %s never freed.",
                               blocks, text_plural(blocks), leak->bytes, text_plural(leak->bytes),
                               blocks == 1 ? "was" : "were");
    }
    if (leak->files > 0) {
        g_string_append_printf(text, "%s%" G_GUINT64_FORMAT " %s never closed with fclose.",
                               blocks > 0 ? " " : "", leak->files,
                               leak->files == 1 ? "file was" : "files were");
    }
    if (line != NULL) {
        g_string_append_printf(text, " %s %s on line %s.",
                               (leak->files > 0 ? leak->files : blocks) == 1 ? "It was" : "One was",
                               leak->files > 0 ? "opened" : "allocated", line);
    } else if (leak->site == 0 && leak->files == 0) {
        g_string_append_printf(text, " %s part of an argument, such as a node or a string in one.",
                               blocks == 1 ? "It is" : "They are");
    }
    return arena_take(arena, text).data;
}
