#include "inspect/frames.h"

#include "source/paths.h"

enum { MOST_VARIABLES = 500, DEEPEST_TYPE = 8 };

/* The operations that gcc and clang use for unoptimised code need only one running value. */
static bool apply(const StackFrame *frame, const Dwarf_Op *operation, uint64_t *value) {
    unsigned atom = operation->atom;
    if (atom >= DW_OP_breg0 && atom <= DW_OP_breg31) {
        uint64_t content = frame->saved->registers[atom - DW_OP_breg0];
        *value = content + operation->number;
        return content != 0;
    }
    switch (atom) {
    case DW_OP_addr:
        *value = frame->snapshot->header.image_start + operation->number;
        return true;
    case DW_OP_fbreg:
        *value = frame->base + operation->number;
        return true;
    case DW_OP_call_frame_cfa:
        *value = frame->saved->frame_address;
        return true;
    case DW_OP_plus_uconst:
        *value += operation->number;
        return true;
    case DW_OP_deref:
        return snapshot_copy(frame->snapshot, *value, value, sizeof *value);
    default:
        return false;
    }
}

static bool evaluate(const StackFrame *frame, Dwarf_Die *die, unsigned name, uint64_t *value) {
    Dwarf_Attribute attribute;
    Dwarf_Op *operations = NULL;
    size_t count = 0;
    bool is_known = dwarf_getlocation_addr(dwarf_attr(die, name, &attribute), frame->saved->code,
                                           &operations, &count, 1) == 1 &&
                    count > 0;
    *value = 0;
    if (is_known && name == DW_AT_frame_base && operations->atom >= DW_OP_reg0 &&
        operations->atom <= DW_OP_reg31) {
        *value = frame->saved->registers[operations->atom - DW_OP_reg0];
        return true;
    }
    for (size_t i = 0; is_known && i < count; i++) {
        is_known = apply(frame, &operations[i], value);
    }
    return is_known;
}

/* gcc gives the last index as an expression, and clang gives the count in a hidden variable. */
uint64_t frame_length(const StackFrame *frame, Dwarf_Die *subrange) {
    Dwarf_Attribute attribute;
    Dwarf_Die variable;
    uint64_t value = 0;
    if (die_length(subrange, &value)) {
        return value;
    }
    if (evaluate(frame, subrange, DW_AT_upper_bound, &value)) {
        return value + 1;
    }
    bool is_known = dwarf_formref_die(dwarf_attr(subrange, DW_AT_count, &attribute), &variable) &&
                    evaluate(frame, &variable, DW_AT_location, &value) &&
                    snapshot_copy(frame->snapshot, value, &value, sizeof value);
    return is_known ? value : 0;
}

uint64_t frame_size_of(const StackFrame *frame, Dwarf_Die *type) {
    Dwarf_Die bare;
    Dwarf_Die element;
    uint64_t count = 1;
    for (int depth = 0; depth < DEEPEST_TYPE && type != NULL && dwarf_peel_type(type, &bare) == 0;
         depth++) {
        Dwarf_Word size = 0;
        if (dwarf_tag(&bare) != DW_TAG_array_type) {
            return dwarf_aggregate_size(&bare, &size) == 0 ? count * size : 0;
        }
        FOR_EACH_CHILD(subrange, &bare) {
            count *= frame_length(frame, subrange);
        }
        type = die_type_of(&bare, &element);
    }
    return 0;
}

/* ASan keeps a call's arrays together behind three words: a mark, the address of a text that lists
 * them, and the address of the function. gcc's debug information places them by a register that may
 * have been used for something else since, so that list is believed first. */
static uint64_t find_guarded(const StackFrame *frame, Dwarf_Die *function) {
    enum { ASAN_MARK = 0x41b58ab3, SEARCHED = 256 << 10 };
    Dwarf_Addr code = 0;
    dwarf_lowpc(function, &code);
    uint64_t words[3];
    for (uint64_t at = frame->saved->frame_address - sizeof words;
         frame->saved->frame_address - at < SEARCHED &&
         snapshot_copy(frame->snapshot, at, words, sizeof words);
         at -= sizeof *words) {
        if (words[0] == ASAN_MARK && words[2] == frame->snapshot->header.image_start + code) {
            return at;
        }
    }
    return 0;
}

