#include "exchange.h"

#include <ctype.h>

#include "firn/base/clock.h"
#include "firn/base/text.h"
#include "firn/base/version.h"

enum {
    DEFAULT_TIMEOUT_MS = 30 * 1000,
    CONNECT_TIMEOUT_MS = 10 * 1000,
    DEFAULT_MAX_REPLY = 1 << 20,
    MAX_HEADERS = 200,
};

DESTRUCTOR(free_curl, CURL, curl_easy_cleanup)
DESTRUCTOR(free_url, CURLU, curl_url_cleanup)
DESTRUCTOR(free_lines, struct curl_slist, curl_slist_free_all)

static bool may_reach(Exchange *exchange, Address address)
{
    const char *refusal = address_refusal(address, exchange->allowed, exchange->request->reach);
    if (refusal) {
        exchange->refusal = refusal;
        exchange->refused = address;
    }
    return !refusal;
}

/* Judging here, after name resolution, leaves no gap in which a name could change its address. */
static curl_socket_t open_socket(void *data, curlsocktype purpose, struct curl_sockaddr *target)
{
    Exchange *exchange = data;
    Address address;
    if (!address_from_socket(&target->addr, &address) || !may_reach(exchange, address))
        return CURL_SOCKET_BAD;
    exchange->sockets++;
    return socket(target->family, target->socktype | SOCK_CLOEXEC, target->protocol);
}

static int before_sending(void *data, char *peer_ip, char *own_ip, int peer_port, int own_port)
{
    Exchange *exchange = data;
    /* A kept-alive connection may have been opened by a request that reaches further. */
    Network peer;
    if (!network_parse(peer_ip, &peer) || !may_reach(exchange, peer.base))
        return CURL_PREREQFUNC_ABORT;

    /* When such a connection closes with no reply, libcurl quietly sends the request again. The
     * first may have taken effect, so for anything but GET that is the caller's decision. */
    bool harmless = exchange->sendings++ == 0 || text_equal(exchange->request->method, "GET");
    return harmless ? CURL_PREREQFUNC_OK : CURL_PREREQFUNC_ABORT;
}

static size_t take_header(char *line, size_t one, size_t length, void *data)
{
    Exchange *exchange = data;
    Arena *arena = exchange->body.arena;
    const char *colon = memchr(line, ':', length);
    if (!colon)
        return length;
    exchange->too_large = exchange->headers.count == MAX_HEADERS;
    if (exchange->too_large)
        return 0;

    const char *start = colon + 1;
    const char *end = line + length;
    while (start < end && isspace((unsigned char)*start))
        start++;
    while (start < end && isspace((unsigned char)end[-1]))
        end--;
    PUSH(arena, exchange->headers,
         (Header){arena_strndup(arena, line, (size_t)(colon - line)),
                  arena_strndup(arena, start, (size_t)(end - start))});
    return length;
}

static size_t give_body(char *buffer, size_t one, size_t room, void *data)
{
    Exchange *exchange = data;
    const HttpStream *stream = exchange->request->stream;
    size_t length = 0;
    exchange->streamed = stream->read(exchange->cx, stream->data, buffer, room, &length);
    return exchange->streamed == OK ? length : CURL_READFUNC_ABORT;
}

static size_t take_body(char *bytes, size_t one, size_t length, void *data)
{
    Exchange *exchange = data;
    const HttpStream *stream = exchange->request->stream;
    long status = 0;
    curl_easy_getinfo(exchange->curl, CURLINFO_RESPONSE_CODE, &status);
    if (stream && stream->write && status == 200) {
        Bytes piece = {(const unsigned char *)bytes, length};
        exchange->streamed = stream->write(exchange->cx, stream->data, piece);
        return exchange->streamed == OK ? length : 0;
    }

    size_t limit = exchange->request->max_reply ? exchange->request->max_reply : DEFAULT_MAX_REPLY;
    exchange->too_large = length > limit - exchange->body.length;
    if (exchange->too_large)
        return 0;
    buf_add(&exchange->body, bytes, length);
    return length;
}

