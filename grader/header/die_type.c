/* Turns DWARF types into Types. Typedefs and qualifiers are looked through, and survive only in the
 * name and in `is_const`. A type that cases cannot hold is no error here: it becomes
 * TYPE_UNSUPPORTED, and callable.c objects only if a case calls a function that uses it. */
#include "header/die.h"

#include "value/shape.h"

static Type *new_type(const DieReader *reader, TypeKind kind, Dwarf_Die *die) {
    Type *type = ARENA_NEW(reader->arena, Type, 1);
    type->kind = kind;
    type->size = die != NULL && dwarf_bytesize(die) > 0 ? (size_t)dwarf_bytesize(die) : 0;
    return type;
}

static Type *read_base(const DieReader *reader, Dwarf_Die *die) {
    Type *type = new_type(reader, TYPE_UNSUPPORTED, die);
    Dwarf_Word encoding = 0;
    die_number(die, DW_AT_encoding, &encoding);
    type->is_signed = encoding == DW_ATE_signed || encoding == DW_ATE_signed_char;
    if (type->size > sizeof(int64_t)) {
        return type;
    }
    if (encoding == DW_ATE_boolean) {
        type->kind = TYPE_BOOL;
    } else if (encoding == DW_ATE_float && type->size >= sizeof(float)) {
        type->kind = TYPE_FLOAT;
    } else if (type->is_signed || encoding == DW_ATE_unsigned || encoding == DW_ATE_unsigned_char) {
        type->kind = g_strcmp0(dwarf_diename(die), "char") == 0 ? TYPE_CHAR : TYPE_INT;
    }
    return type;
}

static Type *read_enum(const DieReader *reader, Dwarf_Die *die) {
    Type *type = new_type(reader, TYPE_ENUM, die);
    Enumerator *enumerators = NULL;
    /* The compiler makes it unsigned where it can, but code that stores -1 in one means an int. */
    bool fits_int = type->size == sizeof(int);
    FOR_EACH_CHILD(child, die) {
        Dwarf_Word value = 0;
        die_number(child, DW_AT_const_value, &value);
        *ARENA_PUSH(reader->arena, enumerators, type->enumerator_count) =
            (Enumerator){arena_strdup(reader->arena, dwarf_diename(child)), (int64_t)value};
        type->is_signed |= (int64_t)value < 0;
        fits_int = fits_int && value <= INT32_MAX;
    }
    type->is_signed |= fits_int;
    type->enumerators = enumerators;
    return type;
}

/* Whether a struct's fields are off limits, because a student's version of it may be laid out
 * differently, or because it is libc's FILE. A pointer to such a struct is a handle. */
static bool is_opaque(const DieReader *reader, Dwarf_Die *die) {
    if (die_tag(die) != DW_TAG_structure_type && die_tag(die) != DW_TAG_union_type) {
        return false;
    }
    return dwarf_hasattr(die, DW_AT_declaration) || !origin_is_fixed(die_origin(reader, die)) ||
           g_strcmp0(dwarf_diename(die), "_IO_FILE") == 0;
}

static void name_struct(const DieReader *reader, const char *name, const Type *type) {
    DebugInfo *info = reader->info;
    for (size_t i = 0; i < info->struct_count; i++) {
        if (info->structs[i].type->fields == type->fields &&
            strcmp(info->structs[i].name, name) == 0) {
            return;
        }
    }
    *ARENA_PUSH(reader->arena, info->structs, info->struct_count) =
        (StructName){arena_strdup(reader->arena, name), type};
}

/* The fields of a struct while they are read. */
typedef struct {
    Field *next;
    size_t unions;
} FieldList;

/* A member whose own members count as the struct's: a union, or a struct with no name. */
static Dwarf_Die *inner_members(Dwarf_Die *member, Dwarf_Die *storage) {
    Dwarf_Die type;
    bool is_peeled = die_type_of(member, &type) != NULL && dwarf_peel_type(&type, storage) == 0;
    int tag = is_peeled ? dwarf_tag(storage) : 0;
    return tag == DW_TAG_union_type || (tag == DW_TAG_structure_type && !dwarf_diename(member))
               ? storage
               : NULL;
}

