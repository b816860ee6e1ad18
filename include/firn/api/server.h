/* The HTTP API. */
#pragma once

#include "firn/store/service.h"

typedef struct Server Server;

typedef struct {
    const char *listen;                    /* HOST:PORT, where port 0 picks a free one */
    const char *tls_certificate, *tls_key; /* PEM; NULL for plain HTTP */
    int64_t rate_limit;                    /* a second, for each token; 0 for none */
    int64_t max_connections;
    int64_t client_timeout; /* milliseconds */
} ServerOptions;

/* Takes the port without answering yet. */
MUST Status server_bind(Ctx *cx, const ServerOptions *options, Server **out);

const char *server_url(const Server *server);

/* Serves until the context's arena is freed; requests under way then get a moment to finish. */
MUST Status server_start(Ctx *cx, Server *server, const Service *service);

/* Takes no new connection, and reports on the open ones that it is not ready. */
void server_quiesce(Server *server);