static Status read_host(Ctx *cx, Exchange *exchange)
{
    const HttpRequest *request = exchange->request;
    CURLU *url = arena_defer(cx->arena, free_url, curl_url());
    char *scheme = NULL;
    char *host = NULL;
    if (curl_url_set(url, CURLUPART_URL, request->url, 0) == CURLUE_OK) {
        curl_url_get(url, CURLUPART_SCHEME, &scheme, 0);
        curl_url_get(url, CURLUPART_HOST, &host, 0);
    }
    arena_defer(cx->arena, curl_free, scheme);
    exchange->host = arena_defer(cx->arena, curl_free, host);
    if (!host || !(text_equal(scheme, "http") || text_equal(scheme, "https")))
        return FAIL(cx, ERR_UPSTREAM, "The address of %s is not an http or https URL.",
                    request->peer);
    return OK;
}

static Status set_headers(Ctx *cx, const Exchange *exchange)
{
    const HttpRequest *request = exchange->request;
    EACH (header, request->headers)
        if (!text_only(header->name, ALPHANUMERIC "-_") || text_has_control(header->value))
            return FAIL_HINT(cx, ERR_UPSTREAM, "Look for a stray line break in a token or key.",
                             "The %s header for %s holds a character that HTTP does not allow.",
                             header->name, request->peer);

    /* To libcurl "Name:" means "do not add your own", and "Name;" is an empty value. A long body
     * waits for the go-ahead, so that a refusal is heard before it is sent. */
    const char *expect =
        request->stream && request->stream->read ? "Expect: 100-continue" : "Expect:";
    struct curl_slist *lines = arena_defer(cx->arena, free_lines, curl_slist_append(NULL, expect));
    if (!http_header(request->headers, "Content-Type"))
        curl_slist_append(lines, "Content-Type:");
    EACH (header, request->headers)
        curl_slist_append(lines, arena_printf(cx->arena, "%s%s%s", header->name,
                                              *header->value ? ": " : ";", header->value));
    curl_easy_setopt(exchange->curl, CURLOPT_HTTPHEADER, lines);
    return OK;
}

static void set_method(CURL *curl, const HttpRequest *request)
{
    const char *method = request->method;
    curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, method);
    curl_easy_setopt(curl, CURLOPT_NOBODY, (long)text_equal(method, "HEAD"));
    if (request->stream && request->stream->read) {
        curl_easy_setopt(curl, CURLOPT_UPLOAD, 1L);
        curl_easy_setopt(curl, CURLOPT_INFILESIZE_LARGE, (curl_off_t)request->stream->length);
    } else if (request->body.length || text_equal(method, "POST") || text_equal(method, "PUT")) {
        const void *body = request->body.data;
        curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE_LARGE, (curl_off_t)request->body.length);
        curl_easy_setopt(curl, CURLOPT_POSTFIELDS, body ? (const char *)body : "");
    }
}

static void set_timeout(CURL *curl, const HttpRequest *request)
{
    long ms = (long)(request->timeout_ms ? request->timeout_ms : DEFAULT_TIMEOUT_MS);
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT_MS, (long)CONNECT_TIMEOUT_MS);
    if (request->stream) {
        curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
        curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, (long)(ms / SECONDS(1)));
    } else {
        curl_easy_setopt(curl, CURLOPT_TIMEOUT_MS, ms);
    }
}

