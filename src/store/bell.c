#include "firn/store/bell.h"

#include <pthread.h>
#include <stdatomic.h>

#include "firn/base/clock.h"

struct Bell {
    pthread_mutex_t lock;
    pthread_cond_t rung;
    _Atomic uint64_t count;
};

static void bell_free(void *handle)
{
    Bell *bell = handle;
    pthread_cond_destroy(&bell->rung);
    pthread_mutex_destroy(&bell->lock);
}

Bell *bell_new(Arena *arena)
{
    Bell *bell = NEW(arena, Bell);
    pthread_condattr_t steady;
    pthread_condattr_init(&steady);
    pthread_condattr_setclock(&steady, CLOCK_MONOTONIC);
    pthread_cond_init(&bell->rung, &steady);
    pthread_condattr_destroy(&steady);
    pthread_mutex_init(&bell->lock, NULL);
    return arena_defer(arena, bell_free, bell);
}

void bell_ring(Bell *bell)
{
    pthread_mutex_lock(&bell->lock);
    bell->count++;
    pthread_cond_broadcast(&bell->rung);
    pthread_mutex_unlock(&bell->lock);
}

uint64_t bell_count(const Bell *bell)
{
    return bell->count;
}

uint64_t bell_wait(Bell *bell, uint64_t seen, int64_t timeout_ms)
{
    struct timespec until = clock_deadline(timeout_ms);
    pthread_mutex_lock(&bell->lock);
    while (bell->count == seen)
        if (pthread_cond_timedwait(&bell->rung, &bell->lock, &until) != 0)
            break;
    pthread_mutex_unlock(&bell->lock);
    return bell->count;
}
