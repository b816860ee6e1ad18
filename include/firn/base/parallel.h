/* One task, done for many items by several threads. */
#pragma once

#include "firn/base/ctx.h"

/* Gets a context of its own for each item, with the caller's interrupt, which must suit that. */
typedef Status ParallelTask(Ctx *cx, size_t item, void *data);

/* Does the items 0 to `count` - 1, and begins no more after a failure. The error is the first. */
MUST Status parallel_each(Ctx *cx, size_t count, size_t threads, ParallelTask *task, void *data);
