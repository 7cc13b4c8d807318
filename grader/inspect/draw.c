/* Memory counts as unwritten if it still holds the byte with which the compiler or the runner fills
 * new memory. A pointer is drawn as what it points to, as far as that array or block goes.
 * Addresses are never shown. Every drawing stops at a fixed width and depth, so a cycle is
 * harmless. */
#include "inspect/draw.h"

#include "base/text.h"
#include "value/wire.h"

#include <inttypes.h>

enum { WIDTH = 72, DEEPEST = 6, MOST_CHARACTERS = 48, MOST_BYTES = 512 << 10, MOST_DIMENSIONS = 4 };

typedef struct {
    Arena *arena;
    const StackFrames *frames;
    const StackFrame *frame;
    GString *out;
    int depth;
    bool *lacks_terminator;
    const char *marks;
    bool is_element;
} Drawing;

/* `count` values of one type in a row. A row of a table has further `lengths` of its own. */
typedef struct {
    Dwarf_Die *type;
    uint64_t address, count;
    const uint64_t *lengths;
    size_t length_count;
} ElementRow;

static bool draw_value(Drawing drawing, Dwarf_Die *type, uint64_t address);

/* gcc's fill, clang's, and the runner's. */
static bool is_fill(char byte) {
    return byte == (char)0xfe || byte == (char)0xaa || byte == (char)GARBAGE;
}

/* Empty unless the snapshot has the first byte; it may lack the last. */
static Bytes bytes_at(const Drawing *drawing, uint64_t address, uint64_t size) {
    const JobSnapshot *snapshot = drawing->frame->snapshot;
    const MemoryPiece *piece = snapshot_piece(snapshot, address, size);
    piece = piece != NULL ? piece : snapshot_piece(snapshot, address, 1);
    uint64_t skipped = piece != NULL ? address - piece->address : 0;
    return piece != NULL
               ? (Bytes){piece->bytes.data + skipped, MIN(size, piece->bytes.size - skipped)}
               : bytes_of("");
}

static bool is_unwritten(Bytes bytes) {
    return bytes.size > 0 && is_fill(*bytes.data) &&
           memcmp(bytes.data, bytes.data + 1, bytes.size - 1) == 0;
}

static Dwarf_Word encoding_of(Dwarf_Die *type) {
    Dwarf_Die bare;
    Dwarf_Word encoding = 0;
    return dwarf_peel_type(type, &bare) == 0 && die_number(&bare, DW_AT_encoding, &encoding)
               ? encoding
               : 0;
}

static bool is_character(Dwarf_Die *type) {
    Dwarf_Die bare;
    return dwarf_peel_type(type, &bare) == 0 && g_strcmp0(dwarf_diename(&bare), "char") == 0;
}

#define LOAD(type, bytes) (*(type *)memcpy(&(type){0}, (bytes).data, sizeof(type)))

static int64_t load_signed(Bytes bytes) {
    return bytes.size == 1   ? LOAD(int8_t, bytes)
           : bytes.size == 2 ? LOAD(int16_t, bytes)
           : bytes.size == 4 ? LOAD(int32_t, bytes)
                             : LOAD(int64_t, bytes);
}

static bool is_mark(const Drawing *drawing, int64_t number) {
    return drawing->is_element && drawing->marks != NULL && number >= ' ' && number <= '~' &&
           strchr(drawing->marks, (int)number) != NULL;
}

static bool draw_number(const Drawing *drawing, Dwarf_Die *type, Bytes bytes) {
    if (bytes.size > sizeof(int64_t) || (bytes.size & (bytes.size - 1)) != 0) {
        return false;
    }
    GString *out = drawing->out;
    int64_t number = load_signed(bytes);
    Dwarf_Word encoding = encoding_of(type);
    if (encoding == DW_ATE_float && bytes.size >= sizeof(float)) {
        bool is_float = bytes.size == sizeof(float);
        g_string_append_printf(out, "%.*g", is_float ? 7 : 15,
                               is_float ? LOAD(float, bytes) : LOAD(double, bytes));
    } else if (encoding == DW_ATE_boolean) {
        g_string_append(out, number != 0 ? "true" : "false");
    } else if (is_character(type) && (number == 0 || number == '\n')) {
        g_string_append(out, number == 0 ? "'\\0'" : "'\\n'");
    } else if (is_character(type) ? g_ascii_isprint(*bytes.data) : is_mark(drawing, number)) {
        g_string_append_printf(out, "'%c'", (char)number);
    } else if (encoding == DW_ATE_unsigned || encoding == DW_ATE_unsigned_char) {
        g_string_append_printf(out, "%" PRIu64,
                               (uint64_t)number & UINT64_MAX >> (64 - 8 * bytes.size));
    } else {
        g_string_append_printf(out, "%" PRId64, number);
    }
    return true;
}

