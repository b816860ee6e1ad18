/* Holds all replicas to a connection's max_concurrency, and this one to less after a 429. */
#pragma once

#include "firn/model/connection.h"

/* Waits for a place, which is given back when the context's arena is freed. */
MUST Status gate_enter(Ctx *cx, const Connection *connection);

/* Halves the number of places. It then grows by one a second. */
void gate_narrow(const Connection *connection);
