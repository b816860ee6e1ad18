/* Holds all replicas to a connection's max_concurrency, and this one to less after a 429. */
#pragma once

#include "firn/model/connection.h"

/* Waits for a place, which is given back when the context's arena is freed. Long statements leave
 * the last one to others, so that loads cannot keep the monitor and plans out. */
MUST Status gate_enter(Ctx *cx, const Connection *connection, bool may_be_long);

/* Halves the number of places. It then grows by one a second. */
void gate_narrow(const Connection *connection);
