#include "response.h"

#include <string.h>

#include "firn/base/clock.h"
#include "streaming.h"

/* The console loads only its own files, runs no inline script, and cannot turn text into HTML. */
static const char content_policy[] =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'";

static const char *retry_after(Ctx *cx, const Reply *reply)
{
    if (reply->status != MHD_HTTP_TOO_MANY_REQUESTS &&
        reply->status != MHD_HTTP_SERVICE_UNAVAILABLE)
        return NULL;
    long long seconds = (cx->error->retry_after_ms + SECONDS(1) - 1) / SECONDS(1);
    return arena_printf(cx->arena, "%lld", seconds > 1 ? seconds : 1);
}

enum MHD_Result response_queue(Ctx *cx, struct MHD_Connection *connection, Reply *reply,
                               Parting parting)
{
    const char *text = reply->text ? reply->text : "";
    if (reply->body)
        text = arena_printf(cx->arena, "%s\n", json_write(cx->arena, reply->body, 0));
    const char *type = reply->status >= 400 ? "application/problem+json" : "application/json";
    const char *const headers[][2] = {
        {"Content-Type", reply->type || !*text ? reply->type : type},
        {"Content-Encoding", reply->encoding},
        {"Connection", parting.is_last ? "close" : NULL},
        {"Cache-Control", "no-store"},
        {"Content-Security-Policy", content_policy},
        {"X-Content-Type-Options", "nosniff"},
        {"X-Accel-Buffering", reply->stream ? "no" : NULL}, /* else nginx holds it back */
        {"X-Request-Id", cx->request_id},
        {"ETag", reply->etag},
        {"Location", reply->location},
        {"Allow", reply->allow},
        {"WWW-Authenticate", reply->status == MHD_HTTP_UNAUTHORIZED ? "Bearer" : NULL},
        {"Retry-After", retry_after(cx, reply)},
    };
    reply->length = reply->length ? reply->length : strlen(text);
    struct MHD_Response *response =
        reply->stream
            ? streaming_response(cx, parting.guest, reply, parting.draining)
            : MHD_create_response_from_buffer(reply->length, (void *)text, MHD_RESPMEM_PERSISTENT);
    for (size_t i = 0; i < COUNT(headers); i++)
        if (headers[i][1])
            MHD_add_response_header(response, headers[i][0], headers[i][1]);
    enum MHD_Result queued = MHD_queue_response(connection, reply->status, response);
    MHD_destroy_response(response);
    return queued;
}