static bool draw_enum(const Drawing *drawing, Dwarf_Die *type, Bytes bytes) {
    FOR_EACH_CHILD(constant, type) {
        Dwarf_Word value = 0;
        if (bytes.size == sizeof(int) && die_number(constant, DW_AT_const_value, &value) &&
            (int64_t)value == load_signed(bytes) && dwarf_diename(constant) != NULL) {
            g_string_append(drawing->out, dwarf_diename(constant));
            return true;
        }
    }
    return draw_number(drawing, type, bytes);
}

/* Only the outermost string says in words that it has no end: the rows of a board have none. */
static void draw_characters(const Drawing *drawing, Bytes room, uint64_t size) {
    size_t length = 0;
    while (length < room.size && room.data[length] != '\0' &&
           !is_unwritten((Bytes){room.data + length, MIN(2, room.size - length)})) {
        length++;
    }
    bool is_ended = length < room.size ? room.data[length] == '\0' : room.size < size;
    g_string_append(drawing->out,
                    text_quoted(drawing->arena, (Bytes){room.data, MIN(length, MOST_CHARACTERS)}));
    g_string_append(drawing->out, length > MOST_CHARACTERS ? "..." : "");
    if (!is_ended && drawing->lacks_terminator != NULL) {
        g_string_append(drawing->out, length < room.size ? " and then ?, with no '\\0'"
                                                         : ", which fills it, with no '\\0'");
        *drawing->lacks_terminator = true;
    }
}

static bool draw_elements(Drawing drawing, ElementRow all) {
    enum { FEW = 3 };
    uint64_t size = frame_size_of(drawing.frame, all.type);
    for (size_t i = 0; i < all.length_count; i++) {
        size *= all.lengths[i];
    }
    Bytes room = bytes_at(&drawing, all.address, size * all.count);
    if (size == 0 || size > MOST_BYTES || room.size < size) {
        return false;
    }
    if (all.length_count == 0 && is_character(all.type) && !is_unwritten(room)) {
        draw_characters(&drawing, room, all.count);
        return true;
    }
    drawing.lacks_terminator = NULL;
    drawing.is_element = true;
    g_string_append_c(drawing.out, '{');
    for (uint64_t i = 0; i < all.count; i++) {
        uint64_t left = all.count - i;
        Bytes rest = {room.data + MIN(i * size, room.size), room.size - MIN(i * size, room.size)};
        g_string_append(drawing.out, i > 0 ? ", " : "");
        if (left > FEW && is_unwritten(rest)) {
            g_string_append_printf(drawing.out, "? %" PRIu64 " times", left);
            break;
        }
        ElementRow row = {all.type, all.address + i * size, all.length_count > 0 ? *all.lengths : 0,
                          all.lengths + (all.length_count > 0), all.length_count - 1};
        if (drawing.out->len > WIDTH) {
            g_string_append_printf(drawing.out, "... %" PRIu64 " more", left);
            break;
        }
        if (!(all.length_count > 0 ? draw_elements(drawing, row)
                                   : draw_value(drawing, all.type, row.address))) {
            g_string_append(drawing.out, "...");
        }
    }
    g_string_append_c(drawing.out, '}');
    return true;
}

static bool draw_array(Drawing drawing, Dwarf_Die *type, uint64_t address) {
    uint64_t lengths[MOST_DIMENSIONS];
    size_t count = 0;
    FOR_EACH_CHILD(subrange, type) {
        if (count == MOST_DIMENSIONS) {
            return false;
        }
        lengths[count++] = frame_length(drawing.frame, subrange);
    }
    Dwarf_Die element;
    return count > 0 && die_type_of(type, &element) != NULL &&
           draw_elements(drawing,
                         (ElementRow){&element, address, *lengths, lengths + 1, count - 1});
}

/* How many bytes there are from here to the end of the block or variable; 0 if it is in none. */
static uint64_t room_from(const Drawing *drawing, uint64_t address) {
    const MemoryPiece *piece = snapshot_piece(drawing->frame->snapshot, address, 1);
    if (piece != NULL && piece->is_block) {
        return piece->address + piece->bytes.size - address;
    }
    const StackFrames *frames = drawing->frames;
    for (const StackFrame *frame = frames->items; frame < frames->items + frames->count; frame++) {
        for (size_t i = 0; i < frame->variable_count; i++) {
            LiveVariable variable = frame->variables[i];
            uint64_t size = address >= variable.address ? frame_size_of(frame, &variable.type) : 0;
            if (address - variable.address < size) {
                return variable.address + size - address;
            }
        }
    }
    return 0;
}

/* Whether it is an array with no length, whose elements then have the type `element`. */
static bool is_flexible(const Drawing *drawing, Dwarf_Die *member, Dwarf_Die *element) {
    Dwarf_Die type;
    return die_type_of(member, &type) != NULL && dwarf_tag(&type) == DW_TAG_array_type &&
           frame_size_of(drawing->frame, &type) == 0 && die_type_of(&type, element) != NULL;
}