Status exchange_prepare(Ctx *cx, Exchange *exchange)
{
    const HttpRequest *request = exchange->request;
    TRY(read_host(cx, exchange));
    CURL *curl = exchange->curl = arena_defer(cx->arena, free_curl, curl_easy_init());
    if (!curl)
        bug("libcurl could not make a handle");

    curl_easy_setopt(curl, CURLOPT_URL, request->url);
    curl_easy_setopt(curl, CURLOPT_PATH_AS_IS, 1L); /* ".." is a fair part of an S3 key */
    curl_easy_setopt(curl, CURLOPT_PROXY, "");      /* a proxy would hide the real address */
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "firn/" FIRN_VERSION);
    curl_easy_setopt(curl, CURLOPT_ACCEPT_ENCODING, "gzip");
    curl_easy_setopt(curl, CURLOPT_HTTP_CONTENT_DECODING, (long)!request->verbatim);
    if (getenv("SSL_CERT_FILE")) {
        curl_easy_setopt(curl, CURLOPT_CAINFO, getenv("SSL_CERT_FILE"));
        curl_easy_setopt(curl, CURLOPT_CAPATH, NULL);
    }
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_TCP_KEEPALIVE, 1L);
    curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, exchange->curl_error);

    curl_easy_setopt(curl, CURLOPT_OPENSOCKETFUNCTION, open_socket);
    curl_easy_setopt(curl, CURLOPT_OPENSOCKETDATA, exchange);
    curl_easy_setopt(curl, CURLOPT_PREREQFUNCTION, before_sending);
    curl_easy_setopt(curl, CURLOPT_PREREQDATA, exchange);
    curl_easy_setopt(curl, CURLOPT_HEADERFUNCTION, take_header);
    curl_easy_setopt(curl, CURLOPT_HEADERDATA, exchange);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, take_body);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, exchange);
    curl_easy_setopt(curl, CURLOPT_READFUNCTION, give_body);
    curl_easy_setopt(curl, CURLOPT_READDATA, exchange);
    set_timeout(curl, request);
    set_method(curl, request);
    return set_headers(cx, exchange);
}

static Status explain(Ctx *cx, const Exchange *exchange, CURLcode result)
{
    const char *peer = exchange->request->peer;
    const char *host = exchange->host;
    if (exchange->refusal && exchange->sockets == 0)
        return FAIL_HINT(cx, ERR_UPSTREAM,
                         exchange->request->reach == REACH_LISTED
                             ? "Ambient credentials go only where firn's operator allows. Leave "
                               "the endpoint out, or give the connection a key."
                             : "If firn should reach it, its operator can add the network to "
                               "FIRN_ALLOW_NETWORKS.",
                         "The address of %s, %s, is %s and not in FIRN_ALLOW_NETWORKS.", peer,
                         address_text(cx->arena, exchange->refused), exchange->refusal);
    if (exchange->too_large)
        return FAIL(cx, ERR_UPSTREAM, "The reply from %s at %s is too large.", peer, host);
    if (result == CURLE_PEER_FAILED_VERIFICATION)
        return FAIL_HINT(cx, ERR_UPSTREAM,
                         "Check the host's name, and that firn's machine trusts the issuer.",
                         "The TLS certificate of %s at %s is not trusted.", peer, host);
    return FAIL_HINT(cx, ERR_UNAVAILABLE, "Check the address, and that the service is up.",
                     "No reply came from %s at %s: %s.", peer, host,
                     result == CURLE_ABORTED_BY_CALLBACK ? "The connection closed"
                                                         : curl_easy_strerror(result));
}

Status exchange_finish(Ctx *cx, const Exchange *exchange, CURLcode result, HttpReply *reply)
{
    TRY(exchange->streamed);
    if (result != CURLE_OK) {
        Status status = explain(cx, exchange, result);
        error_detail(cx, "%s", exchange->curl_error);
        return status;
    }
    long status = 0;
    curl_off_t wait = 0;
    curl_easy_getinfo(exchange->curl, CURLINFO_RESPONSE_CODE, &status);
    curl_easy_getinfo(exchange->curl, CURLINFO_RETRY_AFTER, &wait);

    const curl_off_t longest_wait = DAYS(1) / SECONDS(1);
    *reply = (HttpReply){
        .status = (unsigned)status,
        .headers = exchange->headers,
        .body = buf_text(&exchange->body),
        .length = exchange->body.length,
        .retry_after_ms = wait > 0 ? SECONDS(wait < longest_wait ? wait : longest_wait) : 0,
    };
    return OK;
}
