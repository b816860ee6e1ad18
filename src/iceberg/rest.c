#include "rest.h"

#include "firn/base/buf.h"
#include "firn/base/clock.h"
#include "firn/base/text.h"
#include "firn/cloud/google.h"
#include "firn/cloud/grant.h"

#define PEER "The catalog"
#define BIGLAKE "https://biglake.googleapis.com/"
#define DELEGATION "X-Iceberg-Access-Delegation"

enum { MAX_REPLY = 64 << 20, ATTEMPTS = 3 };
enum { SIGN_IN_TIMED_OUT = 419 };

static const struct {
    unsigned status;
    Status kind;
    const char *hint;
} refusals[] = {
    {401, ERR_UPSTREAM, "Check the connection's token, oauth2 or google."},
    {403, ERR_UPSTREAM, "Give the connection's identity the right in the catalog."},
    {404, ERR_NOT_FOUND},
    {409, ERR_CONFLICT},
};

/* A server may quote the credentials that it refuses. */
static const char *without(Arena *arena, const char *text, const char *secret)
{
    Buf out = {.arena = arena};
    for (const char *at; secret && *secret && (at = strstr(text, secret));
         text = at + strlen(secret))
        buf_printf(&out, "%.*s***", (int)(at - text), text);
    buf_puts(&out, text);
    return buf_text(&out);
}

/* OAuth's errors are flat, and the protocol's own nested. */
static Status fail_refused(Ctx *cx, const char *peer, const HttpReply *reply, const char *secret)
{
    Arena *arena = cx->arena;
    const json_t *body = json_try(arena, without(arena, reply->body, secret));
    const json_t *error = json_object_get(body, "error");
    bool nested = json_is_object(error);
    const char *code = nested ? json_get_text(error, "type") : json_string_value(error);
    const char *message =
        nested ? json_get_text(error, "message") : json_get_text(body, "error_description");
    return http_fail(cx, peer, reply, false, code, message);
}

static HttpRequest token_request(Arena *arena, const IcebergConnection *settings)
{
    const Oauth2 *oauth2 = &settings->oauth2;
    HeaderList form = PAIRS({"grant_type", "client_credentials"}, {"client_id", oauth2->client_id},
                            {"client_secret", oauth2->client_secret}, {"scope", oauth2->scope});
    return (HttpRequest){
        .method = "POST",
        .url = oauth2->token_url ? oauth2->token_url
                                 : arena_printf(arena, "%s/v1/oauth/tokens", settings->uri),
        .body = bytes_of(url_query(arena, form)),
        .peer = "The catalog's token service",
    };
}

/* The connection's own headers may choose a realm, which the catalog's token service needs too. */
static HeaderList given_headers(Arena *arena, const IcebergConnection *settings)
{
    HeaderList headers = {0};
    const char *name;
    json_t *value;
    json_object_foreach (settings->headers, name, value)
        PUSH(arena, headers, (Header){name, json_string_value(value)});
    return headers;
}

static Status fetch_token(Ctx *cx, const void *data, Grant *out)
{
    const IcebergConnection *settings = data;
    HttpRequest request = token_request(cx->arena, settings);
    if (text_starts(request.url, arena_printf(cx->arena, "%s/", settings->uri)))
        request.headers = given_headers(cx->arena, settings);
    PUSH(cx->arena, request.headers, (Header){"Content-Type", "application/x-www-form-urlencoded"});
    HttpReply reply;
    TRY(http_send(cx, &request, &reply));
    if (reply.status != 200)
        return fail_refused(cx, request.peer, &reply, settings->oauth2.client_secret);

    const json_t *answer = json_try(cx->arena, reply.body);
    int64_t seconds = json_get_int(answer, "expires_in");
    *out = (Grant){
        json_get_text(answer, "access_token"),
        .expires_at =
            clock_now() + (seconds > 0 && seconds < INT32_MAX ? SECONDS(seconds) : HOURS(1)),
    };
    return out->token ? OK
                      : FAIL(cx, ERR_UPSTREAM, "%s answered with no access token.", request.peer);
}

static Status send_with(Ctx *cx, HttpRequest request, const char *token, HttpReply *reply)
{
    const char *bearer = token ? arena_printf(cx->arena, "Bearer %s", token) : NULL;
    request.headers = http_with_header(cx->arena, request.headers, "Authorization", bearer);
    TRY(http_send(cx, &request, reply));
    if (reply->status / 100 != 2)
        reply->body = without(cx->arena, reply->body, token);
    return OK;
}

static Status send_as_client(Ctx *cx, const IcebergConnection *settings, HttpRequest request,
                             HttpReply *reply)
{
    Arena *arena = cx->arena;
    HttpRequest asking = token_request(arena, settings);
    const char *name =
        arena_printf(arena, "%s %s %s", asking.url, (const char *)asking.body.data,
                     settings->headers ? json_write(arena, settings->headers, 0) : "");
    for (bool renewed = false;; renewed = true) {
        Grant grant;
        TRY(grant_get(cx, name, fetch_token, settings, &grant));
        TRY(send_with(cx, request, grant.token, reply));
        if (renewed || (reply->status != 401 && reply->status != SIGN_IN_TIMED_OUT))
            return OK;
        grant_forget(arena, name);
    }
}

