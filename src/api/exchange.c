#include "exchange.h"

#include <inttypes.h>
#include <string.h>

#include "firn/base/clock.h"
#include "firn/base/log.h"
#include "firn/base/text.h"
#include "query.h"
#include "response.h"
#include "routes.h"

/* A client that is still sending does not read its refusal. */
enum { MAX_DISCARDED = 64 << 20 };

/* A client that only shuts its own side gets any reply that is ready this soon. */
enum { BRIEF_MS = 5000 };

typedef struct {
    Ctx *cx;
    const Server *server;
    Guest *guest;
    Request request;
    Reply reply;
    Status status;
    size_t received;
} Exchange;

static const char *header(struct MHD_Connection *connection, const char *name)
{
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

/* Leaves `arguments` NULL if one cannot be decoded. */
static enum MHD_Result add_argument(void *data, enum MHD_ValueKind kind, const char *key,
                                    const char *value)
{
    Exchange *exchange = data;
    Arena *arena = exchange->cx->arena;
    json_t *arguments = exchange->request.arguments;
    key = url_decode(arena, key, strlen(key));
    value = value ? url_decode(arena, value, strlen(value)) : "";
    if (!key || !value) {
        exchange->request.arguments = NULL;
        return MHD_NO;
    }
    json_t *earlier = json_object_get(arguments, key);
    if (json_is_array(earlier))
        json_array_append_new(earlier, json_string(value));
    else
        json_object_set_new(arguments, key,
                            earlier ? json_pack("[O, s]", earlier, value) : json_string(value));
    return MHD_YES;
}

/* A look that nobody waits for must not keep its connection, or retries would pile up. */
static bool is_abandoned(const Exchange *exchange)
{
    const Route *route = exchange->request.route;
    return route && !(route->flags & (ROUTE_WRITES | ROUTE_UPLOAD)) &&
           clock_steady() - exchange->request.began > BRIEF_MS && guest_has_left(exchange->guest);
}

static Status check_wanted(Ctx *cx, void *data)
{
    const Exchange *exchange = data;
    if (exchange->server->stopping)
        return FAIL(cx, ERR_INTERRUPTED, "The service is shutting down.");
    return is_abandoned(exchange) ? FAIL(cx, ERR_INTERRUPTED, "The client has left.") : OK;
}

/* A replica that is only busy must not be taken for dead. */
static Status admit(Exchange *exchange)
{
    Request *request = &exchange->request;
    if (guest_is_surplus(exchange->guest) && !text_equal(request->path, "/healthz"))
        return FAIL_HINT(exchange->cx, ERR_UNAVAILABLE,
                         "Try again shortly, or have FIRN_MAX_CONNECTIONS raised.",
                         "This replica has %" PRId64 " connections open.",
                         exchange->server->options->max_connections);
    return request_admit(exchange->cx, request, &exchange->reply);
}

static Exchange *exchange_begin(Server *server, struct MHD_Connection *connection,
                                const char *method, const char *path)
{
    const char *id = header(connection, "X-Request-Id");
    bool usable = id && *id && strlen(id) <= 64 && text_only(id, ALPHANUMERIC "-_.");
    Ctx *cx = ctx_new(NULL);
    cx->request_id = usable ? arena_strdup(cx->arena, id) : crypto_uuid(cx->arena);

    Exchange *exchange = NEW(cx->arena, Exchange);
    cx->interrupt = check_wanted;
    cx->interrupt_data = exchange;
    Guest *guest =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    *exchange = (Exchange){cx, server, guest};
    exchange->request = (Request){
        .service = server->service,
        .callers = server->callers,
        .address = guest_address(guest),
        .draining = server->draining,
        .began = clock_steady(),
        .method = method,
        .path = path,
        .arguments = JSON(cx->arena, "{}"),
        .authorization = header(connection, MHD_HTTP_HEADER_AUTHORIZATION),
        .content_range = header(connection, MHD_HTTP_HEADER_CONTENT_RANGE),
        .if_match = header(connection, MHD_HTTP_HEADER_IF_MATCH),
        .idempotency_key = header(connection, "Idempotency-Key"),
        .accept = header(connection, MHD_HTTP_HEADER_ACCEPT),
        .accept_encoding = header(connection, MHD_HTTP_HEADER_ACCEPT_ENCODING),
        .last_event_id = header(connection, "Last-Event-ID"),
    };
    MHD_get_connection_values(connection, MHD_GET_ARGUMENT_KIND, add_argument, exchange);
    server->exchanges++;
    guest_pause(guest);
    exchange->status = admit(exchange);
    guest_expect(guest, 0);
    return exchange;
}

void exchange_end(void *data, struct MHD_Connection *connection, void **state,
                  enum MHD_RequestTerminationCode why)
{
    Exchange *exchange = *state;
    if (!exchange)
        return;
    guest_expect(exchange->guest, 0);
    arena_free(exchange->cx->arena);
    *state = NULL;
    ((Server *)data)->exchanges--;
}

static void log_exchange(const Exchange *exchange)
{
    const Ctx *cx = exchange->cx;
    const Request *request = &exchange->request;
    if (exchange->reply.status >= 500)
        log_failure(cx, "request failed");
    LOG(text_starts(request->path, "/v1") ? LOG_INFO : LOG_DEBUG, cx, "request", "method",
        request->method, "path", text_shorten(cx->arena, request->path, 200), "status",
        arena_printf(cx->arena, "%u", exchange->reply.status), "actor", request->actor.name, "ms",
        arena_printf(cx->arena, "%" PRId64, clock_steady() - request->began));
}

static enum MHD_Result respond(Exchange *exchange, struct MHD_Connection *connection)
{
    Ctx *cx = exchange->cx;
    Reply *reply = &exchange->reply;
    if (exchange->status != OK)
        *reply = (Reply){status_info(exchange->status)->http_status, error_problem(cx),
                         .allow = reply->allow};
    log_exchange(exchange);

    const _Atomic bool *draining = &exchange->server->draining;
    Parting parting = {draining, exchange->guest,
                       .is_last = *draining || guest_is_surplus(exchange->guest)};
    enum MHD_Result queued = response_queue(cx, connection, reply, parting);
    guest_expect(exchange->guest, reply->length);
    if (reply->stream)
        guest_pause(exchange->guest);
    return queued;
}

static enum MHD_Result on_piece(Exchange *exchange, struct MHD_Connection *connection, Bytes piece)
{
    /* The time that a bucket takes is not the client's idleness. */
    guest_pause(exchange->guest);
    MHD_set_connection_option(connection, MHD_CONNECTION_OPTION_TIMEOUT, 0U);
    if (exchange->status == OK)
        exchange->status = request_take(exchange->cx, &exchange->request, piece);
    MHD_set_connection_option(connection, MHD_CONNECTION_OPTION_TIMEOUT,
                              exchange->server->idle_seconds);
    guest_resume(exchange->guest, piece.length);

    /* No reply can be sent in the middle of a body, so after a failure the rest is read first. */
    exchange->received += piece.length;
    return exchange->received > request_max_body(&exchange->request) + MAX_DISCARDED ? MHD_NO
                                                                                     : MHD_YES;
}

enum MHD_Result exchange_continue(void *data, struct MHD_Connection *connection, const char *path,
                                  const char *method, const char *version, const char *piece,
                                  size_t *piece_size, void **state)
{
    Exchange *exchange = *state;
    if (!exchange) {
        *state = exchange = exchange_begin(data, connection, method, path);
        int64_t promised;
        if (!text_to_int(header(connection, MHD_HTTP_HEADER_CONTENT_LENGTH), &promised))
            promised = 0;
        if (exchange->status == OK)
            exchange->status =
                request_check_size(exchange->cx, &exchange->request, (size_t)promised);
        bool is_waiting = header(connection, MHD_HTTP_HEADER_EXPECT) != NULL;
        if (exchange->status != OK && (is_waiting || promised > MAX_DISCARDED))
            return respond(exchange, connection);
        return MHD_YES;
    }
    if (*piece_size) {
        Bytes bytes = {(const unsigned char *)piece, *piece_size};
        *piece_size = 0;
        return on_piece(exchange, connection, bytes);
    }
    guest_pause(exchange->guest);
    if (exchange->status == OK)
        exchange->status = request_answer(exchange->cx, &exchange->request, &exchange->reply);
    return respond(exchange, connection);
}
