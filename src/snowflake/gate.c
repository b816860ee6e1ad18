#include "gate.h"

#include <pthread.h>

#include "firn/base/clock.h"
#include "firn/base/tally.h"

/* Statements that were sent together are refused together, which counts as one refusal. */
enum { WIDEN_MS = 1000, SAME_WAVE_MS = 250, POLL_MS = 20 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static json_t *narrowings; /* for the name of a connection, the last {"width", "at"} */

static int64_t width_of(const Connection *connection)
{
    const json_t *last = json_object_get(narrowings, connection->name);
    int64_t widest = connection->snowflake.max_concurrency;
    int64_t regained =
        json_get_int(last, "width") + (clock_steady() - json_get_int(last, "at")) / WIDEN_MS;
    return last && regained < widest ? regained : widest;
}

static bool fits(Arena *arena, const Connection *connection)
{
    pthread_mutex_lock(&lock);
    int64_t width = width_of(connection);
    pthread_mutex_unlock(&lock);
    return tally_try(arena, arena_printf(arena, "statements/%s", connection->name), width);
}

Status gate_enter(Ctx *cx, const Connection *connection, bool may_be_long)
{
    int64_t places = connection->snowflake.max_concurrency;
    TRY(connection->host->take_place(cx, connection->host, connection->name,
                                     may_be_long && places > 1 ? places - 1 : places));
    while (!fits(cx->arena, connection))
        TRY(ctx_sleep(cx, POLL_MS));
    return OK;
}

void gate_narrow(const Connection *connection)
{
    pthread_mutex_lock(&lock);
    if (!narrowings)
        narrowings = json_object();
    const json_t *last = json_object_get(narrowings, connection->name);
    json_int_t now = clock_steady(), half = (width_of(connection) + 1) / 2;
    if (!last || now - json_get_int(last, "at") >= SAME_WAVE_MS)
        json_object_set_new(narrowings, connection->name,
                            json_pack("{s:I, s:I}", "width", half, "at", now));
    pthread_mutex_unlock(&lock);
}
