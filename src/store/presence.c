#include "firn/store/presence.h"

#include <poll.h>
#include <pthread.h>
#include <stdatomic.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "firn/base/clock.h"
#include "firn/base/log.h"
#include "firn/base/text.h"
#include "pool.h"
#include "presence_lock.h"
#include "query.h"

#define BADGE_LOCKS "hashtext('badges')"

enum { TICK_MS = 250 };

static const char *const topic_names[TOPICS] = {
    [TOPIC_OPERATION_DUE] = "operation due",
    [TOPIC_DELIVERY_DUE] = "delivery due",
    [TOPIC_WATCH_DUE] = "watch due",
    [TOPIC_SURVEY_DUE] = "survey due",
    [TOPIC_TIMER_DUE] = "timer due",
    [TOPIC_JOB_CANCELLED] = "job cancelled",
    [TOPIC_OPERATION_ENDED] = "operation ended",
    [TOPIC_EVENT_RAISED] = "event raised",
    [TOPIC_TOKEN_REVOKED] = "token revoked",
};

struct Presence {
    pthread_mutex_t lock; /* for using the link, which only the presence's own thread replaces */
    Db link;              /* its session is NULL while there is no connection */
    int socket;
    int64_t lease;
    const char *badge;
    _Atomic int number;
    Bell *bells[TOPICS];
    int stop; /* an eventfd */
    pthread_t thread;
};

static void leave(Presence *presence)
{
    pthread_mutex_lock(&presence->lock);
    presence->number = 0;
    session_close(presence->link.session);
    presence->link.session = NULL;
    pthread_mutex_unlock(&presence->lock);
}

static Status join(Ctx *cx, Presence *presence)
{
    TRY(pool_connect(cx, presence->link.pool, &presence->link.session));
    json_t *row;
    TRY(DB_ONE(cx, &presence->link, &row,
               "SELECT number, pg_advisory_lock(" PRESENCE_LOCKS ", number),"
               "  pg_advisory_lock_shared(" BADGE_LOCKS ", hashtext($1))"
               " FROM CAST(nextval('presences') AS integer) AS number",
               presence->badge));
    TRY(db_script(cx, &presence->link, "LISTEN firn"));
    /* Postgres hangs up on a process that is frozen, which frees its locks. */
    TRY(DB_RUN(cx, &presence->link,
               "SELECT set_config(name, $1, false) FROM pg_settings"
               " WHERE name = 'idle_session_timeout'",
               db_int(cx, 2 * presence->lease)));
    presence->socket = PQsocket(presence->link.session->conn);
    presence->number = (int)json_get_int(row, "number");
    for (Topic topic = 0; topic < TOPICS; topic++)
        bell_ring(presence->bells[topic]);
    return OK;
}

static void rejoin(Presence *presence)
{
    CTX_ROOT(cx, NULL);
    if (join(cx, presence) == OK)
        LOG(LOG_INFO, cx, "Postgres is back");
    else
        leave(presence);
}

static void ring_bells(const Presence *presence)
{
    for (PGnotify *note; (note = PQnotifies(presence->link.session->conn)); PQfreemem(note))
        for (Topic topic = 0; topic < TOPICS; topic++)
            if (text_equal(note->extra, topic_names[topic]))
                bell_ring(presence->bells[topic]);
}

const json_t *presence_ask(Ctx *cx, Presence *presence, int number, Statement statement)
{
    json_t *rows = NULL;
    pthread_mutex_lock(&presence->lock);
    if (number && presence->number == number) {
        bool answered = db_all(cx, &presence->link, statement, &rows) == OK;
        ring_bells(presence);
        if (!answered) {
            rows = NULL;
            presence->number = 0; /* which locks it holds is no longer known */
        }
    }
    pthread_mutex_unlock(&presence->lock);
    return rows;
}

static bool hear(Presence *presence)
{
    pthread_mutex_lock(&presence->lock);
    bool is_there = PQconsumeInput(presence->link.session->conn);
    ring_bells(presence);
    pthread_mutex_unlock(&presence->lock);
    return is_there && presence->number;
}

static bool ping(Presence *presence, int64_t *due)
{
    if (clock_steady() < *due)
        return true;
    CTX_ROOT(cx, NULL);
    *due = clock_steady() + presence->lease / 3;
    return presence_ask(cx, presence, presence->number, STATEMENT("SELECT")) != NULL;
}

static void *keep_up(void *data)
{
    Presence *presence = data;
    for (int64_t ping_at = 0;;) {
        const Session *session = presence->link.session;
        struct pollfd watched[] = {
            {.fd = presence->stop, .events = POLLIN},
            {.fd = session ? presence->socket : -1, .events = POLLIN},
        };
        if (poll(watched, COUNT(watched), TICK_MS) > 0 && watched[0].revents)
            return NULL;
        if (!session) {
            rejoin(presence);
        } else if (!hear(presence) || !ping(presence, &ping_at)) {
            LOG(LOG_WARN, NULL, "lost Postgres");
            leave(presence);
        }
    }
}

static void presence_stop(void *handle)
{
    Presence *presence = handle;
    eventfd_write(presence->stop, 1);
    pthread_join(presence->thread, NULL);
    close(presence->stop);
}

DESTRUCTOR(presence_leave, Presence, leave)

Status presence_start(Ctx *cx, Db *db, int64_t lease_ms, const char *badge, Presence **out)
{
    Presence *presence = *out = NEW(cx->arena, Presence);
    *presence =
        (Presence){PTHREAD_MUTEX_INITIALIZER, {db->pool}, .lease = lease_ms, .badge = badge};
    for (Topic topic = 0; topic < TOPICS; topic++)
        presence->bells[topic] = bell_new(cx->arena);
    arena_defer(cx->arena, presence_leave, presence);
    TRY(join(cx, presence));

    presence->stop = eventfd(0, EFD_CLOEXEC);
    if (presence->stop < 0 || pthread_create(&presence->thread, NULL, keep_up, presence) != 0)
        return FAIL(cx, ERR_INTERNAL, "A thread cannot be started.");
    arena_defer(cx->arena, presence_stop, presence);
    return OK;
}

int presence_number(const Presence *presence)
{
    return presence->number;
}

Bell *presence_bell(const Presence *presence, Topic topic)
{
    return presence->bells[topic];
}

Status presence_announce(Ctx *cx, Db *db, Topic topic)
{
    return DB_RUN(cx, db, "SELECT pg_notify('firn', $1)", topic_names[topic]);
}

Status presence_count_without(Ctx *cx, Db *db, const char *badge, int64_t *count)
{
    json_t *row;
    TRY(DB_ONE(cx, db, &row,
               "SELECT count(*) FROM pg_locks JOIN pg_database ON oid = database"
               " WHERE datname = current_database() AND locktype = 'advisory' AND objsubid = 2"
               "  AND classid = (" BADGE_LOCKS ")::oid AND objid <> hashtext($1)::oid",
               badge));
    *count = json_get_int(row, "count");
    return OK;
}
