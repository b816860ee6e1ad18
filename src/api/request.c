/* What every request goes through on its way to a handler. */
#include "request.h"

#include <string.h>
#include <strings.h>

#include "firn/base/clock.h"
#include "firn/base/text.h"
#include "firn/model/refusal.h"
#include "firn/store/replays.h"
#include "handlers.h"
#include "query.h"

enum { MAX_KEY = 255, MAX_JSON = 8 << 20, SLOW_BODY_MS = 100 };

Status request_authenticate(Ctx *cx, Request *request)
{
    static const char scheme[] = "Bearer ";
    const char *header = request->authorization;
    if (!header || strncasecmp(header, scheme, strlen(scheme)) != 0)
        return FAIL_HINT(cx, ERR_UNAUTHORIZED, "Send the header \"Authorization: Bearer TOKEN\".",
                         "The request has no token.");
    const char *secret = header + strlen(scheme);
    TRY(caller_identify(cx, request->callers, secret + strspn(secret, " "), &request->actor));
    if (request->actor.role == ROLE_NONE)
        return FAIL(cx, ERR_UNAUTHORIZED, "The token is not known, or has been deleted.");
    return OK;
}

Status request_admit(Ctx *cx, Request *request, Reply *reply)
{
    request->db = request->service->db;
    request->text.arena = cx->arena;
    if (text_starts(request->path, "/v1/") || text_equal(request->path, "/v1")) {
        TRY(request_authenticate(cx, request));
        TRY(caller_charge(cx, request->callers, request->actor.name));
    }
    TRY(route_find(cx, request, &reply->allow));

    const Route *route = request->route;
    if (request->actor.role < route->role)
        return FAIL(cx, ERR_FORBIDDEN, "This needs the %s role, and the token's is %s.",
                    role_names[route->role], role_names[request->actor.role]);
    if (!request->arguments)
        return FAIL(cx, ERR_MALFORMED, "The query is not percent-encoded UTF-8.");
    TRY(query_decode(cx, route->parameters ? route->parameters : query_none, DIALECT_SNOWFLAKE,
                     request->arguments, &request->query));
    return route->flags & ROUTE_UPLOAD ? admit_upload(cx, request) : OK;
}

size_t request_max_body(const Request *request)
{
    return request->upload.stream ? (size_t)request->service->max_upload : MAX_JSON;
}

Status request_check_size(Ctx *cx, const Request *request, size_t size)
{
    size_t limit = request_max_body(request);
    if (size <= limit)
        return OK;
    if (!request->upload.stream)
        return FAIL(cx, ERR_TOO_LARGE, "A body may be up to %zu MB.", limit >> 20);
    return FAIL_HINT(cx, ERR_TOO_LARGE, "Split it, or have FIRN_MAX_UPLOAD_MB raised.",
                     "A file may be up to %zu MB.", limit >> 20);
}

/* Does not wait for the request's end, since the client may look once it has the reply. */
static Status abort_on_failure(const Request *request, Status status)
{
    if (status != OK && request->upload.stream)
        upload_abort(request->upload.stream);
    return status;
}

static Status take(Ctx *cx, Request *request, Bytes piece)
{
    TRY(request_check_size(cx, request, request->received += piece.length));
    if (request->upload.stream)
        return upload_write(cx, request->upload.stream, piece);
    buf_add(&request->text, piece.data, piece.length);
    return OK;
}

Status request_take(Ctx *cx, Request *request, Bytes piece)
{
    return abort_on_failure(request, take(cx, request, piece));
}

static Status read_body(Ctx *cx, Request *request)
{
    bool needed = request->route->flags & ROUTE_BODY;
    if (request->text.length == 0) {
        request->body = JSON(cx->arena, "{}");
        return needed ? FAIL(cx, ERR_MALFORMED, "The request needs a JSON body.") : OK;
    }
    TRY(json_read(cx, request->text.data, request->text.length, &request->body));
    /* A shape with no fields refuses all but an empty object. */
    if ((!needed && !request->route->action) || !json_is_object(request->body))
        return fields_decode(cx, &(Shape){query_none}, request->body, "", NULL, NULL);
    return OK;
}