/* The list is a count, and then "OFFSET SIZE LENGTH NAME:LINE" for each variable. */
static bool locate_guarded(const StackFrame *frame, int line, LiveVariable *variable) {
    enum { LONGEST_LIST = 2000 };
    uint64_t list = 0;
    snapshot_copy(frame->snapshot, frame->guarded + sizeof list, &list, sizeof list);
    const MemoryPiece *piece =
        frame->guarded != 0 ? snapshot_piece(frame->snapshot, list, 1) : NULL;
    if (piece == NULL) {
        return false;
    }
    size_t skipped = list - piece->address;
    g_autofree char *text =
        g_strndup(piece->bytes.data + skipped, MIN(piece->bytes.size - skipped, LONGEST_LIST));
    g_autofree char *name = g_strdup_printf("%s:%d", variable->name, line);
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    for (guint i = 1; i + 3 < g_strv_length(words); i += 4) {
        if (strcmp(words[i + 3], name) == 0) {
            variable->address = frame->guarded + g_ascii_strtoull(words[i], NULL, 10);
            return true;
        }
    }
    return false;
}

static void add_variables(Arena *arena, StackFrame *frame, Dwarf_Die *scope) {
    FOR_EACH_CHILD(die, scope) {
        LiveVariable variable = {dwarf_diename(die), .frame = frame,
                                 .is_parameter = dwarf_tag(die) == DW_TAG_formal_parameter};
        int line = 0;
        dwarf_decl_line(die, &line);
        bool is_declared = dwarf_tag(scope) == DW_TAG_compile_unit || (size_t)line <= frame->line;
        if ((variable.is_parameter || dwarf_tag(die) == DW_TAG_variable) && is_declared &&
            variable.name != NULL && frame->variable_count < MOST_VARIABLES &&
            die_type_of(die, &variable.type) != NULL &&
            (locate_guarded(frame, line, &variable) ||
             evaluate(frame, die, DW_AT_location, &variable.address))) {
            *ARENA_PUSH(arena, frame->variables, frame->variable_count) = variable;
        }
    }
}

static bool read_frame(Arena *arena, Dwarf_Die *unit, StackFrame *frame) {
    Dwarf_Line *place = dwarf_getsrc_die(unit, frame->saved->code);
    const char *path = dwarf_linesrc(place, NULL, NULL);
    int line = 0;
    if (path == NULL || dwarf_lineno(place, &line) != 0) {
        return false;
    }
    frame->file = path_as_source(arena, path);
    frame->line = (size_t)line;
    g_autofree Dwarf_Die *scopes = NULL;
    int count = dwarf_getscopes(unit, frame->saved->code, &scopes);
    for (int i = 0; i < count && frame->function == NULL; i++) {
        if (dwarf_tag(&scopes[i]) == DW_TAG_subprogram &&
            evaluate(frame, &scopes[i], DW_AT_frame_base, &frame->base)) {
            frame->function = dwarf_diename(&scopes[i]);
            frame->guarded = find_guarded(frame, &scopes[i]);
        }
    }
    for (int i = 0; i < count; i++) {
        add_variables(arena, frame, &scopes[i]);
    }
    return frame->function != NULL;
}

void frames_read(Arena *arena, Dwarf *dwarf, const JobSnapshot *snapshot, StackFrames *frames) {
    frames->count = 0;
    for (size_t i = 0; i < snapshot->header.frame_count; i++) {
        StackFrame *frame = &frames->items[frames->count];
        *frame = (StackFrame){snapshot, &snapshot->header.frames[i], .function = NULL};
        /* dwarf_addrdie() needs a table that clang does not write. */
        Dwarf_CU *unit = NULL;
        Dwarf_Die die;
        bool is_found = false;
        while (!is_found && dwarf_get_units(dwarf, unit, &unit, NULL, NULL, &die, NULL) == 0) {
            is_found = dwarf_haspc(&die, frame->saved->code) == 1;
        }
        frames->count += is_found && read_frame(arena, &die, frame);
    }
}
