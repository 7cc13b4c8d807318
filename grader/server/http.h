/* Serves the review site through libmicrohttpd. One thread takes the requests in turn, so the site
 * needs no locks. */
#pragma once

#include "review/site.h"

#include <stdint.h>

typedef struct MHD_Daemon HttpServer;

/* Listens on 127.0.0.1. A `*port` of 0 is replaced by a free one. The site is the server's until
 * it is stopped. NULL after an error. */
HttpServer *http_start(ReviewSite *site, uint16_t *port, GError **error);
void http_stop(HttpServer *server);
