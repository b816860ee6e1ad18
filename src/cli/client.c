#include "client.h"

#include <inttypes.h>

#include "firn/base/clock.h"
#include "firn/base/text.h"

enum { MAX_REPLY = 256 << 20, MAX_PAGE = 1000, MAX_ATTEMPTS = 10 };

const char *api_path(Arena *arena, const char *route, const char *name)
{
    const char *hole = strstr(route, "{}");
    if (!hole)
        return route;
    return arena_printf(arena, "%.*s%s%s", (int)(hole - route), route, url_encode(arena, name, ""),
                        hole + 2);
}

/* Never ERR_MALFORMED, which here means that the command was mistyped. */
static Status kind_of(unsigned status)
{
    if (http_is_transient(status) && status != 500 && status != 502)
        return ERR_UNAVAILABLE;
    for (Status kind = ERR_UNAUTHORIZED; kind <= ERR_INVALID; kind++)
        if (status_info(kind)->http_status == status)
            return kind;
    return ERR_UPSTREAM;
}

static Status adopt_problem(Ctx *cx, const Server *server, const Answer *answer)
{
    const char *detail = json_get_text(answer->body, "detail");
    const char *hint = json_get_text(answer->body, "hint");
    Status kind = kind_of(answer->status);
    if (!detail)
        return FAIL_HINT(cx, kind, "Check FIRN_URL or --url.",
                         "%s answered with status %u, and not as firn does.", server->url,
                         answer->status);

    error_set(cx, kind, "%s", detail);
    if (kind == ERR_UNAUTHORIZED)
        hint = "Set FIRN_TOKEN to one of firn's tokens, or give --token-file.";
    if (hint)
        error_hint(cx, "%s", hint);
    json_t *each;
    size_t i;
    json_array_foreach (json_object_get(answer->body, "errors"), i, each)
        if (json_get_text(each, "pointer") && json_get_text(each, "detail"))
            error_field(cx, json_get_text(each, "pointer"), json_get_text(each, "detail"),
                        json_get_text(each, "hint"));
    return kind;
}

static HttpRequest request_of(Arena *arena, const Server *server, const Ask *ask)
{
    const char *query = url_query(arena, ask->query);
    HttpRequest request = {
        .method = ask->method,
        .url = arena_printf(arena, "%s%s%s%s", server->url, ask->path, *query ? "?" : "", query),
        .peer = "firn",
        .timeout_ms = ask->timeout_ms ? ask->timeout_ms : MINUTES(10),
        .max_reply = MAX_REPLY,
        .reach = REACH_ANY,
        .stream = ask->stream,
    };
    if (server->token)
        PUSH(arena, request.headers,
             (Header){"Authorization", arena_printf(arena, "Bearer %s", server->token)});
    if (ask->header.value)
        PUSH(arena, request.headers, ask->header);
    if (ask->body) {
        PUSH(arena, request.headers, (Header){"Content-Type", "application/json"});
        request.body = bytes_of(json_write(arena, ask->body, 0));
    }
    return request;
}

Status api_ask(Ctx *cx, const Server *server, const Ask *ask, Answer *out)
{
    HttpRequest request = request_of(cx->arena, server, ask);
    HttpReply reply;
    *out = (Answer){0};
    for (int attempt = 1;; attempt++) {
        Status status = http_send(cx, &request, &reply);
        if (status == ERR_UNAVAILABLE)
            error_hint(cx, "Check FIRN_URL or --url, and that firn serve is running there.");
        TRY(status);
        if (reply.status != 429 || attempt == MAX_ATTEMPTS ||
            (ask->stream && !(ask->rewind && ask->rewind(ask->stream->data))))
            break;
        TRY(ctx_sleep(cx, reply.retry_after_ms + backoff(attempt, 100, SECONDS(5))));
    }

    *out =
        (Answer){reply.status, json_try(cx->arena, reply.body), http_header(reply.headers, "ETag")};
    bool is_empty = reply.status == 204 || (ask->stream && ask->stream->write);
    bool is_good = reply.status / 100 == 2 && (is_empty || json_is_object(out->body));
    return is_good ? OK : adopt_problem(cx, server, out);
}

Status api_find(Ctx *cx, const Server *server, const char *path, Answer *out)
{
    Status status = api_ask(cx, server, &(Ask){"GET", path}, out);
    if (status != ERR_NOT_FOUND || !json_get_text(out->body, "detail"))
        return status;
    out->body = NULL;
    return OK;
}

Status api_list(Ctx *cx, const Server *server, const char *path, HeaderList query, int64_t limit,
                json_t **page)
{
    json_t *items = JSON(cx->arena, "[]");
    const char *cursor = NULL;
    int64_t left = limit ? limit : INT64_MAX;
    do {
        Ask ask = {"GET", path};
        Answer answer;
        EACH (each, query)
            PUSH(cx->arena, ask.query, *each);
        const char *size = arena_printf(cx->arena, "%" PRId64, left < MAX_PAGE ? left : MAX_PAGE);
        PUSH(cx->arena, ask.query, (Header){"limit", size});
        PUSH(cx->arena, ask.query, (Header){"cursor", cursor});
        TRY(api_ask(cx, server, &ask, &answer));

        *page = answer.body;
        json_array_extend(items, json_object_get(*page, "items"));
        left -= (int64_t)json_array_size(json_object_get(*page, "items"));
        cursor = json_get_text(*page, "next");
    } while (cursor && left > 0);
    json_object_set(*page, "items", items);
    return OK;
}
