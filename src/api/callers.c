#include "callers.h"

#include <pthread.h>

#include "firn/base/clock.h"

/* A revocation is announced. This bounds the harm if the announcement is lost. */
enum { TRUST_MS = 2000 };

/* A token that has rested may use this many seconds' worth of requests at once. */
enum { BURST_SECONDS = 10 };

struct Callers {
    const Service *service;
    int64_t rate;
    pthread_mutex_t lock;
    json_t *known;        /* from a token's digest to [name, role], with no name for a bad one */
    int64_t known_since;  /* by clock_steady() */
    uint64_t revocations; /* the bell's count at that time */
    json_t *paid_until;   /* from a name to the time by which its requests so far are earned */
};

Callers *callers_new(Arena *arena, const Service *service, int64_t rate)
{
    Callers *callers = NEW(arena, Callers);
    *callers = (Callers){service, rate, PTHREAD_MUTEX_INITIALIZER, JSON(arena, "{}"),
                         .paid_until = JSON(arena, "{}")};
    return callers;
}

/* The caller has the lock. */
static void forget_if_due(Callers *callers)
{
    const Presence *presence = callers->service->presence;
    uint64_t revocations = bell_count(presence_bell(presence, TOPIC_TOKEN_REVOKED));
    int64_t now = clock_steady();
    if (revocations == callers->revocations && now - callers->known_since < TRUST_MS &&
        presence_number(presence))
        return;
    json_object_clear(callers->known);
    callers->known_since = now;
    callers->revocations = revocations;
}

Status caller_identify(Ctx *cx, Callers *callers, const char *secret, Actor *out)
{
    const char *digest = token_digest(cx->arena, secret);
    pthread_mutex_lock(&callers->lock);
    forget_if_due(callers);
    const json_t *known = json_object_get(callers->known, digest);
    *out = (Actor){arena_strdup(cx->arena, json_string_value(json_array_get(known, 0))),
                   (Role)json_integer_value(json_array_get(known, 1))};
    int64_t since = callers->known_since;
    uint64_t revocations = callers->revocations;
    pthread_mutex_unlock(&callers->lock);
    if (known)
        return OK;

    TRY(token_identify(cx, callers->service->db, secret, out));
    pthread_mutex_lock(&callers->lock);
    if (callers->known_since == since && callers->revocations == revocations)
        json_object_set_new(callers->known, digest,
                            json_pack("[s?, i]", out->name, (int)out->role));
    pthread_mutex_unlock(&callers->lock);
    return OK;
}

Status caller_charge(Ctx *cx, Callers *callers, const char *name)
{
    if (!callers->rate)
        return OK;
    double now = (double)clock_steady();
    pthread_mutex_lock(&callers->lock);
    double paid_until = json_real_value(json_object_get(callers->paid_until, name));
    paid_until = (paid_until > now ? paid_until : now) + SECONDS(1) / (double)callers->rate;
    double early = paid_until - now - SECONDS(BURST_SECONDS);
    if (early <= 0)
        json_object_set_new(callers->paid_until, name, json_real(paid_until));
    pthread_mutex_unlock(&callers->lock);
    if (early <= 0)
        return OK;

    error_set(cx, ERR_THROTTLED, "The token \"%s\" may make %lld requests a second.", name,
              (long long)callers->rate);
    error_hint(cx, "Wait as long as Retry-After says, or have FIRN_RATE_LIMIT raised.");
    cx->error->retry_after_ms = (int64_t)early + 1;
    return ERR_THROTTLED;
}
