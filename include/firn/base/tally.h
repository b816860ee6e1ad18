/* How many of each named thing this process has in hand. */
#pragma once

#include "firn/base/ctx.h"

/* Counts one more until the arena is freed, unless there are `limit` already. */
MUST bool tally_try(Arena *arena, const char *name, int64_t limit);

/* Waits until it can do that. */
MUST Status tally_take(Ctx *cx, const char *name, int64_t limit);
