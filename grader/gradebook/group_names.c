#include "gradebook/group_names.h"

#include "base/text.h"
#include "gradebook/worksheet.h"
#include "intake/platform.h"

int group_column(const Row *header) {
    return row_find(header, HEADINGS("Group", "Group name", "Team", "Team name", "Pair", "Group ID",
                                     "Team ID", "Group number", "Team number"));
}

/* "Team 3", "team_3" and "3" have one key, but "1-1" and "11" do not. */
static const char *group_key(Arena *arena, const char *name) {
    g_autofree char *normal = g_utf8_normalize(name, -1, G_NORMALIZE_NFKC);
    g_autofree char *folded = g_utf8_casefold(normal, -1);
    GString *key = g_string_new("");
    bool has_gap = false;
    for (const char *at = folded; *at != '\0'; at++) {
        bool is_gap = g_ascii_isspace(*at) || g_ascii_ispunct(*at);
        if (has_gap && g_ascii_isdigit(*at) && key->len > 0 &&
            g_ascii_isdigit(key->str[key->len - 1])) {
            g_string_append_c(key, '-');
        }
        g_string_append_len(key, at, is_gap ? 0 : 1);
        has_gap = is_gap;
    }
    const char *whole = arena_take(arena, key).data;
    const char *number = whole + strcspn(whole, G_CSET_DIGITS);
    bool is_numbered = g_regex_match_simple("^(group|team|pair)\\d", whole, 0, 0);
    return is_numbered ? number : whole;
}

const char *group_of_row(const GroupNames *groups, const Row *row) {
    if (groups->column == NO_COLUMN) {
        return NULL;
    }
    const char *cell = row->cells[groups->column];
    const char *const *none =
        HEADINGS("None", "N/A", "No group", "No team", "Solo", "Alone", "Individual", "Unassigned",
                 "TBD", "null", "Not a member of any group, so unable to make submissions",
                 "Member of more than one group, so unable to make submissions");
    if (cell[strspn(cell, " \t-?")] == '\0' || cell_is_any(cell, none)) {
        return NULL;
    }
    return g_strstrip(text_one_line(groups->arena, bytes_of(cell)));
}

const char *group_of_work(const GroupNames *groups, const Student *work) {
    const char *name = work->name != NULL ? work->name : work->id;
    return groups->column != NO_COLUMN
               ? g_hash_table_lookup(groups->names, group_key(groups->arena, name))
               : NULL;
}

static void index_names(GroupNames *groups, const Sheet *sheet) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_remove_all(groups->names);
    for (size_t i = 0; i < sheet->row_count; i++) {
        const char *name = group_of_row(groups, &sheet->rows[i]);
        if (name != NULL && g_hash_table_add(seen, (void *)name)) {
            const char *key = group_key(groups->arena, name);
            bool is_shared = *key == '\0' || g_hash_table_contains(groups->names, key);
            g_hash_table_insert(groups->names, (void *)key, is_shared ? NULL : (void *)name);
        }
    }
}

static bool names_most_work(const GroupNames *groups, const Cohort *cohort) {
    size_t work = 0;
    size_t named = 0;
    for (size_t i = 0; i < cohort->students->len; i++) {
        const Student *student = cohort_student(cohort, i);
        work += !student->is_absent;
        named += !student->is_absent && group_of_work(groups, student) != NULL;
    }
    return 2 * named > work;
}

GroupNames group_names_read(Cohort *cohort, const Sheet *sheet) {
    GroupNames groups = {cohort->arena, group_column(&sheet->header),
                         arena_own(cohort->arena, g_hash_table_new(g_str_hash, g_str_equal),
                                   (GDestroyNotify)g_hash_table_unref)};
    if (groups.column != NO_COLUMN) {
        index_names(&groups, sheet);
        return groups;
    }
    /* In a worksheet in another language, it is the column that the folders are named after. */
    Worksheet worksheet;
    worksheet_read(sheet, g_strcmp0(cohort->platform, MOODLE) == 0, &worksheet);
    for (groups.column = 2; groups.column < worksheet.grade; groups.column++) {
        index_names(&groups, sheet);
        if (names_most_work(&groups, cohort)) {
            return groups;
        }
    }
    groups.column = NO_COLUMN;
    return groups;
}
