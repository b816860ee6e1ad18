/* A request and its reply, apart from how they travel. */
#pragma once

#include "callers.h"
#include "firn/base/buf.h"
#include "firn/cloud/upload.h"
#include "firn/model/resource.h"
#include "firn/model/state.h"
#include "firn/net/http.h"
#include "firn/store/files.h"
#include "firn/store/service.h"
#include "firn/store/tokens.h"

typedef struct Route Route;

/* Every query parameter that some route takes. */
typedef struct {
    Listing listing;
    FileFilter files;
    RejectQuery rejects;
    Browse browse;
    int64_t wait; /* seconds */
    bool force, keep_objects, offline, run;
    Truncate truncate;
} Query;

typedef struct {
    const Service *service;
    Callers *callers;
    bool draining;
    int64_t began;       /* by clock_steady() */
    const char *address; /* the client's */
    const char *method;
    const char *path;  /* as sent */
    json_t *arguments; /* of the query: a text each, or a list of them where a name is repeated */
    const char *authorization, *if_match, *content_range, *idempotency_key; /* each may be NULL */
    const char *accept, *accept_encoding, *last_event_id;                   /* likewise */

    /* Known once the request is admitted. */
    const Route *route;
    const char *name; /* what stands for {name} or {id} in the route's path */
    const char *rest; /* what stands for {path}, as sent */
    Actor actor;
    Query query;
    struct {
        Upload *stream; /* NULL unless the body is a file */
        const char *folder;
        int64_t pipeline_id;
    } upload;

    /* Of the body so far. */
    size_t received;
    Buf text; /* unless it is a file */

    /* Known to a handler. */
    json_t *body; /* an object */
    Db *db;       /* for a ROUTE_WRITES handler, a transaction that commits if it succeeds */
} Request;

/* The rest of a body that has no end. It is the first member of its maker's own struct. */
typedef struct Stream Stream;
struct Stream {
    /* Waits a moment at most, and may add nothing. A failure ends the reply. */
    Status (*next)(Ctx *cx, Stream *stream, Buf *out);
};

typedef struct {
    unsigned status;
    json_t *body;         /* NULL for none */
    const char *text;     /* stands in for `body`, where that is text already */
    size_t length;        /* of `text`, where that may hold a NUL */
    const char *encoding; /* of `text`; NULL for none */
    const char *type;     /* of `text`; NULL for JSON */
    Stream *stream;       /* follows `text`; may be NULL */
    const char *etag, *location, *allow;
    const char *operation; /* the id of the one in `body`, which ?wait waits for */
    /* For the audit trail; each may be NULL. */
    json_t *changed, *revision;
    bool revokes; /* a token */
} Reply;

typedef Status Handler(Ctx *cx, const Request *request, Reply *reply);

/* All that can be checked before the body is read: the token, the route, the role, the query. */
MUST Status request_admit(Ctx *cx, Request *request, Reply *reply);

/* Sets `actor`, or fails with ERR_UNAUTHORIZED. */
MUST Status request_authenticate(Ctx *cx, Request *request);

/* The most that the body of an admitted request may hold, and ERR_TOO_LARGE for more. */
size_t request_max_body(const Request *request);
MUST Status request_check_size(Ctx *cx, const Request *request, size_t size);

/* Takes the next piece of the body. If this or the answer fails, no part of an upload is left. */
MUST Status request_take(Ctx *cx, Request *request, Bytes piece);

MUST Status request_answer(Ctx *cx, Request *request, Reply *reply);

/* ERR_STALE unless If-Match is absent or holds. `etag` is NULL if there is no such resource. */
MUST Status request_check_etag(Ctx *cx, const Request *request, const char *etag);

/* Gives the body the name in the URL, if there is one. ERR_INVALID if it has another. */
MUST Status request_adopt_name(Ctx *cx, const Request *request);

/* The body's name, or "" if it has none that anything could have. */
const char *request_body_name(const Request *request);

/* The outcome of ?wait: the reply is left at 202 if time runs out. */
MUST Status operation_await(Ctx *cx, const Request *request, Reply *reply);
