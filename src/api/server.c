/* Starting and stopping libmicrohttpd. Each connection has a thread, so a handler may block. */
#include "firn/api/server.h"

#include <string.h>
#include <sys/socket.h>

#include "exchange.h"
#include "firn/base/clock.h"
#include "listener.h"

enum {
    SURPLUS_CONNECTIONS = 128, /* are let in only to be refused */
    FINISH_MS = 5000,
};

/* Decoding is left until the path is split, so that %2F and %00 cannot change its meaning. */
static size_t leave_encoded(void *data, struct MHD_Connection *connection, char *text)
{
    return strlen(text);
}

static void on_connection(void *data, struct MHD_Connection *connection, void **guest,
                          enum MHD_ConnectionNotificationCode what)
{
    if (what == MHD_CONNECTION_NOTIFY_CLOSED) {
        guest_leave(*guest);
        return;
    }
    int socket = MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    *guest = guest_arrive(
        ((Server *)data)->guests, socket,
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr);
}

Status server_bind(Ctx *cx, const ServerOptions *options, Server **out)
{
    Server *server = *out = NEW(cx->arena, Server);
    server->options = options;
    TRY(listener_open(cx, options->listen, &server->socket, &server->url));
    server->url = arena_printf(cx->arena, "http%s://%s", options->tls_key ? "s" : "", server->url);
    return OK;
}

const char *server_url(const Server *server)
{
    return server->url;
}

void server_quiesce(Server *server)
{
    if (atomic_exchange(&server->draining, true))
        return;
    MHD_quiesce_daemon(server->daemon);
    bell_ring(presence_bell(server->service->presence, TOPIC_EVENT_RAISED));
    shutdown(server->socket, SHUT_RDWR);
}

static void server_stop(void *handle)
{
    Server *server = handle;
    server_quiesce(server);
    server->stopping = true;
    bell_ring(presence_bell(server->service->presence, TOPIC_OPERATION_ENDED));
    for (int64_t end = clock_steady() + FINISH_MS; server->exchanges && clock_steady() < end;)
        clock_sleep(5);
    MHD_stop_daemon(server->daemon);
}

Status server_start(Ctx *cx, Server *server, const Service *service)
{
    const ServerOptions *options = server->options;
    server->service = service;
    server->idle_seconds = (unsigned)((options->client_timeout + MINUTES(1)) / SECONDS(1));
    server->callers = callers_new(cx->arena, service, options->rate_limit);
    TRY(guests_start(cx, options->max_connections, options->client_timeout, &server->guests));

    bool is_secure = options->tls_key;
    struct MHD_OptionItem tls[] = {
        {is_secure ? MHD_OPTION_HTTPS_MEM_KEY : MHD_OPTION_END, 0, (void *)options->tls_key},
        {MHD_OPTION_HTTPS_MEM_CERT, 0, (void *)options->tls_certificate},
        {MHD_OPTION_HTTPS_PRIORITIES, 0, (void *)"NORMAL:-VERS-ALL:+VERS-TLS1.3:+VERS-TLS1.2"},
        {MHD_OPTION_END},
    };
    unsigned flags = MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC;
    // clang-format off
    server->daemon = MHD_start_daemon(
        is_secure ? flags | MHD_USE_TLS : flags, 0, NULL, NULL,
        exchange_continue, server,
        MHD_OPTION_LISTEN_SOCKET, server->socket,
        MHD_OPTION_NOTIFY_CONNECTION, on_connection, server,
        MHD_OPTION_NOTIFY_COMPLETED, exchange_end, server,
        MHD_OPTION_UNESCAPE_CALLBACK, leave_encoded, NULL,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)options->max_connections + SURPLUS_CONNECTIONS,
        MHD_OPTION_CONNECTION_TIMEOUT, server->idle_seconds,
        MHD_OPTION_ARRAY, tls,
        MHD_OPTION_END);
    // clang-format on
    if (!server->daemon && is_secure)
        return FAIL_HINT(cx, ERR_INVALID,
                         "Both must be PEM, and the key the certificate's own, with no passphrase.",
                         "FIRN_TLS_CERT and FIRN_TLS_KEY cannot be used.");
    if (!server->daemon)
        return FAIL(cx, ERR_INTERNAL, "The HTTP server cannot be started.");
    arena_defer(cx->arena, server_stop, server);
    return OK;
}