static Status send_signed(Ctx *cx, const IcebergConnection *settings, HttpRequest request,
                          HttpReply *reply)
{
    if (settings->oauth2.client_id)
        return send_as_client(cx, settings, request, reply);
    if (!settings->has_google)
        return send_with(cx, request, settings->token, reply);
    /* The machine's identity is the operator's, and not for any server that a user names. */
    if (settings->google.credentials == CREDENTIALS_AMBIENT && !text_starts(request.url, BIGLAKE))
        request.reach = REACH_LISTED;
    return google_send(cx, &settings->google, &request, reply);
}

/* A header that is given as "" is left out. */
static HeaderList headers_for(Arena *arena, const Catalog *catalog, bool has_body)
{
    HeaderList given = given_headers(arena, catalog->settings), headers = {0};
    EACH (header, given)
        if (*header->value)
            PUSH(arena, headers, *header);
    if (!catalog->storage && !http_header(given, DELEGATION))
        PUSH(arena, headers, (Header){DELEGATION, "vended-credentials"});
    if (has_body)
        PUSH(arena, headers, (Header){"Content-Type", "application/json"});
    return headers;
}

static Status read_reply(Ctx *cx, const HttpReply *reply, json_t **out)
{
    if (reply->status / 100 == 2) {
        *out = json_try(cx->arena, reply->body);
        return OK;
    }
    Status kind = fail_refused(cx, PEER, reply, NULL);
    for (size_t i = 0; i < COUNT(refusals); i++) {
        if (refusals[i].status != reply->status)
            continue;
        kind = cx->error->kind = refusals[i].kind;
        cx->error->hint = refusals[i].hint;
    }
    return kind;
}

static Status call_once(Ctx *cx, const Catalog *catalog, const char *url, const json_t *body,
                        json_t **out)
{
    const HttpRequest request = {
        .method = body ? "POST" : "GET",
        .url = url,
        .headers = headers_for(cx->arena, catalog, body),
        .body = body ? bytes_of(json_write(cx->arena, body, 0)) : (Bytes){0},
        .peer = PEER,
        .timeout_ms = MINUTES(1),
        .max_reply = MAX_REPLY,
    };
    HttpReply reply;
    Status status = send_signed(cx, catalog->settings, request, &reply);
    /* It may be only the reply that was unfit. */
    if (body && status == ERR_UPSTREAM)
        status = cx->error->kind = ERR_UNAVAILABLE;
    TRY(status);
    return read_reply(cx, &reply, out);
}

/* A server would take these for steps in the path, however they were encoded. */
static bool has_dots(Arena *arena, const char *path)
{
    const char *closed = arena_printf(arena, "%s/", path);
    return strstr(closed, "/./") || strstr(closed, "/../");
}

/* A prefix goes into the path as it is: it may hold slashes, or be encoded already. */
Status rest_call(Ctx *cx, const Catalog *catalog, RestRequest request, json_t **out)
{
    Arena *arena = cx->arena;
    if (has_dots(arena, request.path))
        return FAIL_HINT(cx, ERR_CONFLICT, "Use another namespace or table.",
                         "A REST catalog cannot be given the name \".\" or \"..\".");
    const char *prefix = json_get_text(catalog->config, "prefix");
    const char *query = url_query(arena, request.query);
    prefix = prefix ? url_encode(arena, prefix, "/%:@|=") : "";
    const char *url = arena_printf(arena, "%s/v1/%s%s%s%s%s", catalog->settings->uri, prefix,
                                   *prefix && !text_ends(prefix, "/") ? "/" : "", request.path,
                                   *query ? "?" : "", query);
    for (int attempt = 1;; attempt++) {
        Status status = call_once(cx, catalog, url, request.body, out);
        if (status != ERR_UNAVAILABLE || request.body || attempt == ATTEMPTS)
            return status;
        TRY(ctx_sleep(cx, backoff(attempt, 250, SECONDS(2))));
    }
}

/* Its `uri` and `oauth2-server-uri` are never used: credentials go only where the user said. */
Status rest_configure(Ctx *cx, Catalog *catalog)
{
    if (catalog->config)
        return OK;
    const RestRequest request = {"config", PAIRS({"warehouse", catalog->settings->warehouse})};
    json_t *answer = NULL;
    Status status = rest_call(cx, catalog, request, &answer);
    const char *hint = "Check the connection's uri, which ends before /v1/config, and warehouse.";
    if (status == ERR_NOT_FOUND || status == ERR_CONFLICT)
        return FAIL_HINT(cx, ERR_UPSTREAM, hint, "%s", cx->error->message);
    TRY(status);

    json_t *defaults = json_object_get(answer, "defaults");
    json_t *overrides = json_object_get(answer, "overrides");
    if (!defaults && !overrides)
        return FAIL_HINT(cx, ERR_UPSTREAM, hint, "The server answered, but not as a catalog does.");
    catalog->config = JSON(catalog->arena, "{}");
    json_object_update(catalog->config, defaults);
    json_object_update(catalog->config, overrides);
    return OK;
}

const char *rest_namespace(Arena *arena, const Catalog *catalog, TextList levels)
{
    const char *given = json_get_text(catalog->config, "namespace-separator");
    const char *separator = given ? url_decode(arena, given, strlen(given)) : NULL;
    return text_join(arena, levels, separator ? separator : "\x1F");
}
