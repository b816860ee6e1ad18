/* The thread that removes old records. It needs no job, as replicas do not get in each other's way.
 */
#pragma once

#include "firn/store/expiry.h"

/* It runs until the context's arena is freed. */
MUST Status janitor_start(Ctx *cx, Db *db, Retention retention);
