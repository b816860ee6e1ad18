/* The parts of HTTP that need no connection. */
#include <strings.h>

#include "firn/base/buf.h"
#include "firn/base/text.h"
#include "firn/net/http.h"

bool http_is_transient(unsigned status)
{
    return status == 408 || status == 429 || status >= 500;
}

Status http_fail(Ctx *cx, const char *peer, const HttpReply *reply, bool is_transient,
                 const char *code, const char *message)
{
    enum { MAX_CODE = 100, MAX_MESSAGE = 500 };
    Status kind = is_transient || http_is_transient(reply->status) ? ERR_UNAVAILABLE : ERR_UPSTREAM;
    code = code ? text_shorten(cx->arena, code, MAX_CODE) : NULL;
    error_set(cx, kind, "%s answered %u%s%s: %s", peer, reply->status, code ? " " : "",
              code ? code : "",
              text_shorten(cx->arena, message ? message : "(no message)", MAX_MESSAGE));
    error_code(cx, code);
    cx->error->retry_after_ms = reply->retry_after_ms;
    return kind;
}

const char *http_header(HeaderList headers, const char *name)
{
    EACH (header, headers)
        if (strcasecmp(header->name, name) == 0)
            return header->value;
    return NULL;
}

HeaderList http_with_header(Arena *arena, HeaderList headers, const char *name, const char *value)
{
    HeaderList all = {0};
    EACH (header, headers)
        PUSH(arena, all, *header);
    if (value)
        PUSH(arena, all, (Header){name, value});
    return all;
}

const char *url_encode(Arena *arena, const char *text, const char *keep)
{
    static const char digits[] = "0123456789ABCDEF";
    Buf out = {.arena = arena};
    for (; *text; text++) {
        unsigned char byte = (unsigned char)*text;
        if (strchr(ALPHANUMERIC "-_.~", byte) || (keep && strchr(keep, byte)))
            buf_putc(&out, *text);
        else
            buf_add(&out, (char[]){'%', digits[byte >> 4], digits[byte & 0xF]}, 3);
    }
    return buf_text(&out);
}

const char *url_decode(Arena *arena, const char *text, size_t length)
{
    Buf out = {.arena = arena};
    for (size_t i = 0; i < length; i++) {
        char c = text[i];
        if (c == '%') {
            if (length - i < 3 || strspn(text + i + 1, DIGITS "abcdefABCDEF") < 2)
                return NULL;
            c = (char)strtol((const char[]){text[i + 1], text[i + 2], '\0'}, NULL, 16);
            i += 2;
        }
        if (c == '\0')
            return NULL;
        buf_putc(&out, c);
    }
    return text_equal(buf_text(&out), text_valid(arena, buf_text(&out))) ? buf_text(&out) : NULL;
}

static int by_name_then_value(const void *left, const void *right)
{
    const Header *a = left;
    const Header *b = right;
    int order = strcmp(a->name, b->name);
    return order ? order : strcmp(a->value, b->value);
}

void http_sort(HeaderList pairs)
{
    if (pairs.count)
        qsort(pairs.items, pairs.count, sizeof *pairs.items, by_name_then_value);
}

const char *url_query(Arena *arena, HeaderList parameters)
{
    HeaderList encoded = {0};
    EACH (each, parameters)
        if (each->value)
            PUSH(arena, encoded,
                 (Header){url_encode(arena, each->name, ""), url_encode(arena, each->value, "")});
    http_sort(encoded);

    Buf out = {.arena = arena};
    EACH (each, encoded)
        buf_printf(&out, "%s%s=%s", out.length ? "&" : "", each->name, each->value);
    return buf_text(&out);
}
