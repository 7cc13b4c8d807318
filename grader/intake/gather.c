/* Archives are unpacked in memory, and may hold further archives. A student controls all of this
 * input, so sizes, counts and depths are limited. A file that is damaged or over a limit is never
 * an error: it becomes a note in `refusals`, and the student's other files are still gathered. */
#include "intake/gather.h"

#include "intake/saved.h"

enum {
    ENTRY_LIMIT = 10000,
    UNPACKED_LIMIT = 256 * MEGABYTE,
    HELD_LIMIT = 16 * MEGABYTE,
    ARCHIVE_DEPTH_LIMIT = 3,
    FOLDER_DEPTH_LIMIT = 32,
    LISTED_LIMIT = 8,
};

/* One folder or archive that is being read. */
typedef struct {
    Gathered *gathered;
    const char *prefix;
    int depth;           /* how many archives it is inside */
    size_t top;          /* on disk: the path_depth() of what lies directly in the folder */
    const char *problem; /* why the reading stopped */
} GatherVisit;

static bool ends_with_any(const char *path, const char *const *endings) {
    size_t length = strlen(path);
    for (; *endings != NULL; endings++) {
        size_t size = strlen(*endings);
        if (length >= size && g_ascii_strcasecmp(path + length - size, *endings) == 0) {
            return true;
        }
    }
    return false;
}

bool is_source_name(const char *const *submit, const char *path) {
    static const char *const ENDINGS[] = {".c", ".h", ".cpp", ".cc", ".c.txt", ".h.txt", NULL};
    return ends_with_any(path, ENDINGS) || ends_with_any(path, submit);
}

bool is_archive_name(const char *path) {
    static const char *const ENDINGS[] = {".zip", ".tar", ".tgz", ".gz", ".7z", ".rar", NULL};
    return ends_with_any(path, ENDINGS);
}

static void refuse(Gathered *gathered, const char *name, const char *why, bool needs_human) {
    if (gathered->refusal_count < (needs_human ? 2 : 1) * (size_t)LISTED_LIMIT) {
        *ARENA_PUSH(gathered->arena, gathered->refusals, gathered->refusal_count) = (Note){
            arena_printf(gathered->arena, "%s %s.", *name != '\0' ? name : "The submission", why),
            needs_human};
    }
}

EntryKind gather_load(const char *const *submit, const Entry *entry, GString *content) {
    g_string_truncate(content, 0);
    if (entry->kind != ENTRY_FILE) {
        return entry->kind;
    }
    if (!entry_read(entry, SIGNATURE_SIZE, content)) {
        return ENTRY_UNREADABLE;
    }
    bool is_packed = is_archive((Bytes){content->str, content->len});
    if (!is_packed && !is_source_name(submit, entry->path)) {
        g_string_truncate(content, 0);
        return ENTRY_FILE;
    }
    bool is_read = entry_read(entry, is_packed ? ARCHIVE_LIMIT : SOURCE_LIMIT, content);
    return is_read ? ENTRY_FILE : ENTRY_UNREADABLE;
}

static Visitor take_entry;

/* If any part of an archive is refused, all of its sources are dropped, because damage may have
 * gone unnoticed in the earlier ones. */
static void take_archive(const GatherVisit *outer, const char *name, Bytes content) {
    Gathered *gathered = outer->gathered;
    GatherVisit visit = {gathered, name, .depth = outer->depth + 1};
    size_t count_before = gathered->sources.count;
    g_autoptr(GError) error = NULL;
    if (content.size > ARCHIVE_LIMIT) {
        visit.problem = "it is larger than the limit of 32 MB";
    } else if (visit.depth > ARCHIVE_DEPTH_LIMIT) {
        visit.problem = "archives may be nested only 3 deep";
    } else if (!visit_archive(content, take_entry, &visit, &error)) {
        visit.problem = arena_printf(gathered->arena, "it is damaged (%s)", error->message);
    }
    if (visit.problem != NULL) {
        gathered->sources.count = count_before;
        refuse(gathered, name, arena_printf(gathered->arena, "was refused: %s", visit.problem),
               true);
    }
}

