/* The one queue, which all replicas share. Jobs of a lane run one at a time and in order. A claim
 * lasts while its lease is renewed and its owner is present; any write for a job goes through a
 * transaction that first proves the claim, and fails with ERR_INTERRUPTED if it has passed on. */
#pragma once

#include "firn/store/presence.h"

typedef enum { JOB_OPERATION, JOB_DELIVERY, JOB_WATCH, JOB_SURVEY, JOB_TIMER, JOB_KINDS } JobKind;

typedef struct {
    const char *name;
    Topic due;
} JobKindInfo;

extern const JobKindInfo job_kinds[JOB_KINDS];

typedef struct {
    JobKind kind;
    const char *subject; /* the id of the operation, delivery, watch or timer */
    int64_t claim;
    int failures; /* in a row */
    bool cancelled;
    const char *party; /* the connection or channel that it calls */
    int64_t width;     /* for an operation, its connection's max_concurrency; else 0 */
} Job;

typedef struct {
    JobKind kind;
    int owner;
    int64_t lease_ms;
    TextList full; /* parties whose jobs must wait */
} JobWish;

MUST Status queue_add(Ctx *cx, Db *tx, JobKind kind, const char *subject, const char *lane,
                      const char *party);

/* Leaves `subject` NULL if no job is ready. */
MUST Status queue_claim(Ctx *cx, Db *db, const JobWish *wish, Job *out);

/* How long until a job that is not yet due will be, up to `limit_ms`. */
MUST Status queue_next_due(Ctx *cx, Db *db, JobKind kind, int64_t limit_ms, int64_t *ms);

/* Removes a job that was never claimed, and says so in `removed`; else asks its worker to stop. */
MUST Status queue_cancel(Ctx *cx, Db *tx, JobKind kind, const char *subject, bool *removed);

/* Also brings `cancelled` up to date. */
MUST Status job_renew(Ctx *cx, Db *db, Job *job, int64_t lease_ms);

/* Each of these three proves the claim, and holds it to the end of the transaction. */
MUST Status job_fence(Ctx *cx, Db *tx, const Job *job);
MUST Status job_finish(Ctx *cx, Db *tx, const Job *job);

/* Lets go of the job, which keeps its place in its lane. */
MUST Status job_postpone(Ctx *cx, Db *db, const Job *job, int64_t delay_ms, bool failed);
