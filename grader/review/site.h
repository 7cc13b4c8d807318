/* What the review server answers to each request. It knows no HTTP library, and no request can name
 * a file: the page's parts are embedded, and a student is found by their handle. */
#pragma once

#include "review/session.h"

enum { LARGEST_REQUEST = 256 * 1024 }; /* bytes of a body */

typedef struct {
    const char *out, *reviewer, *token;
    const char *const *export; /* the command that writes the reports */
    Session *session;          /* NULL at first; the site's owner frees it */
} ReviewSite;

/* Strings that the request lacks are NULL. */
typedef struct {
    const char *method, *path, *host, *origin;
    Bytes body;
} SiteRequest;

typedef struct {
    unsigned status;
    const char *type;
    Bytes body;
} SiteAnswer;

/* Whether the request has the token, and comes from the page itself. Ask before reading its body.
 */
bool site_admits(const ReviewSite *site, const SiteRequest *request);

/* The answer lives in the arena. */
SiteAnswer site_answer(Arena *arena, ReviewSite *site, const SiteRequest *request);
SiteAnswer site_refusal(Arena *arena, unsigned status, const char *message);

/* Writes the reports, and gives what the command said. False if they were not written. */
bool site_export(Arena *arena, const ReviewSite *site, const char **said);
