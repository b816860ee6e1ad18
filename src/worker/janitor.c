#include "janitor.h"

#include <pthread.h>

#include "firn/base/clock.h"
#include "firn/base/log.h"
#include "firn/store/bell.h"
#include "firn/store/expiry.h"

/* The pause between full batches leaves Postgres to others while a backlog is cleared. */
enum { REST_MS = 60000, PAUSE_MS = 50 };

typedef struct {
    Db *db;
    Retention retention;
    Bell *stop;
    pthread_t thread;
} Janitor;

/* Says how long to rest. */
static int64_t take_turn(const Janitor *janitor)
{
    CTX_ROOT(cx, NULL);
    bool more;
    if (expiry_step(cx, janitor->db, janitor->retention, &more) != OK)
        log_failure(cx, "cannot remove old records");
    else if (more)
        return PAUSE_MS;
    return janitor->retention.work < REST_MS ? janitor->retention.work : REST_MS;
}

static void *keep_house(void *data)
{
    const Janitor *janitor = data;
    while (bell_wait(janitor->stop, 0, take_turn(janitor)) == 0)
        continue;
    return NULL;
}

static void janitor_stop(void *handle)
{
    Janitor *janitor = handle;
    bell_ring(janitor->stop);
    pthread_join(janitor->thread, NULL);
}

Status janitor_start(Ctx *cx, Db *db, Retention retention)
{
    Janitor *janitor = NEW(cx->arena, Janitor);
    *janitor = (Janitor){db, retention, bell_new(cx->arena)};
    if (pthread_create(&janitor->thread, NULL, keep_house, janitor) != 0)
        return FAIL(cx, ERR_INTERNAL, "A thread cannot be started.");
    arena_defer(cx->arena, janitor_stop, janitor);
    return OK;
}
