#pragma once

#include "firn/store/presence.h"
#include "query.h"

/* The first key of a presence's advisory lock ("firn" in ASCII). The second is its number. */
#define PRESENCE_LOCKS "1718186606"

/* Runs a statement on the connection that holds the locks, and gives its rows. NULL if it fails,
 * which ends the presence, or if the presence's number is not `number`. */
const json_t *presence_ask(Ctx *cx, Presence *presence, int number, Statement statement);
