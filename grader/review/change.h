/* Turns what the page asks for into an action, or refuses it. A request is one of:
 *
 *   {student, revision, add: [{kind, entry, points, text, file, line}], remove: [id]}
 *   {mistake, revision, entry, text, except: [student]}
 *   {undo: id}
 *
 * `revision` says what the reviewer saw, so that nobody overwrites what they have not seen. */
#pragma once

#include "review/session.h"

/* The code of an error in this domain is the HTTP status to answer with. */
#define REFUSAL (g_quark_from_static_string("cgrade refusal"))
enum { REFUSED_INVALID = 400, REFUSED_UNKNOWN = 404, REFUSED_CONFLICT = 409 };
#define refuse(error, status, ...) (g_set_error(error, REFUSAL, status, __VA_ARGS__), false)

/* Fills in what the action adds, removes or undoes. That lives in the arena and the session. */
bool change_read(Arena *arena, const Session *session, const json_t *request, ReviewAction *action,
                 GError **error);
