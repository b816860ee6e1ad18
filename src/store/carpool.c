#include "carpool.h"

#include <pthread.h>

#include "firn/base/clock.h"
#include "firn/store/bell.h"

/* Riders gather while a statement is under way, but not for longer than this. */
enum { PATIENCE_MS = 5 };

typedef enum { WAITING, ABOARD, ARRIVED, STRANDED } Progress;

/* On the stack of its thread, which stays until it has arrived or is stranded. */
typedef struct Rider {
    struct Rider *next;
    const char *key;
    Progress progress;
    json_t *row;
} Rider;

struct Carpool {
    Bell *returned;
    pthread_mutex_t lock; /* for the rest, and for the riders */
    Rider *waiting;
    int under_way;
};

Carpool *carpool_new(Arena *arena)
{
    Carpool *carpool = NEW(arena, Carpool);
    *carpool = (Carpool){bell_new(arena), PTHREAD_MUTEX_INITIALIZER};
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

/* Takes all who wait. The caller has the lock, which this lets go. */
static Status drive(Ctx *cx, Carpool *carpool, Db *db, CarpoolFetch *fetch)
{
    Rider *riders = carpool->waiting;
    TextList keys = {0};
    for (Rider *rider = riders; rider; rider = rider->next) {
        rider->progress = ABOARD;
        PUSH(cx->arena, keys, rider->key);
    }
    carpool->waiting = NULL;
    carpool->under_way++;
    pthread_mutex_unlock(&carpool->lock);

    json_t *rows = NULL;
    Status status = fetch(cx, db, keys, &rows);

    pthread_mutex_lock(&carpool->lock);
    carpool->under_way--;
    for (Rider *rider = riders; rider; rider = rider->next) {
        rider->row = json_deep_copy(row_for(rows, rider->key));
        rider->progress = status == OK ? ARRIVED : STRANDED;
    }
    pthread_mutex_unlock(&carpool->lock);
    bell_ring(carpool->returned);
    return status;
}

/* Returns when the rider's statement is back; with a failure only if this thread sent it. */
static Status travel(Ctx *cx, Carpool *carpool, Db *db, CarpoolFetch *fetch, Rider *rider)
{
    int64_t leave_by = clock_steady() + PATIENCE_MS;
    pthread_mutex_lock(&carpool->lock);
    rider->next = carpool->waiting;
    carpool->waiting = rider;
    while (rider->progress < ARRIVED) {
        bool is_waiting = rider->progress == WAITING;
        if (is_waiting && (!carpool->under_way || clock_steady() >= leave_by))
            return drive(cx, carpool, db, fetch);
        uint64_t seen = bell_count(carpool->returned);
        pthread_mutex_unlock(&carpool->lock);
        bell_wait(carpool->returned, seen, is_waiting ? PATIENCE_MS : SECONDS(1));
        pthread_mutex_lock(&carpool->lock);
    }
    pthread_mutex_unlock(&carpool->lock);
    return OK;
}

Status carpool_ride(Ctx *cx, Carpool *carpool, Db *db, CarpoolFetch *fetch, const char *key,
                    json_t **row)
{
    Rider rider = {.key = key};
    if (carpool)
        TRY(travel(cx, carpool, db, fetch, &rider));
    if (rider.progress == ARRIVED) {
        *row = rider.row ? json_own(cx->arena, rider.row) : NULL;
        return OK;
    }
    json_t *rows;
    TRY(fetch(cx, db, (TextList){&key, 1}, &rows));
    *row = row_for(rows, key);
    return OK;
}
