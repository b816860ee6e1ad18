#include "firn/base/log.h"

#include <stdatomic.h>
#include <stdio.h>

#include "firn/base/buf.h"
#include "firn/base/clock.h"
#include "firn/base/json.h"
#include "firn/base/text.h"

const char *const log_level_names[] = {"debug", "info", "warn", "error", NULL};

static _Atomic LogLevel threshold = LOG_INFO;

void log_set_level(LogLevel level)
{
    threshold = level;
}

/* Each request is logged, so text that needs no escape is kept from jansson, which is slow. */
static void add_member(Buf *line, const char *key, const char *value)
{
    if (!value)
        return;
    buf_puts(line, line->length ? ",\"" : "{\"");
    buf_puts(line, key);
    buf_puts(line, "\":");
    if (text_only(value, ALPHANUMERIC " -./:_")) {
        buf_putc(line, '"');
        buf_puts(line, value);
        buf_putc(line, '"');
    } else {
        Arena *arena = line->arena;
        buf_puts(line, json_write(arena, JSON(arena, "s", text_valid(arena, value)), 0));
    }
}

void log_write(LogLevel level, const Ctx *cx, const char *message, ...)
{
    if (level < threshold)
        return;

    Buf line = {.arena = arena_new()};
    add_member(&line, "time", clock_rfc3339(line.arena, clock_now()));
    add_member(&line, "level", log_level_names[level]);
    add_member(&line, "message", message);
    add_member(&line, "request_id", cx ? cx->request_id : NULL);
    va_list pairs;
    va_start(pairs, message);
    for (const char *key; (key = va_arg(pairs, const char *));)
        add_member(&line, key, va_arg(pairs, const char *));
    va_end(pairs);

    /* One write a line, so that threads and processes do not interleave. */
    buf_puts(&line, "}\n");
    (void)fputs(line.data, stderr);
    arena_free(line.arena);
}

void log_failure(const Ctx *cx, const char *message)
{
    const Error *error = cx->error;
    LOG(error->kind == ERR_INTERNAL ? LOG_ERROR : LOG_WARN, cx, message, "kind",
        status_info(error->kind)->name, "error", error->message, "code", error->code, "detail",
        error->detail);
}
