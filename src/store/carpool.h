/* Threads that each want a row share one statement. A thread joins only one that has yet to be
 * sent, so it sees all that was committed before it asked. */
#pragma once

#include "firn/base/text.h"
#include "firn/store/db.h"

typedef struct Carpool Carpool;

/* Gives a row for each of the keys that has one, with a column `key`. */
typedef Status CarpoolFetch(Ctx *cx, Db *db, TextList keys, json_t **rows);

Carpool *carpool_new(Arena *arena);

/* All who use a carpool give the same `fetch`; with no carpool, the caller goes alone. The row may
 * be NULL. */
MUST Status carpool_ride(Ctx *cx, Carpool *carpool, Db *db, CarpoolFetch *fetch, const char *key,
                         json_t **row);