static void take_file(const GatherVisit *visit, const char *name, Bytes content) {
    Gathered *gathered = visit->gathered;
    bool is_packed = is_archive(content);
    if (is_packed && !saved_is_document(content)) {
        take_archive(visit, name, content);
    } else if (!is_packed && is_archive_name(name)) {
        refuse(gathered, name, "was refused: it is damaged, or is no archive", true);
    } else if (!is_source_name(gathered->submit, name)) {
        if (gathered->other_count < LISTED_LIMIT) {
            *ARENA_PUSH(gathered->arena, gathered->others, gathered->other_count) = name;
        }
    } else if (content.size > SOURCE_LIMIT) {
        refuse(gathered, name, "was refused: it is larger than the limit of 1 MB", true);
    } else if (gathered->held_size + content.size > HELD_LIMIT) {
        refuse(gathered, name, "was refused: the sources are past the limit of 16 MB in all", true);
    } else {
        gathered->held_size += content.size;
        files_add(gathered->arena, &gathered->sources, name, arena_bytes(gathered->arena, content));
    }
}

static void take_loaded(const GatherVisit *visit, const char *name, EntryKind kind, Bytes content) {
    Gathered *gathered = visit->gathered;
    if (kind == ENTRY_FILE) {
        take_file(visit, name, content);
    } else if (kind == ENTRY_LINK) {
        refuse(gathered, name, "was refused: it is a link or a special file",
               is_source_name(gathered->submit, name));
    } else if (kind == ENTRY_ESCAPE) {
        refuse(gathered, name, "was refused: its path leads out of the archive", true);
    } else if (kind == ENTRY_UNREADABLE) {
        refuse(gathered, name, "could not be read", true);
    }
}

static bool is_within_limits(GatherVisit *visit, size_t size) {
    Gathered *gathered = visit->gathered;
    gathered->unpacked_size += visit->depth > 0 ? MIN(size, (size_t)UNPACKED_LIMIT + 1) : 0;
    if (gathered->entry_count > ENTRY_LIMIT) {
        visit->problem = "the submission has more than the limit of 10,000 files and folders";
    } else if (visit->depth > 0 && gathered->unpacked_size > UNPACKED_LIMIT) {
        visit->problem = "the submission unpacks to more than the limit of 256 MB";
    }
    return visit->problem == NULL;
}

static bool take_entry(const Entry *entry, void *context) {
    GatherVisit *visit = context;
    Gathered *gathered = visit->gathered;
    /* An ignored entry does not count as a file. Its header still counts towards the unpacked size,
     * so that an archive cannot hold an endless number of them. */
    gathered->entry_count += entry->kind != ENTRY_IGNORED ? 1 : 0;
    if (!is_within_limits(visit, MAX(entry->size, (size_t)SIGNATURE_SIZE))) {
        return false;
    }
    if (entry->kind == ENTRY_IGNORED) {
        return true;
    }
    char *name = path_join(gathered->arena, visit->prefix, entry->path);
    if (*entry->path == '\0' && entry->kind == ENTRY_FILE && strchr(name, '.') != NULL) {
        *strrchr(name, '.') = '\0'; /* lab.c.gz holds lab.c */
    }
    if (entry->kind == ENTRY_FOLDER && visit->depth == 0 &&
        path_depth(name) >= visit->top + FOLDER_DEPTH_LIMIT) {
        refuse(gathered, name, "was not read: it is past the limit of 32 folders within folders",
               true);
    }
    Entry named = *entry;
    named.path = name;
    g_autoptr(GString) content = g_string_new("");
    EntryKind kind = gather_load(gathered->submit, &named, content);
    if (kind == ENTRY_UNREADABLE && visit->depth > 0) {
        visit->problem = "it is damaged or needs a password";
    } else if (is_within_limits(visit, content->len - MIN(content->len, entry->size))) {
        take_loaded(visit, name, kind, (Bytes){content->str, content->len});
    }
    return visit->problem == NULL;
}

void gather_path(Gathered *gathered, const char *path, const char *name) {
    GatherVisit visit = {
        .gathered = gathered, .prefix = "", .top = *name != '\0' ? path_depth(name) + 1 : 0};
    visit_path(path, name, FOLDER_DEPTH_LIMIT + 1, take_entry, &visit);
    if (visit.problem != NULL) {
        refuse(gathered, name,
               arena_printf(gathered->arena, "was read only in part: %s", visit.problem), true);
    }
}

void gather_loaded(Gathered *gathered, const char *name, EntryKind kind, Bytes content) {
    if (++gathered->entry_count <= ENTRY_LIMIT) {
        take_loaded(&(GatherVisit){.gathered = gathered}, name, kind, content);
    } else if (gathered->entry_count == ENTRY_LIMIT + 1) {
        refuse(gathered, "",
               "was read only in part: it has more than the limit of 10,000 files and folders",
               true);
    }
}
