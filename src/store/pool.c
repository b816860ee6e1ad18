#include "pool.h"

#include <poll.h>
#include <pthread.h>
#include <stdatomic.h>

#include "firn/base/clock.h"
#include "firn/store/bell.h"

/* Whoever would wait behind very many others is turned away at once. */
enum { TAKE_TIMEOUT_MS = 5000, MAX_WAITING = 128 };

struct Pool {
    const char *url;
    Bell *freed;
    pthread_mutex_t lock;
    Session *idle;
    size_t room; /* how many more may be taken */
    _Atomic int waiting;
};

/* The timeouts keep a frozen process from holding locks that the others need. */
static const char session_settings[] =
    "SET timezone = 'UTC'; SET datestyle = 'ISO'; SET client_min_messages = 'error';"
    "SET statement_timeout = '30s'; SET idle_in_transaction_session_timeout = '30s';"
    "SET default_transaction_isolation = 'read committed'";

Status db_unavailable(Ctx *cx, const char *detail)
{
    error_set(cx, ERR_UNAVAILABLE, "firn's Postgres database is not available.");
    error_hint(cx, "Try again shortly. Work that was already accepted will carry on.");
    error_detail(cx, "%s", detail);
    return ERR_UNAVAILABLE;
}

static void ignore_notice(void *data, const char *message)
{
}

Status pool_connect(Ctx *cx, const Pool *pool, Session **out)
{
    /* The URL overrides what comes before it. */
    const char *const keys[] = {"application_name",
                                "connect_timeout",
                                "keepalives_idle",
                                "tcp_user_timeout",
                                "dbname",
                                "client_encoding",
                                NULL};
    const char *const values[] = {"firn", "5", "10", "15000", pool->url, "UTF8", NULL};
    PGconn *conn = PQconnectdbParams(keys, values, true);
    PQsetNoticeProcessor(conn, ignore_notice, NULL);

    PGresult *result = PQstatus(conn) == CONNECTION_OK ? PQexec(conn, session_settings) : NULL;
    bool ready = PQresultStatus(result) == PGRES_COMMAND_OK;
    PQclear(result);
    if (!ready) {
        const char *why = arena_strdup(cx->arena, PQerrorMessage(conn));
        PQfinish(conn);
        return db_unavailable(cx, why);
    }
    *out = calloc(1, sizeof **out);
    if (!*out)
        bug("out of memory");
    (*out)->conn = conn;
    return OK;
}

void session_close(Session *session)
{
    if (session)
        PQfinish(session->conn);
    free(session);
}

/* A server has nothing to say on an idle connection but goodbye. */
static bool has_hung_up(const Session *session)
{
    return poll(&(struct pollfd){.fd = PQsocket(session->conn), .events = POLLIN}, 1, 0) != 0;
}

/* Takes a place in the pool, and with it an idle connection if there is one. */
static bool reserve(Pool *pool, Session **idle)
{
    pthread_mutex_lock(&pool->lock);
    bool reserved = pool->room > 0;
    if (reserved) {
        pool->room--;
        *idle = pool->idle;
        if (pool->idle)
            pool->idle = pool->idle->next_idle;
    }
    pthread_mutex_unlock(&pool->lock);
    return reserved;
}

static bool reserve_soon(Pool *pool, Session **idle)
{
    int64_t deadline = clock_steady() + (++pool->waiting > MAX_WAITING ? 0 : TAKE_TIMEOUT_MS);
    uint64_t seen = bell_count(pool->freed);
    bool reserved;
    while (!(reserved = reserve(pool, idle)) && clock_steady() < deadline)
        seen = bell_wait(pool->freed, seen, deadline - clock_steady());
    pool->waiting--;
    return reserved;
}

Status pool_take(Ctx *cx, Pool *pool, Session **out)
{
    if (!reserve_soon(pool, out))
        return FAIL_HINT(cx, ERR_UNAVAILABLE, "Try again shortly.",
                         "firn is overloaded: all of its connections to Postgres are busy.");
    if (*out && !has_hung_up(*out))
        return OK;

    session_close(*out);
    *out = NULL;
    Status status = pool_connect(cx, pool, out);
    if (status != OK)
        pool_give(pool, NULL);
    return status;
}

void pool_give(Pool *pool, Session *session)
{
    if (session && PQtransactionStatus(session->conn) != PQTRANS_IDLE) {
        session_close(session);
        session = NULL;
    }
    pthread_mutex_lock(&pool->lock);
    if (session) {
        session->next_idle = pool->idle;
        pool->idle = session;
    }
    pool->room++;
    pthread_mutex_unlock(&pool->lock);
    bell_ring(pool->freed);
}

static void pool_close(void *handle)
{
    Pool *pool = handle;
    for (Session *session; (session = pool->idle); session_close(session))
        pool->idle = session->next_idle;
    pthread_mutex_destroy(&pool->lock);
}

Status db_open(Ctx *cx, const char *url, size_t connections, Db **out)
{
    /* libpq's own complaint would quote the URL, password and all. */
    PQconninfoOption *parsed = PQconninfoParse(url, NULL);
    if (!parsed)
        return FAIL_HINT(cx, ERR_INVALID, "Write it like postgresql://user:password@host/database.",
                         "The database URL cannot be read.");
    PQconninfoFree(parsed);

    Pool *pool = NEW(cx->arena, Pool);
    *pool = (Pool){.url = url, .freed = bell_new(cx->arena), .room = connections};
    pthread_mutex_init(&pool->lock, NULL);
    arena_defer(cx->arena, pool_close, pool);

    *out = NEW(cx->arena, Db);
    **out = (Db){pool, .showings = carpool_new(cx->arena)};
    if (db_ping(cx, *out) != OK)
        return FAIL(cx, ERR_UNAVAILABLE, "Postgres cannot be reached: %s", cx->error->detail);
    return OK;
}
