/* Requests to firn's API. A problem that comes back becomes the context's error. */
#pragma once

#include "firn/base/json.h"
#include "firn/net/http.h"

typedef struct {
    const char *url;   /* with no "/" at the end */
    const char *token; /* may be NULL */
} Server;

typedef struct {
    const char *method;
    const char *path; /* already percent-encoded */
    HeaderList query; /* pairs whose value is NULL are left out */
    const json_t *body;
    Header header; /* one more, if it has a value */
    const HttpStream *stream;
    bool (*rewind)(void *data); /* the stream, so that it can be sent again; may be NULL */
    int64_t timeout_ms;         /* 0 for ten minutes */
} Ask;

typedef struct {
    unsigned status; /* 0 if no reply came */
    json_t *body;    /* also of a problem; NULL if there is none */
    const char *etag;
} Answer;

/* `route` with its "{}" replaced by the name. */
const char *api_path(Arena *arena, const char *route, const char *name);

/* Waits out a rate limit, unless the request streams. */
MUST Status api_ask(Ctx *cx, const Server *server, const Ask *ask, Answer *out);

/* A GET, for which "not found" is no failure and leaves `body` NULL. */
MUST Status api_find(Ctx *cx, const Server *server, const char *path, Answer *out);

/* The pages of a list as one, with up to `limit` items; 0 for all. */
MUST Status api_list(Ctx *cx, const Server *server, const char *path, HeaderList query,
                     int64_t limit, json_t **page);
