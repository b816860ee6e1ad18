#include "failure.h"

#include <string.h>

#include "firn/base/json.h"
#include "firn/base/text.h"

enum { MAX_MESSAGE = 2000 };

/* The first row that has the reply's code, or its status, gives the advice. */
static const struct {
    const char *codes;
    unsigned status;
    const char *hint;
} advice[] = {
    {"002003 002043", 0,
     "Check the name's spelling and case, and that the connection's role has USAGE on the object "
     "and on its database and schema: Snowflake shows a missing grant as a missing object."},
    {"003001", 0,
     "Grant the connection's role that privilege; the pipeline's /setup lists them all."},
    {"002002", 0,
     "Another role owns an object of that name. Choose another name, or grant access."},
    {"000606 391920", 0, "Set the connection's `warehouse` to one on which its role has USAGE."},
    {"000629", 0, "A resource monitor suspended the warehouse. Raise its quota, or use another."},
    {"003139", 0, "The storage integration was replaced. Drop the stage and publish again."},
    {"390144", 0,
     "Check `account` and `user` (the login name), and that the key matches RSA_PUBLIC_KEY_FP in "
     "DESC USER. SYSTEM$GET_LOGIN_FAILURE_DETAILS tells an admin more, given the id in brackets."},
    {"390186 390189", 0, "Grant the connection's `role` to its user, or name the token's role."},
    {"390422", 0, "Add firn's address to the network policy of the Snowflake user."},
    {"390432", 0, "An access token needs its user to be under a network policy."},
    {"", 401, "The token may have expired. Give the connection a new token, or a private key."},
    {"", 403, "Check that the SQL API is enabled for the account, and its network policy."},
    {"", 404, "Check the connection's `account` and `url`."},
    {"", 408, "The statement timed out. Use a larger warehouse, or raise its statement timeout."},
    {"", 422, "Correct what the message names, then repeat the request; repeating it is safe."},
    {"", 429,
     "Snowflake is limiting requests. Lower the connection's `max_concurrency` if it lasts."},
};

static const char *hint_for(const char *code, unsigned status)
{
    for (size_t i = 0; i < COUNT(advice); i++)
        if (advice[i].status == status ||
            (code && strlen(code) == 6 && strstr(advice[i].codes, code)))
            return advice[i].hint;
    return status >= 500 ? "Snowflake is unavailable. Try again later."
                         : "Check the connection's `url`.";
}

Status failure_report(Ctx *cx, const HttpReply *reply)
{
    const json_t *body = json_try(cx->arena, reply->body);
    const char *message = json_get_text(body, "message");
    const char *code = json_get_text(body, "code");

    /* Here 408 means that the statement ran out of time and was cancelled. */
    Status kind =
        http_is_transient(reply->status) && reply->status != 408 ? ERR_UNAVAILABLE : ERR_UPSTREAM;
    if (message)
        error_set(cx, kind, "Snowflake says: %s", text_shorten(cx->arena, message, MAX_MESSAGE));
    else
        error_set(cx, kind, "Snowflake answered with HTTP status %u.", reply->status);
    error_hint(cx, "%s", hint_for(code, reply->status));
    error_code(cx, code);
    const char *handle = json_get_text(body, "statementHandle");
    if (handle)
        error_detail(cx, "statement %s", handle);
    cx->error->retry_after_ms = reply->retry_after_ms;
    return kind;
}

bool failure_is_denial(const Ctx *cx)
{
    return text_equal(cx->error->code, "002003") || text_equal(cx->error->code, "002043");
}
