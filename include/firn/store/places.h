/* Places of which there are only so many, over all replicas. Each is a lock of its holder's
 * presence, so a process that dies or hangs gives its places up. */
#pragma once

#include "firn/store/presence.h"

typedef struct Places Places;

Places *places_new(Arena *arena, Presence *presence);

/* Takes one of the first `limit` places under a name if one is free, and keeps it as long as the
 * arena. While Postgres is out of reach, only this process's own are counted. */
MUST bool place_try(Arena *arena, Places *places, const char *name, int64_t limit);

/* Waits until it can do that. */
MUST Status place_take(Ctx *cx, Places *places, const char *name, int64_t limit);
