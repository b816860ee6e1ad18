/* The context of one request or job, and the one way in which functions fail. */
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

#include "firn/base/arena.h"

typedef enum {
    OK = 0,
    ERR_MALFORMED, /* the request cannot be read at all */
    ERR_UNAUTHORIZED,
    ERR_FORBIDDEN,
    ERR_NOT_FOUND,
    ERR_METHOD,
    ERR_CONFLICT, /* well formed, but not possible in the present state */
    ERR_STALE,    /* If-Match did not hold */
    ERR_TOO_LARGE,
    ERR_INVALID,     /* bad fields, listed in Error.fields */
    ERR_THROTTLED,   /* the caller is over its rate */
    ERR_UPSTREAM,    /* another service refused, and would refuse again */
    ERR_UNAVAILABLE, /* another service is down or busy */
    ERR_PENDING,     /* no failure: the work goes on elsewhere, so ask again later */
    ERR_CANCELLED,   /* a user cancelled the operation */
    ERR_INTERRUPTED, /* this process must let go of the job; another will take it up */
    ERR_INTERNAL,
} Status;

typedef struct {
    const char *name; /* the last part of a problem's `type` */
    const char *title;
    unsigned http_status;
    bool retryable;
} StatusInfo;

const StatusInfo *status_info(Status status);

typedef struct {
    Arena *arena; /* the outermost one, so that an error outlives the scope that raised it */
    Status kind;
    const char *message; /* for the user: what happened */
    const char *hint;    /* for the user: what to do about it; may be NULL */
    const char *detail;  /* for the log alone; may be NULL */
    const char *code;    /* the other service's own code; may be NULL */
    json_t *fields;      /* [{"pointer", "detail", "hint"}]; may be NULL */
    int64_t retry_after_ms;
} Error;

typedef struct Ctx Ctx;
struct Ctx {
    Arena *arena;
    Error *error;
    const char *request_id;
    /* Asked between slow steps; anything but OK ends the work. May be NULL. */
    Status (*interrupt)(Ctx *cx, void *data);
    void *interrupt_data;
};

#define MUST __attribute__((warn_unused_result))

#define TRY(call)               \
    do {                        \
        Status tried_ = (call); \
        if (tried_ != OK)       \
            return tried_;      \
    } while (0)

/* Declares `Ctx *name`, whose arena is freed at the end of the block. */
#define CTX_ROOT(name, request_id) __attribute__((cleanup(ctx_end))) Ctx *name = ctx_new(request_id)

/* The same inside another context, whose error and interrupt it shares. For long loops. */
#define CTX_SCOPE(name, parent) __attribute__((cleanup(ctx_end))) Ctx *name = ctx_child(parent)

Ctx *ctx_new(const char *request_id);
Ctx *ctx_child(const Ctx *parent);
void ctx_end(Ctx **cx);

/* Fails if the work has been cancelled or must be handed over. */
MUST Status ctx_check(Ctx *cx);

/* Sleeps, calling ctx_check() several times a second. */
MUST Status ctx_sleep(Ctx *cx, int64_t ms);

/* Replaces the context's error and evaluates to `kind`: `return FAIL(cx, ERR_NOT_FOUND, ...)`. */
#define FAIL(cx, kind, ...) (error_set(cx, kind, __VA_ARGS__), (Status)(kind))

/* The same, with advice: the format and its arguments make the message. */
#define FAIL_HINT(cx, kind, hint, ...) \
    (error_set(cx, kind, __VA_ARGS__), error_hint(cx, "%s", hint), (Status)(kind))

/* The arguments may point into the error that is being replaced. */
void error_set(Ctx *cx, Status kind, const char *format, ...) PRINTF(3, 4);
void error_hint(Ctx *cx, const char *format, ...) PRINTF(2, 3);
void error_detail(Ctx *cx, const char *format, ...) PRINTF(2, 3);
void error_code(Ctx *cx, const char *code);
void error_field(Ctx *cx, const char *pointer, const char *detail, const char *hint);

/* An RFC 9457 problem: type, title, status, detail, and where known hint, code and errors. */
json_t *error_problem(Ctx *cx);

/* For a broken invariant, never for bad input. */
_Noreturn void bug(const char *format, ...) PRINTF(1, 2);
