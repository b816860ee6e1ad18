#include "firn/store/queue.h"

#include "presence_lock.h"
#include "query.h"

#define MILLISECONDS " * interval '1 millisecond'"

/* The lock of an owner that has gone can be had. */
#define UNHELD                              \
    "(owner IS NULL OR lease_until < now()" \
    " OR pg_try_advisory_xact_lock_shared(" PRESENCE_LOCKS ", owner))"

#define STILL_CLAIMED " WHERE subject = $1 AND claim = $2 AND owner IS NOT NULL"

const JobKindInfo job_kinds[JOB_KINDS] = {
    [JOB_OPERATION] = {"operation", TOPIC_OPERATION_DUE},
    [JOB_DELIVERY] = {"delivery", TOPIC_DELIVERY_DUE},
    [JOB_WATCH] = {"watch", TOPIC_WATCH_DUE},
    [JOB_SURVEY] = {"survey", TOPIC_SURVEY_DUE},
    [JOB_TIMER] = {"timer", TOPIC_TIMER_DUE},
};

Status queue_add(Ctx *cx, Db *tx, JobKind kind, const char *subject, const char *lane,
                 const char *party)
{
    TRY(DB_RUN(cx, tx, "INSERT INTO jobs (kind, subject, lane, party) VALUES ($1, $2, $3, $4)",
               job_kinds[kind].name, subject, lane, party));
    return presence_announce(cx, tx, job_kinds[kind].due);
}

/* A job that is taken over is due from that moment, as its last owner may have worked until it. */
Status queue_claim(Ctx *cx, Db *db, const JobWish *wish, Job *out)
{
    json_t *row;
    TRY(DB_ONE(cx, db, &row,
               "UPDATE jobs SET claim = nextval('job_claims'), owner = $2,"
               "  due_at = CASE WHEN owner IS NULL THEN due_at ELSE now() END,"
               "  lease_until = now() + $3" MILLISECONDS " WHERE id = ("
               "  SELECT id FROM jobs AS job WHERE kind = $1 AND due_at <= now()"
               "    AND NOT $4::jsonb ? party AND " UNHELD
               "    AND id = (SELECT min(id) FROM jobs WHERE kind = $1 AND lane = job.lane)"
               "  ORDER BY due_at LIMIT 1 FOR UPDATE SKIP LOCKED)"
               " RETURNING subject, claim, failures, cancelled, party,"
               "  (SELECT document->'max_concurrency' FROM resources"
               "    WHERE $1 = 'operation' AND kind = 'connection' AND name = party) AS width",
               job_kinds[wish->kind].name, db_int(cx, wish->owner), db_int(cx, wish->lease_ms),
               db_json(cx, texts_json(cx->arena, wish->full))));
    *out = (Job){
        .kind = wish->kind,
        .party = json_get_text(row, "party"),
        .width = json_get_int(row, "width"),
        .subject = json_get_text(row, "subject"),
        .claim = json_get_int(row, "claim"),
        .failures = (int)json_get_int(row, "failures"),
        .cancelled = json_get_bool(row, "cancelled"),
    };
    return OK;
}

Status queue_next_due(Ctx *cx, Db *db, JobKind kind, int64_t limit_ms, int64_t *ms)
{
    json_t *row;
    TRY(DB_ONE(cx, db, &row,
               "SELECT least($2, ceil(extract(epoch FROM min(due_at) - now()) * 1000)::bigint)"
               " AS ms FROM jobs WHERE kind = $1 AND due_at > now()",
               job_kinds[kind].name, db_int(cx, limit_ms)));
    *ms = json_get_int(row, "ms");
    return OK;
}

Status queue_cancel(Ctx *cx, Db *tx, JobKind kind, const char *subject, bool *removed)
{
    /* A job that has ever been claimed may have left something for a worker to tidy. */
    json_t *row;
    TRY(DB_ONE(cx, tx, &row, "DELETE FROM jobs WHERE subject = $1 AND claim = 0 RETURNING id",
               subject));
    *removed = row != NULL;
    TRY(DB_RUN(cx, tx, "UPDATE jobs SET cancelled = true, due_at = now() WHERE subject = $1",
               subject));
    TRY(presence_announce(cx, tx, TOPIC_JOB_CANCELLED));
    return presence_announce(cx, tx, job_kinds[kind].due);
}

/* Runs a statement that returns a row only while the claim holds. */
static Status as_holder(Ctx *cx, Db *db, Statement statement, json_t **row)
{
    TRY(db_one(cx, db, statement, row));
    return *row ? OK : FAIL(cx, ERR_INTERRUPTED, "Another worker has taken the job over.");
}

Status job_renew(Ctx *cx, Db *db, Job *job, int64_t lease_ms)
{
    json_t *row;
    TRY(as_holder(cx, db,
                  STATEMENT("UPDATE jobs SET lease_until = now() + $3" MILLISECONDS STILL_CLAIMED
                            " RETURNING cancelled",
                            job->subject, db_int(cx, job->claim), db_int(cx, lease_ms)),
                  &row));
    job->cancelled = json_get_bool(row, "cancelled");
    return OK;
}

Status job_fence(Ctx *cx, Db *tx, const Job *job)
{
    json_t *row;
    return as_holder(cx, tx,
                     STATEMENT("SELECT FROM jobs" STILL_CLAIMED " FOR UPDATE", job->subject,
                               db_int(cx, job->claim)),
                     &row);
}

Status job_finish(Ctx *cx, Db *tx, const Job *job)
{
    json_t *row;
    return as_holder(cx, tx,
                     STATEMENT("DELETE FROM jobs" STILL_CLAIMED " RETURNING id", job->subject,
                               db_int(cx, job->claim)),
                     &row);
}

Status job_postpone(Ctx *cx, Db *db, const Job *job, int64_t delay_ms, bool failed)
{
    json_t *row;
    return as_holder(
        cx, db,
        STATEMENT(
            "UPDATE jobs SET owner = NULL, failures = $3,"
            " due_at = now() + CASE WHEN cancelled THEN 0 ELSE $4 END" MILLISECONDS STILL_CLAIMED
            " RETURNING id",
            job->subject, db_int(cx, job->claim), db_int(cx, failed ? job->failures + 1 : 0),
            db_int(cx, delay_ms)),
        &row);
}
