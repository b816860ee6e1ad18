/* Postgres: a pool of connections, and transactions on it. */
#pragma once

#include "firn/base/json.h"

/* The pool, where each statement commits by itself, or one transaction. Every function of the
 * store takes either, but a parameter named `tx` must be a transaction. */
typedef struct Db Db;

/* Fails unless Postgres answers. The pool lasts as long as the context's arena. */
MUST Status db_open(Ctx *cx, const char *url, size_t connections, Db **out);

/* Applies what is new in migrations/, under a lock. Refuses the database of a later version. */
MUST Status db_migrate(Ctx *cx, Db *db);

MUST Status db_ping(Ctx *cx, Db *db);

/* Declares `Db *tx`, which is rolled back at the end of the block unless it was committed. */
#define TRANSACTION(tx, cx, db)                     \
    __attribute__((cleanup(db_end))) Db *tx = NULL; \
    TRY(db_begin(cx, db, &tx))

MUST Status db_begin(Ctx *cx, Db *db, Db **tx);

/* Also gives the connection back to the pool. */
MUST Status db_commit(Ctx *cx, Db *tx);
void db_end(Db **tx);

/* Waits for a lock on a name, whether or not any row has it, and keeps it to the end of `tx`. */
MUST Status db_lock(Ctx *cx, Db *tx, const char *space, const char *name);

/* What a list is asked for. It answers {"items": [...], "next": a cursor or null}. */
typedef struct {
    const char *cursor; /* NULL for the first page */
    int64_t limit;
    /* Filters. Each list heeds those that its items have; NULL lets all through. */
    const char *pipeline, *channel, *kind, *type, *state, *health, *actor, *subject;
    const char *since, *until; /* milliseconds since 1970 */
    const char *has_rejects;   /* "true" or "false" */
    json_t *labels;
    TextList names;
} Listing;
