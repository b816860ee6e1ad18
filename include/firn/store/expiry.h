/* Removing old runs, operations, deliveries, events and audit entries. */
#pragma once

#include "firn/store/db.h"

/* In milliseconds. */
typedef struct {
    int64_t work, audit;
} Retention;

/* Removes one batch of each, and sets `more` if any batch was full. It waits for no lock, so any
 * number of replicas may call it at once. Work that has not ended stays, and so does its event. */
MUST Status expiry_step(Ctx *cx, Db *db, Retention retention, bool *more);
