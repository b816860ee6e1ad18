#include "firn/base/buf.h"

#include <string.h>

void buf_add(Buf *buf, const void *bytes, size_t length)
{
    size_t needed = buf->length + length + 1;
    if (!buf->data || needed > buf->capacity) {
        buf->capacity = needed > 2 * buf->capacity ? needed + 64 : 2 * buf->capacity;
        char *larger = arena_alloc(buf->arena, buf->capacity);
        if (buf->data)
            memcpy(larger, buf->data, buf->length);
        buf->data = larger;
    }
    if (length)
        memcpy(buf->data + buf->length, bytes, length);
    buf->length += length;
    buf->data[buf->length] = '\0';
}

void buf_puts(Buf *buf, const char *text)
{
    buf_add(buf, text, strlen(text));
}

void buf_putc(Buf *buf, char c)
{
    if (buf->length + 2 > buf->capacity) {
        buf_add(buf, &c, 1);
        return;
    }
    buf->data[buf->length++] = c;
    buf->data[buf->length] = '\0';
}

void buf_printf(Buf *buf, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buf_puts(buf, arena_vprintf(buf->arena, format, arguments));
    va_end(arguments);
}

const char *buf_text(const Buf *buf)
{
    return buf->data ? buf->data : "";
}
