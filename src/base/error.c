#include <stdio.h>
#include <stdlib.h>

#include "firn/base/ctx.h"
#include "firn/base/json.h"
#include "firn/base/text.h"

static const StatusInfo statuses[] = {
    [OK] = {"ok", "OK", 200, false},
    [ERR_MALFORMED] = {"malformed", "The request cannot be read", 400, false},
    [ERR_UNAUTHORIZED] = {"unauthorized", "A valid token is needed", 401, false},
    [ERR_FORBIDDEN] = {"forbidden", "Not allowed", 403, false},
    [ERR_NOT_FOUND] = {"not-found", "Not found", 404, false},
    [ERR_METHOD] = {"method-not-allowed", "Method not allowed", 405, false},
    [ERR_CONFLICT] = {"conflict", "Not possible in the present state", 409, false},
    [ERR_STALE] = {"stale", "The resource has changed", 412, false},
    [ERR_TOO_LARGE] = {"too-large", "The request is too large", 413, false},
    [ERR_INVALID] = {"invalid", "Some fields are not valid", 422, false},
    [ERR_THROTTLED] = {"throttled", "Too many requests", 429, true},
    [ERR_UPSTREAM] = {"upstream", "Another service refused", 502, false},
    [ERR_UNAVAILABLE] = {"unavailable", "A service is unavailable", 503, true},
    [ERR_PENDING] = {"pending", "Not finished yet", 503, true},
    [ERR_CANCELLED] = {"cancelled", "Cancelled", 409, false},
    [ERR_INTERRUPTED] = {"interrupted", "Interrupted", 503, true},
    [ERR_INTERNAL] = {"internal", "Internal error", 500, false},
};

const StatusInfo *status_info(Status status)
{
    return &statuses[status];
}

/* Messages quote other services and raw requests, and must still go into JSON. */
PRINTF(2, 0) static const char *render(Error *error, const char *format, va_list arguments)
{
    return text_valid(error->arena, arena_vprintf(error->arena, format, arguments));
}

void error_set(Ctx *cx, Status kind, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = render(cx->error, format, arguments);
    va_end(arguments);
    *cx->error = (Error){.arena = cx->error->arena, .kind = kind, .message = message};
}

void error_hint(Ctx *cx, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    cx->error->hint = render(cx->error, format, arguments);
    va_end(arguments);
}

void error_detail(Ctx *cx, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    cx->error->detail = render(cx->error, format, arguments);
    va_end(arguments);
}

void error_code(Ctx *cx, const char *code)
{
    cx->error->code = text_valid(cx->error->arena, code);
}

void error_field(Ctx *cx, const char *pointer, const char *detail, const char *hint)
{
    Error *error = cx->error;
    if (!error->fields)
        error->fields = JSON(error->arena, "[]");
    json_array_append(error->fields, JSON(cx->arena, "{s:s, s:s, s:s*}", "pointer", pointer,
                                          "detail", detail, "hint", hint));
}

json_t *error_problem(Ctx *cx)
{
    const Error *error = cx->error;
    const StatusInfo *info = status_info(error->kind);
    return JSON(cx->arena, "{s:s+, s:s, s:i, s:s*, s:s*, s:s*, s:O*}", "type",
                "urn:firn:problem:", info->name, "title", info->title, "status",
                (int)info->http_status, "detail", error->message, "hint", error->hint, "code",
                error->code, "errors", error->fields);
}

void bug(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)fputs("firn: bug: ", stderr);
    (void)vfprintf(stderr, format, arguments);
    (void)fputc('\n', stderr);
    va_end(arguments);
    abort();
}
