/* Edits of calls of printf and scanf that need no knowledge of the expected output. */
#include "edit/site.h"

#include "edit/format.h"

static void replace_part(const EditSite *site, EditCost cost, const char *at, size_t size,
                         const char *text) {
    ADD_EDIT(site, cost, (Splice){{at, size}, text});
}

static void change_conversions(const EditSite *site, const FormatText *format, bool reads) {
    static const char *const PRINTED[] = {"%d",   "%f",   "%c",   "%s",   "%lld", "%.0f",
                                          "%.1f", "%.2f", "%.3f", "%.4f", NULL};
    static const char *const READ[] = {"%d", "%f", "%lf", " %c", "%s", "%lld", NULL};
    for (const Bytes *own = format->conversions; own < format->conversions + format->count; own++) {
        bool is_real = own->data[own->size - 1] == 'f';
        for (const char *const *other = reads ? READ : PRINTED; *other != NULL; other++) {
            bool is_alike = (*other)[strlen(*other) - 1] == own->data[own->size - 1];
            if (is_alike || is_real || (*other)[1] != '.') {
                replace_part(site, is_alike ? COST_COMMON : COST_SELDOM, own->data, own->size,
                             *other);
            }
        }
    }
}

/* The last conversion may be one too many, or may lack its value. */
static void match_values(const EditSite *site, const BodyToken *string, const FormatText *format) {
    const BodyToken *last = string;
    size_t values = 0;
    for (const BodyToken *comma = body_find(string, ","); body_is(comma, ",");
         comma = body_find(comma + 1, ",")) {
        last = comma;
        values++;
    }
    const BodyToken *closer = string->parent->closer;
    Bytes conversion = format->conversions[format->count - 1];
    if (values == format->count) {
        size_t blank = conversion.data[conversion.size] == ' ';
        ADD_EDIT(site, COST_SOMETIMES, (Splice){{conversion.data, conversion.size + blank}, ""},
                 (Splice){span(last, closer - 1), ""});
    } else if (values < format->count) {
        ADD_EDIT(site, COST_COMMON, (Splice){conversion, ""});
    }
    for (size_t i = 0; i < site->names->count && values < format->count; i++) {
        const Name *name = &site->names->items[i];
        if (name->role == NAME_VARIABLE && name_is_visible(name, string)) {
            ADD_EDIT(site, COST_COMMON,
                     before(closer, arena_printf(site->arena, ", %s", name->text)));
        }
    }
}

static void edit_printing(const EditSite *site, const BodyToken *string, const FormatText *format) {
    Bytes last = format->pieces[format->count];
    const char *end = last.data + last.size;
    replace_part(site, COST_COMMON, end, 0, " ");
    replace_part(site, COST_COMMON, end, 0, "\\n");
    if (last.size >= 2 && memcmp(end - 2, "\\n", 2) == 0) {
        replace_part(site, COST_COMMON, end - 2, 2, "");
        replace_part(site, COST_COMMON, end - 2, 2, " ");
    }
    if (format->count > 0 && body_is(string->parent, "(")) {
        match_values(site, string, format);
    }
    if (format->count > 0 && *format->pieces->data == ' ') {
        ADD_EDIT(site, COST_COMMON, (Splice){{format->pieces->data, 1}, ""},
                 (Splice){{end, 0}, " "});
    }
    for (size_t i = 0; i < site->names->count && format->count == 0; i++) {
        const Name *name = &site->names->items[i];
        if (bytes_equal(last, bytes_of(name->text)) && name_is_visible(name, string)) {
            ADD_EDIT(site, COST_OFTEN,
                     replacing(string, arena_printf(site->arena, "\"%%d\", %s", name->text)));
        }
    }
    for (const BodyToken *token = string; token < string->parent->closer; token++) {
        if (body_is(token, "&") && body_is(token - 1, ",")) {
            ADD_EDIT(site, COST_OFTEN, replacing(token, ""));
        }
    }
}

static void edit_reading(const EditSite *site, const BodyToken *string, const FormatText *format) {
    Splice *splices = NULL;
    size_t count = 0;
    for (const BodyToken *comma = body_find(string, ","); body_is(comma, ",");
         comma = body_find(comma + 1, ",")) {
        const Name *name = names_find(site->names, comma + 1);
        if (name != NULL && (name->rank == 0 || body_is(comma + 2, "["))) {
            *ARENA_PUSH(site->arena, splices, count) = before(comma + 1, "&");
        }
    }
    if (count > 0) {
        site_add(site, COST_OFTEN, splices, count);
    }
    Splice *bare = ARENA_NEW(site->arena, Splice, format->count + 1);
    for (size_t i = 0; i <= format->count; i++) {
        bare[i] = (Splice){format->pieces[i], i > 0 && i < format->count ? " " : ""};
    }
    site_add(site, COST_COMMON, bare, format->count + 1);
    replace_part(site, COST_SOMETIMES, bare[format->count].old.data, 0, " ");
}

void edit_formats(const EditSite *site) {
    const BodyToken *string = statement_string(site->statement);
    bool reads = statement_find(site->statement, "scanf fscanf sscanf") != NULL;
    FormatText format;
    if (string == NULL || !(reads || statement_prints(site->statement)) ||
        !format_read(site->arena, string, &format)) {
        return;
    }
    (reads ? edit_reading : edit_printing)(site, string, &format);
    change_conversions(site, &format, reads);
}
