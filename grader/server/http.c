#include "server/http.h"

#include "base/error.h"

#include <errno.h>
#include <microhttpd.h>
#include <netinet/in.h>
#include <unistd.h>

enum { MOST_CONNECTIONS = 128, IDLE_SECONDS = 60 };

static const char *const HEADERS[][2] = {
    {"Content-Security-Policy", "default-src 'none'; script-src 'self'; style-src 'self'; "
                                "connect-src 'self'; img-src data:; base-uri 'none'; "
                                "form-action 'none'; frame-ancestors 'none'"},
    {"Cache-Control", "no-store"},
    {"Cross-Origin-Resource-Policy", "same-origin"},
    {"Referrer-Policy", "same-origin"},
    {"X-Content-Type-Options", "nosniff"},
};

static enum MHD_Result send_answer(struct MHD_Connection *connection, SiteAnswer answer) {
    struct MHD_Response *response = MHD_create_response_from_buffer(
        answer.body.size, (void *)answer.body.data, MHD_RESPMEM_MUST_COPY);
    MHD_add_response_header(response, "Content-Type", answer.type);
    for (size_t i = 0; i < G_N_ELEMENTS(HEADERS); i++) {
        MHD_add_response_header(response, HEADERS[i][0], HEADERS[i][1]);
    }
    enum MHD_Result result = MHD_queue_response(connection, answer.status, response);
    MHD_destroy_response(response);
    return result;
}

static const char *header(struct MHD_Connection *connection, const char *name) {
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

/* The library calls this with the headers, then with each piece of the body, then once more. */
static enum MHD_Result take_request(void *site, struct MHD_Connection *connection, const char *path,
                                    const char *method, const char *version G_GNUC_UNUSED,
                                    const char *piece, size_t *size, void **state) {
    g_autoptr(Arena) arena = arena_new();
    SiteRequest request = {method, path, header(connection, "Host"), header(connection, "Origin"),
                           bytes_of("")};
    GString *body = *state;
    if (body == NULL && site_admits(site, &request)) {
        const char *length = header(connection, "Content-Length");
        if (length != NULL && g_ascii_strtoull(length, NULL, 10) > LARGEST_REQUEST) {
            return send_answer(connection, site_refusal(arena, MHD_HTTP_CONTENT_TOO_LARGE,
                                                        "The request is too large."));
        }
        *state = g_string_new("");
        return MHD_YES;
    }
    if (body != NULL && *size > 0) {
        g_string_append_len(body, piece, (gssize)*size);
        *size = 0;
        return body->len <= LARGEST_REQUEST ? MHD_YES : MHD_NO;
    }
    request.body = body != NULL ? (Bytes){body->str, body->len} : request.body;
    return send_answer(connection, site_answer(arena, site, &request));
}

static void end_request(void *context G_GNUC_UNUSED,
                        struct MHD_Connection *connection G_GNUC_UNUSED, void **state,
                        enum MHD_RequestTerminationCode code G_GNUC_UNUSED) {
    if (*state != NULL) {
        g_string_free(g_steal_pointer(state), TRUE);
    }
}

/* The library could bind the socket itself, but would not say why it failed. */
static int listen_on(uint16_t *port, GError **error) {
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(*port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    int listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (listener < 0 ||
        setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) != 0 ||
        bind(listener, (struct sockaddr *)&address, size) != 0 ||
        listen(listener, SOMAXCONN) != 0 ||
        getsockname(listener, (struct sockaddr *)&address, &size) != 0) {
        g_set_error(error, CGRADE_ERROR, STATUS_USAGE,
                    "cannot listen on port %u of 127.0.0.1: %s; '--port 0' picks a free one", *port,
                    g_strerror(errno));
        close(listener);
        return -1;
    }
    *port = ntohs(address.sin_port);
    return listener;
}

HttpServer *http_start(ReviewSite *site, uint16_t *port, GError **error) {
    int listener = listen_on(port, error);
    if (listener < 0) {
        return NULL;
    }
    HttpServer *server = MHD_start_daemon(
        MHD_USE_AUTO_INTERNAL_THREAD, 0, NULL, NULL, take_request, site, MHD_OPTION_LISTEN_SOCKET,
        listener, MHD_OPTION_CONNECTION_LIMIT, (unsigned)MOST_CONNECTIONS,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS, MHD_OPTION_NOTIFY_COMPLETED,
        end_request, NULL, MHD_OPTION_END);
    if (server == NULL) {
        g_set_error(error, CGRADE_ERROR, STATUS_FAULT, "cannot start the server's thread");
    }
    return server;
}

void http_stop(HttpServer *server) {
    MHD_stop_daemon(server);
}
