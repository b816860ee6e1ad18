#include "firn/store/places.h"

#include <pthread.h>

#include "firn/base/clock.h"
#include "firn/base/text.h"
#include "presence_lock.h"

/* No bell rings for a place that another process gives up. */
enum { POLL_MS = 25 };

#define KEY "hashtextextended('place/' || $1 || '/' || number, 0)"

/* It lives in the arena of the thread that holds it. */
typedef struct Place {
    struct Place *next;
    Places *all;
    const char *name;
    int64_t number;
    int presence; /* the one that has the lock; 0 if none has */
} Place;

struct Places {
    Presence *presence;
    Bell *freed;
    pthread_mutex_t lock;
    Place *held; /* a session can take its own lock again, so Postgres does not keep these apart */
    json_t *refused; /* when each kind of wish last was, so that one waiter asks for all */
};

Places *places_new(Arena *arena, Presence *presence)
{
    Places *places = NEW(arena, Places);
    *places = (Places){presence, bell_new(arena), PTHREAD_MUTEX_INITIALIZER,
                       .refused = JSON(arena, "{}")};
    return places;
}

static void leave(void *handle)
{
    CTX_ROOT(cx, NULL);
    Place *place = handle;
    Places *places = place->all;
    pthread_mutex_lock(&places->lock);
    if (place->presence)
        presence_ask(cx, places->presence, place->presence,
                     STATEMENT("SELECT pg_advisory_unlock(" KEY ") FROM CAST($2 AS text) AS number",
                               place->name, db_int(cx, place->number)));
    Place **link = &places->held;
    while (*link != place)
        link = &(*link)->next;
    *link = place->next;
    json_object_clear(places->refused);
    pthread_mutex_unlock(&places->lock);
    bell_ring(places->freed);
}

static bool is_held(const Places *places, const char *name, int64_t number)
{
    for (const Place *each = places->held; each; each = each->next)
        if (each->number == number && text_equal(each->name, name))
            return true;
    return false;
}

/* Gives the place the highest free number, which leaves the low ones to those with a lower limit.
 */
static bool choose(Ctx *cx, Place *place, int64_t limit)
{
    json_t *free = JSON(cx->arena, "[]");
    for (int64_t number = limit; number-- > 0;)
        if (!is_held(place->all, place->name, number))
            json_array_append_new(free, json_integer(number));
    if (json_array_size(free) == 0)
        return false;

    place->presence = presence_number(place->all->presence);
    const json_t *rows =
        presence_ask(cx, place->all->presence, place->presence,
                     STATEMENT("SELECT number::integer FROM json_array_elements_text($2) AS number"
                               " WHERE pg_try_advisory_lock(" KEY ") LIMIT 1",
                               place->name, db_json(cx, free)));
    if (!rows)
        place->presence = 0;
    const json_t *number =
        rows ? json_object_get(json_array_get(rows, 0), "number") : json_array_get(free, 0);
    place->number = json_integer_value(number);
    return number != NULL;
}

bool place_try(Arena *arena, Places *places, const char *name, int64_t limit)
{
    CTX_ROOT(cx, NULL);
    Place wanted = {.all = places, .name = name};
    const char *wish = arena_printf(cx->arena, "%s/%s", name, db_int(cx, limit));
    pthread_mutex_lock(&places->lock);
    bool is_worth_asking = clock_steady() >= json_get_int(places->refused, wish) + POLL_MS;
    bool taken = is_worth_asking && choose(cx, &wanted, limit);
    if (taken) {
        wanted.next = places->held;
        places->held = arena_defer(arena, leave, NEW(arena, Place));
        *places->held = wanted;
    } else if (is_worth_asking) {
        json_object_set_new(places->refused, wish, json_integer(clock_steady()));
    }
    pthread_mutex_unlock(&places->lock);
    return taken;
}

Status place_take(Ctx *cx, Places *places, const char *name, int64_t limit)
{
    for (uint64_t seen = bell_count(places->freed); !place_try(cx->arena, places, name, limit);) {
        TRY(ctx_check(cx));
        seen = bell_wait(places->freed, seen, POLL_MS);
    }
    return OK;
}