static bool ends_flexibly(const Drawing *drawing, Dwarf_Die *record) {
    bool does = false;
    FOR_EACH_CHILD(member, record) {
        does |= is_flexible(drawing, member, &(Dwarf_Die){0});
    }
    return does;
}

static bool draw_member(Drawing drawing, Dwarf_Die *member, uint64_t address) {
    Dwarf_Die type;
    if (is_flexible(&drawing, member, &type)) {
        uint64_t size = MAX(frame_size_of(drawing.frame, &type), 1);
        /* The byte before it is surely in the block. */
        uint64_t count = (MAX(room_from(&drawing, address - 1), 1) - 1) / size;
        return draw_elements(drawing, (ElementRow){&type, address, .count = count});
    }
    return !dwarf_hasattr(member, DW_AT_bit_size) && die_type_of(member, &type) != NULL &&
           draw_value(drawing, &type, address);
}

static bool draw_struct(Drawing drawing, Dwarf_Die *type, uint64_t address) {
    const char *separator = "";
    drawing.lacks_terminator = NULL;
    drawing.is_element = false;
    g_string_append_c(drawing.out, '{');
    FOR_EACH_CHILD(member, type) {
        Dwarf_Word offset = 0;
        if (dwarf_tag(member) != DW_TAG_member || dwarf_diename(member) == NULL) {
            continue;
        }
        if (drawing.out->len > WIDTH) {
            g_string_append_printf(drawing.out, "%s...", separator);
            break;
        }
        g_string_append_printf(drawing.out, "%s%s = ", separator, dwarf_diename(member));
        separator = ", ";
        die_number(member, DW_AT_data_member_location, &offset);
        if (!draw_member(drawing, member, address + offset)) {
            g_string_append(drawing.out, "...");
        }
    }
    g_string_append_c(drawing.out, '}');
    return true;
}

static bool draw_pointer(Drawing drawing, Dwarf_Die *type, uint64_t target) {
    Dwarf_Die pointee;
    if (target == 0) {
        g_string_append(drawing.out, "NULL");
        return true;
    }
    const MemoryPiece *piece = snapshot_piece(drawing.frame->snapshot, target, 0);
    if (piece != NULL && piece->is_block && piece->bytes.size == 0) {
        g_string_append(drawing.out, "{}");
        return true;
    }
    uint64_t size = frame_size_of(drawing.frame, die_type_of(type, &pointee));
    uint64_t room = room_from(&drawing, target);
    if (size > 0 && is_character(&pointee)) {
        /* A string literal is in no variable. */
        return draw_elements(drawing,
                             (ElementRow){&pointee, target, .count = room > 0 ? room : MOST_BYTES});
    }
    if (size == 0 || room < size || drawing.depth > DEEPEST) {
        return false;
    }
    Dwarf_Die bare;
    bool is_struct =
        dwarf_peel_type(&pointee, &bare) == 0 && dwarf_tag(&bare) == DW_TAG_structure_type;
    if (!is_struct || (room >= 2 * size && !ends_flexibly(&drawing, &bare))) {
        return draw_elements(drawing, (ElementRow){&pointee, target, .count = room / size});
    }
    g_string_append_c(drawing.out, '&');
    return draw_value(drawing, &pointee, target);
}

static bool draw_value(Drawing drawing, Dwarf_Die *type, uint64_t address) {
    Dwarf_Die bare;
    uint64_t size = frame_size_of(drawing.frame, type);
    Bytes bytes = bytes_at(&drawing, address, size);
    if (drawing.depth++ > DEEPEST || bytes.size == 0 || dwarf_peel_type(type, &bare) != 0) {
        return false;
    }
    int tag = dwarf_tag(&bare);
    if (tag == DW_TAG_array_type) {
        return draw_array(drawing, &bare, address);
    }
    if (is_unwritten(bytes)) {
        g_string_append_c(drawing.out, '?');
        return true;
    }
    switch (bytes.size == size ? tag : 0) {
    case DW_TAG_base_type:
        return draw_number(&drawing, &bare, bytes);
    case DW_TAG_enumeration_type:
        return draw_enum(&drawing, &bare, bytes);
    case DW_TAG_structure_type:
        return draw_struct(drawing, &bare, address);
    case DW_TAG_pointer_type:
        return size == sizeof(uint64_t) && draw_pointer(drawing, &bare, LOAD(uint64_t, bytes));
    default:
        return false;
    }
}

Variable draw_variable(Arena *arena, const StackFrames *frames, const LiveVariable *variable,
                       const char *marks) {
    Variable drawn = {.name = variable->name};
    Dwarf_Die type = variable->type;
    Drawing drawing = {arena,
                       frames,
                       variable->frame,
                       g_string_new(NULL),
                       .lacks_terminator = &drawn.lacks_terminator,
                       .marks = marks};
    bool is_drawn = draw_value(drawing, &type, variable->address);
    const char *text = arena_take(arena, drawing.out).data;
    drawn.text = is_drawn ? text : NULL;
    drawn.is_unwritten = strcmp(text, "?") == 0;
    return drawn;
}