static size_t count_fields(Dwarf_Die *die) {
    size_t count = 0;
    FOR_EACH_CHILD(child, die) {
        Dwarf_Die storage;
        if (dwarf_tag(child) == DW_TAG_member) {
            count += inner_members(child, &storage) != NULL ? count_fields(&storage) : 1;
        }
    }
    return count;
}

static Type *read_field_type(DieReader *reader, Dwarf_Die *member) {
    Dwarf_Die storage;
    Type *type = die_read_type(reader, die_type_of(member, &storage));
    type_mark_strings(type);
    if (dwarf_hasattr(member, DW_AT_bit_size)) {
        *type = (Type){.kind = TYPE_UNSUPPORTED, .name = "bit-field"};
    } else if (type->kind == TYPE_ARRAY && type->size == 0) {
        type->length = (Extent){0}; /* `[0]` is the older way to write a flexible member */
    }
    return type;
}

/* `outer` has the start of their names, their offset and their union. */
static void read_fields(DieReader *reader, Dwarf_Die *die, Field outer, FieldList *list) {
    if (dwarf_tag(die) == DW_TAG_union_type && outer.union_number == 0) {
        outer.union_number = ++list->unions;
    }
    FOR_EACH_CHILD(member, die) {
        if (dwarf_tag(member) != DW_TAG_member) {
            continue;
        }
        Dwarf_Die storage;
        Dwarf_Die *inner = inner_members(member, &storage);
        const char *name = dwarf_diename(member);
        Dwarf_Word offset = 0;
        die_number(member, DW_AT_data_member_location, &offset);
        Field field = {arena_printf(reader->arena, "%s%s%s", outer.name, name != NULL ? name : "",
                                    name != NULL && inner != NULL ? "." : ""),
                       NULL, outer.offset + offset, outer.union_number};
        if (inner != NULL) {
            read_fields(reader, inner, field, list);
        } else {
            field.type = read_field_type(reader, member);
            *list->next++ = field;
        }
    }
}

/* The struct is on record before its fields are read, since they may lead back to it. */
static const Type *define_struct(DieReader *reader, Dwarf_Die *die) {
    Type *type = new_type(reader, TYPE_STRUCT, die);
    type->field_count = count_fields(die);
    FieldList list = {ARENA_NEW(reader->arena, Field, type->field_count), 0};
    type->fields = list.next;
    type->name = die_spell(reader, die, "");
    g_hash_table_insert(reader->structs, die->addr, type);
    if (dwarf_diename(die) != NULL) {
        name_struct(reader, dwarf_diename(die), type);
    }
    read_fields(reader, die, (Field){.name = ""}, &list);
    return type;
}

static Type *read_struct(DieReader *reader, Dwarf_Die *die) {
    Type *type = new_type(reader, TYPE_UNSUPPORTED, die);
    if (!is_opaque(reader, die)) {
        const Type *known = g_hash_table_lookup(reader->structs, die->addr);
        *type = known != NULL ? *known : *define_struct(reader, die);
    }
    return type;
}

static Type *read_callback(DieReader *reader, Dwarf_Die *function) {
    Type *type = new_type(reader, TYPE_CALLBACK, NULL);
    Field *fields = NULL;
    FOR_EACH_CHILD(child, function) {
        Dwarf_Die storage;
        const Type *parameter = die_read_type(reader, die_type_of(child, &storage));
        *ARENA_PUSH(reader->arena, fields, type->field_count) = (Field){"", .type = parameter};
    }
    Dwarf_Die result;
    type->fields = fields;
    type->result = die_read_type(reader, die_type_of(function, &result));
    return type;
}

