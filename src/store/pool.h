/* Connections to Postgres, opened when first needed and replaced when they break. */
#pragma once

#include <libpq-fe.h>

#include "carpool.h"
#include "firn/store/db.h"

enum { MAX_PREPARED = 256 };

typedef struct Session Session;
struct Session {
    PGconn *conn;
    const char *prepared[MAX_PREPARED]; /* statements are constants, known by their address */
    size_t prepared_count;
    Session *next_idle;
};

typedef struct Pool Pool;

struct Db {
    Pool *pool;
    Session *session;  /* set while a transaction is open */
    Carpool *showings; /* for pipeline_show(); NULL in a transaction */
};

/* Waits a few seconds for a free connection, then fails with ERR_UNAVAILABLE. */
MUST Status pool_take(Ctx *cx, Pool *pool, Session **out);
void pool_give(Pool *pool, Session *session);

/* A connection that the pool does not count. The caller closes it with session_close(). */
MUST Status pool_connect(Ctx *cx, const Pool *pool, Session **out);
void session_close(Session *session);

MUST Status db_unavailable(Ctx *cx, const char *detail);
