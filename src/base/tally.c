#include "firn/base/tally.h"

#include <pthread.h>

#include "firn/base/json.h"

enum { POLL_MS = 20 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static json_t *counts;

static void count_down(void *name)
{
    pthread_mutex_lock(&lock);
    json_t *count = json_object_get(counts, name);
    json_integer_set(count, json_integer_value(count) - 1);
    if (json_integer_value(count) == 0)
        json_object_del(counts, name);
    pthread_mutex_unlock(&lock);
}

bool tally_try(Arena *arena, const char *name, int64_t limit)
{
    pthread_mutex_lock(&lock);
    counts = counts ? counts : json_object();
    int64_t count = json_get_int(counts, name);
    if (count < limit) {
        json_object_set_new(counts, name, json_integer(count + 1));
        arena_defer(arena, count_down, arena_strdup(arena, name));
    }
    pthread_mutex_unlock(&lock);
    return count < limit;
}

Status tally_take(Ctx *cx, const char *name, int64_t limit)
{
    while (!tally_try(cx->arena, name, limit))
        TRY(ctx_sleep(cx, POLL_MS));
    return OK;
}