static Type *read_pointer(DieReader *reader, Dwarf_Die *target) {
    Dwarf_Die storage;
    Dwarf_Die *bare = target != NULL && dwarf_peel_type(target, &storage) == 0 ? &storage : NULL;
    Type *type = new_type(reader, TYPE_POINTER, NULL);
    if (die_is_va_list(target)) {
        type->kind = TYPE_UNSUPPORTED;
    } else if (bare == NULL || is_opaque(reader, bare)) {
        type->kind = TYPE_HANDLE;
        type->is_const_handle = target != NULL && dwarf_tag(target) == DW_TAG_const_type;
        type->tag = bare != NULL ? arena_strdup(reader->arena, dwarf_diename(bare)) : NULL;
    } else if (dwarf_tag(bare) == DW_TAG_subroutine_type) {
        type = read_callback(reader, bare);
    } else {
        type->element = die_read_type(reader, target);
        type->is_string = type->element->kind == TYPE_CHAR;
    }
    type->size = sizeof(void *);
    return type;
}

/* One entry holds all the dimensions of `int[2][3]`; this reads `dimension` and those after it. */
static Type *read_dimensions(DieReader *reader, Dwarf_Die *dimension, Dwarf_Die *element) {
    Type *type = new_type(reader, TYPE_ARRAY, NULL);
    Dwarf_Die next;
    type->element = dwarf_siblingof(dimension, &next) == 0 ? read_dimensions(reader, &next, element)
                                                           : die_read_type(reader, element);
    type->is_const = type->element->is_const;
    Dwarf_Word length = 0;
    if (die_length(dimension, &length)) {
        type->length = (Extent){.is_given = true, .constant = (int64_t)length};
        type->size = length * type->element->size;
    }
    const char *name = type->element->name;
    int split = (int)strcspn(name, "[");
    type->name =
        arena_printf(reader->arena, "%.*s[%.0zu]%s", split, name, (size_t)length, name + split);
    return type;
}

static Type *read_array(DieReader *reader, Dwarf_Die *die, Dwarf_Die *element) {
    Dwarf_Die first;
    if (dwarf_hasattr(die, DW_AT_GNU_vector) || dwarf_child(die, &first) != 0) {
        return new_type(reader, TYPE_UNSUPPORTED, die);
    }
    return read_dimensions(reader, &first, element);
}

static Type *read_alias(DieReader *reader, Dwarf_Die *die, Dwarf_Die *original) {
    Type *type = die_read_type(reader, original);
    type->is_const |= dwarf_tag(die) == DW_TAG_const_type;
    if (dwarf_tag(die) == DW_TAG_typedef && type->kind == TYPE_STRUCT) {
        name_struct(reader, dwarf_diename(die), type);
    }
    return type;
}

static Type *read_unnamed(DieReader *reader, Dwarf_Die *die) {
    Dwarf_Die storage;
    switch (die_tag(die)) {
    case 0:
        return new_type(reader, TYPE_VOID, NULL);
    case DW_TAG_base_type:
        return read_base(reader, die);
    case DW_TAG_enumeration_type:
        return read_enum(reader, die);
    case DW_TAG_structure_type:
    case DW_TAG_union_type:
        return read_struct(reader, die);
    case DW_TAG_pointer_type:
        return read_pointer(reader, die_type_of(die, &storage));
    case DW_TAG_array_type:
        return read_array(reader, die, die_type_of(die, &storage));
    case DW_TAG_typedef:
    case DW_TAG_const_type:
    case DW_TAG_volatile_type:
    case DW_TAG_restrict_type:
    case DW_TAG_atomic_type:
        return read_alias(reader, die, die_type_of(die, &storage));
    default:
        return new_type(reader, TYPE_UNSUPPORTED, die);
    }
}

Type *die_read_type(DieReader *reader, Dwarf_Die *die) {
    Type *type = read_unnamed(reader, die);
    type->name = die_spell(reader, die, "");
    return type;
}
