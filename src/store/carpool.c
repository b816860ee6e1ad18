#include "carpool.h"

#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>

#include "firn/base/clock.h"

/* Riders gather while a statement is under way, but not for longer than this. */
enum { PATIENCE_MS = 5 };

typedef enum { WAITING, DRIVING, ARRIVED, STRANDED } Progress;

/* On the stack of its thread. Whoever takes another off the list of those who wait calls it, once:
 * to wake them all would cost more than the statements that are saved. */
typedef struct Rider {
    struct Rider *next;
    const char *key;
    _Atomic Progress progress;
    json_t *row;
    sem_t called;
} Rider;

struct Carpool {
    pthread_mutex_t lock;
    Rider *waiting;
    int drivers;
};

Carpool *carpool_new(Arena *arena)
{
    Carpool *carpool = NEW(arena, Carpool);
    *carpool = (Carpool){PTHREAD_MUTEX_INITIALIZER};
    return carpool;
}

static json_t *row_for(const json_t *rows, const char *key)
{
    json_t *row;
    size_t i;
    json_array_foreach (rows, i, row)
        if (text_equal(json_get_text(row, "key"), key))
            return row;
    return NULL;
}

/* The rider may be gone at once. */
static void call(Rider *rider, Progress progress)
{
    rider->progress = progress;
    sem_post(&rider->called);
}

static bool is_called_soon(Rider *rider)
{
    struct timespec until = clock_deadline(PATIENCE_MS);
    return sem_clockwait(&rider->called, CLOCK_MONOTONIC, &until) == 0;
}

/* Makes a driver of a rider that still waits. */
static bool lose_patience(Carpool *carpool, Rider *rider)
{
    pthread_mutex_lock(&carpool->lock);
    Rider **link = &carpool->waiting;
    while (*link && *link != rider)
        link = &(*link)->next;
    bool was_waiting = *link != NULL;
    if (was_waiting) {
        *link = rider->next;
        rider->progress = DRIVING;
        carpool->drivers++;
    }
    pthread_mutex_unlock(&carpool->lock);
    return was_waiting;
}

/* Returns when the rider is to drive, or another's statement is back. */
static void queue(Carpool *carpool, Rider *rider)
{
    pthread_mutex_lock(&carpool->lock);
    bool is_first = carpool->drivers == 0;
    if (is_first) {
        rider->progress = DRIVING;
        carpool->drivers++;
    } else {
        rider->next = carpool->waiting;
        carpool->waiting = rider;
    }
    pthread_mutex_unlock(&carpool->lock);
    if (is_first || is_called_soon(rider) || lose_patience(carpool, rider))
        return;
    while (sem_wait(&rider->called) != 0)
        continue;
}

static void hand_over(Carpool *carpool)
{
    pthread_mutex_lock(&carpool->lock);
    Rider *next = carpool->waiting;
    if (next)
        carpool->waiting = next->next;
    else
        carpool->drivers--;
    pthread_mutex_unlock(&carpool->lock);
    if (next)
        call(next, DRIVING);
}

/* Takes all who wait. */
static Status drive(Ctx *cx, Carpool *carpool, Db *db, CarpoolFetch *fetch, Rider *driver,
                    json_t **row)
{
    pthread_mutex_lock(&carpool->lock);
    driver->next = carpool->waiting;
    carpool->waiting = NULL;
    pthread_mutex_unlock(&carpool->lock);

    TextList keys = {0};
    for (const Rider *rider = driver; rider; rider = rider->next)
        PUSH(cx->arena, keys, rider->key);
    json_t *rows = NULL;
    Status status = fetch(cx, db, keys, &rows);
    hand_over(carpool);

    for (Rider *rider = driver->next, *next; rider; rider = next) {
        next = rider->next;
        rider->row = json_deep_copy(row_for(rows, rider->key));
        call(rider, status == OK ? ARRIVED : STRANDED);
    }
    *row = row_for(rows, driver->key);
    return status;
}

static Status go_alone(Ctx *cx, Db *db, CarpoolFetch *fetch, const char *key, json_t **row)
{
    json_t *rows;
    TRY(fetch(cx, db, (TextList){&key, 1}, &rows));
    *row = row_for(rows, key);
    return OK;
}

Status carpool_ride(Ctx *cx, Carpool *carpool, Db *db, CarpoolFetch *fetch, const char *key,
                    json_t **row)
{
    if (!carpool)
        return go_alone(cx, db, fetch, key, row);
    Rider rider = {.key = key};
    sem_init(&rider.called, false, 0);
    queue(carpool, &rider);
    sem_destroy(&rider.called);

    if (rider.progress == DRIVING)
        return drive(cx, carpool, db, fetch, &rider, row);
    if (rider.progress == STRANDED)
        return go_alone(cx, db, fetch, key, row);
    *row = rider.row ? json_own(cx->arena, rider.row) : NULL;
    return OK;
}
