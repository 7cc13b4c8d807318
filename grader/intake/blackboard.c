#include "intake/blackboard.h"

#include "base/text.h"

enum { RECEIPT_LIMIT = 64 * 1024 };

typedef struct {
    Arena *arena;
    GHashTable *originals; /* a file's name in the download, to the student's name for it */
    GHashTable *names;     /* a label's uncorrected id, to the student's name */
    size_t title_length;   /* includes the underscore after it; SIZE_MAX if unknown */
} Receipts;

/* "Name: First Last (username)" */
static void read_heading(Receipts *receipts, char *value, const char *id) {
    char *opening = strrchr(value, '(');
    if (opening == NULL || !g_str_has_suffix(opening, ")")) {
        return;
    }
    g_autofree char *ending = g_strdup_printf("_%.*s", (int)strlen(opening) - 2, opening + 1);
    if (g_str_has_suffix(id, ending)) {
        receipts->title_length = strlen(id) - strlen(ending) + 1;
        *opening = '\0';
        g_hash_table_insert(receipts->names, (void *)id,
                            arena_strdup(receipts->arena, g_strchomp(value)));
    }
}

/* Each file has a line with its original name, and then one with its name in the download. */
static void read_receipt(Receipts *receipts, const Item *item, const char *id) {
    g_autofree char *text = g_malloc(RECEIPT_LIMIT + 1);
    ssize_t size = item_read(item, 0, text, RECEIPT_LIMIT);
    text[MAX(size, 0)] = '\0';
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    const char *previous = NULL;
    for (char **line = lines; *line != NULL; line++) {
        char *colon = strchr(*line, ':');
        char *value = colon != NULL ? g_strstrip(colon + 1) : NULL;
        if (value != NULL && line == lines) {
            read_heading(receipts, value, id);
        } else if (value != NULL && previous != NULL && *previous != '\0' &&
                   strncmp(value, item->path, strlen(item->path) - strlen(".txt")) == 0) {
            g_hash_table_insert(receipts->originals, arena_strdup(receipts->arena, value),
                                arena_strdup(receipts->arena, path_name(previous)));
        }
        previous = value;
    }
}

/* Guesses the length of the title without a receipt: it is the prefix that all the ids share, up to
 * its last underscore. */
static size_t common_title_length(const Listings *listings) {
    const char *first = NULL;
    size_t length = SIZE_MAX;
    EACH_LISTING(one, listings) {
        if (one->label.platform == BLACKBOARD) {
            first = first != NULL ? first : one->label.id;
            size_t same = 0;
            while (same < length && first[same] != '\0' && first[same] == one->label.id[same]) {
                same++;
            }
            length = same;
        }
    }
    const char *underscore = first != NULL ? memrchr(first, '_', length) : NULL;
    return underscore != NULL ? (size_t)(underscore - first) + 1 : 0;
}

/* With more than one underscore in what all the ids share, the usernames could start sooner. */
static void warn_of_guess(Arena *arena, const Listings *listings, size_t title_length,
                          GString *warnings) {
    EACH_LISTING(one, listings) {
        const char *id = one->label.id;
        if (one->label.platform == BLACKBOARD && strcspn(id, "_") + 1 < title_length) {
            g_string_append_printf(
                warnings, "No receipt gives a username, so each was taken to be what follows %s\n",
                text_one_line(arena, (Bytes){id, title_length}));
            return;
        }
    }
}

static void correct_download(Arena *arena, const Listings *listings, GString *warnings) {
    g_autoptr(GHashTable) originals = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    Receipts receipts = {arena, originals, names, SIZE_MAX};
    EACH_LISTING(one, listings) {
        if (one->label.platform == BLACKBOARD && *one->label.file == '\0') {
            read_receipt(&receipts, one->item, one->label.id);
        }
    }
    size_t title_length = MIN(receipts.title_length, common_title_length(listings));
    if (receipts.title_length == SIZE_MAX) {
        warn_of_guess(arena, listings, title_length, warnings);
    }
    EACH_LISTING(one, listings) {
        Label *label = &one->label;
        if (label->platform == BLACKBOARD) {
            const char *original = g_hash_table_lookup(originals, one->item->path);
            label->file = original != NULL ? original : label->file;
            label->name = g_hash_table_lookup(names, label->id);
            label->id += title_length < strlen(label->id) ? title_length : 0;
        }
    }
}

/* Each download may have a title of its own. */
void blackboard_correct(Arena *arena, const Listings *listings, GString *warnings) {
    Listings download = {listings->items, 0};
    EACH_LISTING(one, listings) {
        if (one->source != download.items->source) {
            correct_download(arena, &download, warnings);
            download = (Listings){one, 0};
        }
        download.count++;
    }
    correct_download(arena, &download, warnings);
}
