#include "firn/cloud/google.h"

#include "ambient.h"
#include "firn/base/clock.h"
#include "firn/base/json.h"
#include "firn/base/text.h"
#include "firn/cloud/grant.h"
#include "firn/model/service_account.h"

#define KEY_FILE "GOOGLE_APPLICATION_CREDENTIALS"
#define SCOPE "https://www.googleapis.com/auth/cloud-platform"

static const struct {
    const char *code, *hint;
} known_errors[] = {
    {"invalid_grant", "Check that the key has not been deleted, and the clock of firn's machine."},
    {"forbidden", "Give the account a role on the bucket, such as roles/storage.objectUser."},
    {"notFound", "Check the bucket's name in source.url."},
};

/* OAuth's errors are flat, and those of the other APIs nested. */
Status google_fail_refused(Ctx *cx, const char *peer, const HttpReply *reply)
{
    Arena *arena = cx->arena;
    const json_t *body = json_try(arena, reply->body), *error = json_object_get(body, "error");
    const char *code = json_string_value(error);
    const char *message = json_get_text(body, "error_description");
    if (json_is_object(error)) {
        code = json_get_text(json_array_get(json_object_get(error, "errors"), 0), "reason");
        message = json_get_text(error, "message");
    }
    Status kind = http_fail(cx, peer, reply, false, code, message);
    for (size_t i = 0; i < COUNT(known_errors); i++)
        if (text_equal(code, known_errors[i].code))
            error_hint(cx, "%s", known_errors[i].hint);
    return kind;
}

static Status read_grant(Ctx *cx, const char *peer, const char *body, Grant *out)
{
    const json_t *answer = json_try(cx->arena, body);
    int64_t seconds = json_get_int(answer, "expires_in");
    if (!json_get_text(answer, "access_token") || seconds <= 0 || seconds > INT32_MAX)
        return FAIL(cx, ERR_UPSTREAM, "The answer from %s holds no access token.", peer);
    *out = (Grant){json_get_text(answer, "access_token"),
                   .expires_at = clock_now() + SECONDS(seconds)};
    return OK;
}

/* Trades an assertion that the account's key has signed for a token. */
static Status sign_in(Ctx *cx, const ServiceAccount *account, Reach reach, Grant *out)
{
    Arena *arena = cx->arena;
    json_int_t now = clock_now() / SECONDS(1);
    const json_t *claims = JSON(arena, "{s:s, s:s, s:s, s:I, s:I}", "iss", account->email, "scope",
                                SCOPE, "aud", GOOGLE_TOKEN_URL, "iat", now, "exp", now + 3600);
    HeaderList form = PAIRS({"grant_type", "urn:ietf:params:oauth:grant-type:jwt-bearer"},
                            {"assertion", rsa_sign_jwt(arena, account->key, claims)});
    const HttpRequest request = {
        .method = "POST",
        .url = account->token_url,
        .headers = PAIRS({"Content-Type", "application/x-www-form-urlencoded"}),
        .body = bytes_of(url_query(arena, form)),
        .peer = "Google's token service",
        .reach = reach,
    };
    HttpReply reply;
    TRY(http_send(cx, &request, &reply));
    if (reply.status != 200)
        return google_fail_refused(cx, request.peer, &reply);
    return read_grant(cx, request.peer, reply.body, out);
}

static Status from_metadata(Ctx *cx, Grant *out)
{
    if (ambient_flag("NO_GCE_CHECK"))
        return FAIL_HINT(cx, ERR_UPSTREAM,
                         "Give the connection a key, or give firn's process a Google identity.",
                         "firn has no ambient Google credentials: " KEY_FILE " is not set, and "
                         "NO_GCE_CHECK is.");
    const char *base = ambient_url(cx->arena, "GCE_METADATA_HOST"), *body;
    const HttpRequest request = {
        .method = "GET",
        .url =
            arena_printf(cx->arena, "%s/computeMetadata/v1/instance/service-accounts/default/token",
                         base ? base : "http://metadata.google.internal"),
        .headers = PAIRS({"Metadata-Flavor", "Google"}),
        .peer = "Google's metadata server",
    };
    TRY(ambient_ask(cx, request, &body));
    return read_grant(cx, request.peer, body, out);
}

static Status fetch_token(Ctx *cx, const void *data, Grant *out)
{
    const GcsConnection *gcs = data;
    bool ambient = gcs->credentials == CREDENTIALS_AMBIENT;
    const char *key = gcs->service_account_key, *problem;
    if (ambient && !ambient_variable(KEY_FILE))
        return from_metadata(cx, out);
    if (ambient)
        TRY(ambient_file(cx, KEY_FILE, &key));

    ServiceAccount account;
    if (!service_account_read(cx->arena, key, &account, &problem))
        return FAIL(cx, ERR_UPSTREAM, "The key in %s %s.",
                    ambient ? KEY_FILE : "service_account_key", problem);
    return sign_in(cx, &account, ambient ? REACH_ANY : REACH_USUAL, out);
}

static const char *grant_name(const GcsConnection *gcs)
{
    return gcs->credentials == CREDENTIALS_AMBIENT ? "google" : gcs->service_account_key;
}

static Status send_once(Ctx *cx, const GcsConnection *gcs, const HttpRequest *request,
                        HttpReply *reply)
{
    Grant grant = {gcs->access_token};
    if (!grant.token)
        TRY(grant_get(cx, grant_name(gcs), fetch_token, gcs, &grant));
    HttpRequest authorized = *request;
    authorized.headers = http_with_header(cx->arena, request->headers, "Authorization",
                                          arena_printf(cx->arena, "Bearer %s", grant.token));
    return http_send(cx, &authorized, reply);
}

Status google_send(Ctx *cx, const GcsConnection *gcs, const HttpRequest *request, HttpReply *reply)
{
    TRY(send_once(cx, gcs, request, reply));
    if (reply->status != 401 || gcs->access_token)
        return OK;
    /* A token can be revoked before its time. */
    grant_forget(cx->arena, grant_name(gcs));
    return send_once(cx, gcs, request, reply);
}

const char *google_project(Arena *arena, const GcsConnection *gcs)
{
    if (gcs->credentials == CREDENTIALS_AMBIENT)
        return ambient_variable("GOOGLE_CLOUD_PROJECT");
    return json_get_text(json_try(arena, gcs->service_account_key), "project_id");
}