static Status write_and_record(Ctx *cx, const Request *request, Reply *reply)
{
    TRY(request->route->handler(cx, request, reply));
    return audit_request(cx, request, reply);
}

static Status answer_once(Ctx *cx, const Request *request, Reply *reply)
{
    const char *key = request->idempotency_key;
    if (!*key || strlen(key) > MAX_KEY || !text_equal(key, text_valid(cx->arena, key)))
        return REFUSE(cx, "/headers/Idempotency-Key", "Use a UUID.",
                      "must be 1 to %d bytes of text", MAX_KEY);

    const Vault *vault = &request->service->vault;
    const char *body = json_write(cx->arena, request->body, JSON_SORT_KEYS);
    Replay replay = {request->actor.name, key,
                     arena_printf(cx->arena, "%s %s", request->path, body)};
    json_t *kept;
    TRY(replay_find(cx, request->db, vault, &replay, &kept));
    if (kept) {
        *reply = (Reply){
            .status = (unsigned)json_get_int(kept, "status"),
            .body = json_object_get(kept, "body"),
            .text = json_get_text(kept, "text"),
            .etag = json_get_text(kept, "etag"),
            .location = json_get_text(kept, "location"),
            .operation = json_get_text(kept, "operation"),
        };
        return OK;
    }
    TRY(write_and_record(cx, request, reply));
    return replay_keep(cx, request->db, vault, &replay,
                       JSON(cx->arena, "{s:i, s:O*, s:s*, s:s*, s:s*, s:s*}", "status",
                            (int)reply->status, "body", reply->body, "text", reply->text, "etag",
                            reply->etag, "location", reply->location, "operation",
                            reply->operation));
}

static Status answer_in_transaction(Ctx *cx, Request request, Reply *reply)
{
    TRANSACTION(tx, cx, request.db);
    request.db = tx;
    bool once = request.idempotency_key && text_equal(request.method, "POST");
    TRY((once ? answer_once : write_and_record)(cx, &request, reply));
    TRY(db_commit(cx, tx));
    /* This replica must know before the client does, which the announcement cannot promise. */
    if (reply->revokes)
        bell_ring(presence_bell(request.service->presence, TOPIC_TOKEN_REVOKED));
    return OK;
}

Status request_answer(Ctx *cx, Request *request, Reply *reply)
{
    /* The token may have been revoked while the body came. */
    if (request->actor.name && clock_steady() - request->began > SLOW_BODY_MS)
        TRY(abort_on_failure(request, request_authenticate(cx, request)));
    TRY(read_body(cx, request));
    reply->status = 200;
    if (request->route->flags & ROUTE_WRITES)
        TRY(answer_in_transaction(cx, *request, reply));
    else
        TRY(abort_on_failure(request, request->route->handler(cx, request, reply)));
    return reply->operation && request->query.wait ? operation_await(cx, request, reply) : OK;
}

Status request_check_etag(Ctx *cx, const Request *request, const char *etag)
{
    /* An ETag has its quotes, so it cannot be found inside another in a list. */
    const char *wanted = request->if_match;
    if (!wanted || (etag && (text_equal(wanted, "*") || strstr(wanted, etag))))
        return OK;
    return FAIL_HINT(cx, ERR_STALE, "GET it again, and send its ETag with the quotes.",
                     "If-Match does not name the present version.");
}

Status request_adopt_name(Ctx *cx, const Request *request)
{
    if (!request->name)
        return OK;
    if (fields_given(request->body, "name") &&
        !text_equal(json_get_text(request->body, "name"), request->name))
        return REFUSE(cx, "/name", "Leave it out: a name cannot change.",
                      "differs from the name in the URL");
    json_object_set_new(request->body, "name", json_string(request->name));
    return OK;
}

const char *request_body_name(const Request *request)
{
    const char *name = json_get_text(request->body, "name");
    return name && strlen(name) <= MAX_KEY ? name : "";
}
