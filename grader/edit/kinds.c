#include "edit/kinds.h"

#include "edit/site.h"

void edits_of_statements(Edits *edits, const Functions *functions, const Statements *statements) {
    for (size_t f = 0; f < functions->sources->count; f++) {
        const File *file = &functions->sources->items[f];
        SourceNames names = names_read(functions->arena, &functions->outlines[f], statements);
        EditSite site = {functions->arena, edits, file, statements, .names = &names};
        for (size_t i = 0; i < statements->count; i++) {
            site.statement = &statements->items[i];
            if (site.statement->file == file->name) {
                size_t first = edits->count;
                edit_formats(&site);
                while (first < edits->count) {
                    edits->items[first++].is_text = true;
                }
                edit_declarations(&site);
                edit_flow(&site);
                edit_operands(&site);
            }
        }
    }
}
