/* The one HTTP client. It follows no redirect, and connects only where the address policy allows.
 */
#pragma once

#include "firn/base/crypto.h"
#include "firn/base/list.h"

typedef struct {
    const char *name, *value;
} Header;

typedef LIST(Header) HeaderList;

/* PAIRS({"a", "1"}, {"b", "2"}) lasts to the end of the block, and cannot be pushed to. */
#define PAIRS(...) ((HeaderList){(Header[]){__VA_ARGS__}, COUNT(((Header[]){__VA_ARGS__}))})

/* The addresses that a request may go to. */
typedef enum {
    REACH_USUAL,  /* public ones, and the networks that the operator allows */
    REACH_LISTED, /* those networks alone: for the operator's credentials, to a user's URL */
    REACH_ANY,    /* only for a host named by whoever runs this process */
} Reach;

/* For a body that is never held whole. A failure of either function ends the exchange with it. */
typedef struct {
    /* Gives the next piece of the request's body, and no bytes at its end. May be NULL. */
    Status (*read)(Ctx *cx, void *data, char *buffer, size_t room, size_t *length);
    int64_t length; /* of all that read() gives; -1 if unknown */
    /* Takes each piece of a 200 reply's body, which HttpReply then lacks. May be NULL. */
    Status (*write)(Ctx *cx, void *data, Bytes piece);
    void *data;
} HttpStream;

typedef struct {
    const char *method;
    const char *url; /* already percent-encoded; sent as it is */
    HeaderList headers;
    Bytes body;
    const char *peer;   /* who is being called, for messages: "Snowflake" */
    int64_t timeout_ms; /* for the whole exchange; 0 for 30 seconds */
    size_t max_reply;   /* bytes after decompression; 0 for 1 MB */
    bool verbatim;      /* leaves a compressed reply as it is */
    Reach reach;
    const HttpStream *stream; /* may be NULL; with one, `timeout_ms` is the longest silence */
} HttpRequest;

typedef struct {
    unsigned status;
    HeaderList headers;
    const char *body; /* never NULL; ends in a NUL */
    size_t length;
    int64_t retry_after_ms; /* from Retry-After; 0 if absent */
} HttpReply;

/* Call once, before any thread starts. `allowed` lists the networks, in CIDR form and separated by
 * commas, that may be reached although they are not public. It may be NULL. */
MUST Status http_init(Ctx *cx, const char *allowed);

/* Closes the calling thread's kept-alive connections; a thread's end does so too. */
void http_release_thread(void);

/* One exchange. Any reply is OK, whatever its status. ERR_UNAVAILABLE if none came; ERR_UPSTREAM
 * if the address is refused, the certificate is bad or the reply is too large. Heeds ctx_check()
 * while it waits. No message holds the URL's path or query, which may be secret. Only a GET is
 * ever sent twice. */
MUST Status http_send(Ctx *cx, const HttpRequest *request, HttpReply *reply);

/* Whether a reply with this status means "not now" rather than "no": 408, 429 and 5xx. */
bool http_is_transient(unsigned status);

/* Sets the error for a refusal, from the peer's own `code` and `message`; either may be NULL. It is
 * ERR_UNAVAILABLE if `is_transient` or the status says so, else ERR_UPSTREAM. */
Status http_fail(Ctx *cx, const char *peer, const HttpReply *reply, bool is_transient,
                 const char *code, const char *message);

/* In any letter case; NULL if absent. */
const char *http_header(HeaderList headers, const char *name);

/* A copy, with one more unless its value is NULL. */
HeaderList http_with_header(Arena *arena, HeaderList headers, const char *name, const char *value);

/* Percent-encodes all but A-Z a-z 0-9 - _ . ~ and the characters in `keep`. */
const char *url_encode(Arena *arena, const char *text, const char *keep);

/* Undoes percent-encoding. NULL unless the result is UTF-8 with no NUL. */
const char *url_decode(Arena *arena, const char *text, size_t length);

/* name=value&..., encoded and sorted, without the pairs whose value is NULL. Also a form's body. */
const char *url_query(Arena *arena, HeaderList parameters);

/* By name, then by value. */
void http_sort(HeaderList pairs);
