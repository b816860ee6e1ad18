#include "firn/base/sql.h"

#include <inttypes.h>
#include <string.h>

#include "firn/base/assets.h"
#include "firn/base/buf.h"
#include "firn/base/ctx.h"
#include "firn/base/text.h"

/* A line break inside an identifier is data and must not be indented. Until sql_text() it is
 * marked by this byte, which UTF-8 never uses. */
#define KEPT_BREAK '\xFF'

enum { WRAP_AFTER = 72 };

static const char *marked(Sql sql)
{
    return sql.marked ? sql.marked : "";
}

bool sql_is_empty(Sql sql)
{
    return !*marked(sql);
}

const char *sql_text(Arena *arena, Sql sql)
{
    char *text = arena_strdup(arena, marked(sql));
    for (char *at = text; (at = strchr(at, KEPT_BREAK));)
        *at = '\n';
    return text;
}

Sql sql_identifier(Arena *arena, const char *name)
{
    Buf out = {.arena = arena};
    buf_putc(&out, '"');
    for (; *name; name++) {
        if (*name == '"')
            buf_putc(&out, '"');
        buf_putc(&out, (char)(*name == '\n' ? KEPT_BREAK : *name));
    }
    buf_putc(&out, '"');
    return (Sql){buf_text(&out)};
}

Sql sql_literal(Arena *arena, const char *text)
{
    static const char *const escapes[128] = {
        ['\''] = "''", ['\\'] = "\\\\", ['\n'] = "\\n", ['\r'] = "\\r", ['\t'] = "\\t",
    };
    Buf out = {.arena = arena};
    buf_putc(&out, '\'');
    for (; *text; text++) {
        unsigned char byte = (unsigned char)*text;
        if (byte < COUNT(escapes) && escapes[byte])
            buf_puts(&out, escapes[byte]);
        else
            buf_putc(&out, *text);
    }
    buf_putc(&out, '\'');
    return (Sql){buf_text(&out)};
}

Sql sql_standard_literal(Arena *arena, const char *text)
{
    bool has_escapes = strpbrk(text, "\\\n\r\t");
    return SQLF(arena, "{}{}", has_escapes ? SQL("E") : SQL_NONE, sql_literal(arena, text));
}

Sql sql_number(Arena *arena, int64_t number)
{
    return (Sql){arena_printf(arena, "%" PRId64, number)};
}

Sql sql_boolean(bool value)
{
    return value ? SQL("TRUE") : SQL("FALSE");
}

Sql sql_quote(Arena *arena, Sql body)
{
    if (strstr(marked(body), "$$"))
        return sql_literal(arena, sql_text(arena, body));
    return (Sql){arena_printf(arena, "$$\n%s\n$$", marked(body))};
}

Sql sql_nested(Arena *arena, Sql inner)
{
    Buf out = {.arena = arena};
    buf_putc(&out, '\'');
    for (const char *at = marked(inner); *at; at++) {
        if (*at == '\'' || *at == '\\')
            buf_putc(&out, *at);
        buf_putc(&out, *at);
    }
    buf_putc(&out, '\'');
    return (Sql){buf_text(&out)};
}

/* Where the line being written starts. */
static size_t line_start(const Buf *out)
{
    const char *text = buf_text(out);
    const char *last_break = memrchr(text, '\n', out->length);
    return last_break ? (size_t)(last_break - text) + 1 : 0;
}

static void add_indented(Buf *out, Sql value)
{
    size_t indent = strspn(buf_text(out) + line_start(out), " ");
    for (const char *line = marked(value); *line;) {
        size_t length = strcspn(line, "\n");
        buf_add(out, line, length);
        line += length;
        if (*line) {
            line++;
            buf_putc(out, '\n');
            for (size_t i = 0; i < indent && *line && *line != '\n'; i++)
                buf_putc(out, ' ');
        }
    }
}

Sql sql_format(Arena *arena, Sql format, const Sql *values, size_t count)
{
    Buf out = {.arena = arena};
    const char *rest = marked(format);
    for (size_t i = 0; i < count; i++) {
        const char *hole = strstr(rest, "{}");
        if (!hole)
            bug("too many values for \"%s\"", marked(format));
        buf_add(&out, rest, (size_t)(hole - rest));
        add_indented(&out, values[i]);
        rest = hole + 2;
    }
    if (strstr(rest, "{}"))
        bug("too few values for \"%s\"", marked(format));
    buf_puts(&out, rest);
    return (Sql){buf_text(&out)};
}

static Sql hole_value(const SqlHole *holes, const char *name, size_t length)
{
    for (; holes->name; holes++)
        if (strlen(holes->name) == length && memcmp(holes->name, name, length) == 0)
            return holes->value;
    bug("no value for {{%.*s}}", (int)length, name);
}

Sql sql_fill(Arena *arena, Sql template, const SqlHole *holes)
{
    Buf out = {.arena = arena};
    const char *rest = marked(template);
    for (const char *open; (open = strstr(rest, "{{"));) {
        size_t length = strcspn(open + 2, "}");
        Sql value = hole_value(holes, open + 2, length);
        buf_add(&out, rest, (size_t)(open - rest));
        rest = open + 2 + length + 2;

        size_t start = line_start(&out);
        bool alone = strchr("\n", *rest) && text_only(buf_text(&out) + start, " ");
        if (alone && sql_is_empty(value)) {
            out.length = start > 0 && !*rest ? start - 1 : start;
            buf_puts(&out, "");
            rest += *rest == '\n';
        } else {
            add_indented(&out, value);
        }
    }
    buf_puts(&out, rest);
    return (Sql){buf_text(&out)};
}

Sql sql_file(Arena *arena, const char *path)
{
    const Asset *file = asset_get(path);
    return (Sql){arena_strndup(arena, file->data, file->length - text_ends(file->data, "\n"))};
}

Sql sql_join(Arena *arena, SqlList parts, Sql separator)
{
    Buf out = {.arena = arena};
    EACH (part, parts) {
        if (out.length && !sql_is_empty(*part))
            buf_puts(&out, marked(separator));
        buf_puts(&out, marked(*part));
    }
    return (Sql){buf_text(&out)};
}

Sql sql_commas(Arena *arena, SqlList parts)
{
    Buf out = {.arena = arena};
    EACH (part, parts) {
        size_t width = out.length - line_start(&out) + strlen(marked(*part));
        if (out.length && !sql_is_empty(*part))
            buf_puts(&out, width > WRAP_AFTER ? ",\n" : ", ");
        buf_puts(&out, marked(*part));
    }
    return (Sql){buf_text(&out)};
}
