#include "firn/store/expiry.h"

#include "query.h"

enum { BATCH = 1000 };

#define CUTOFF "now() - $1::bigint * interval '1 ms'"
#define OLDEST(column) " " column " < " CUTOFF " ORDER BY " column " LIMIT $2"
#define COUNTED " SELECT count(*) FROM gone"

/* Deliveries go before their events and by their own age, so a retry never loses one in a cascade.
 */
// clang-format off
static const struct {
    const char *sql;
    bool is_audit;
} removals[] = {
    {"WITH gone AS (DELETE FROM audit WHERE seq IN ("
     "  SELECT seq FROM audit WHERE" OLDEST("created_at") " FOR UPDATE SKIP LOCKED)"
     " RETURNING seq)" COUNTED, .is_audit = true},

    {"WITH gone AS (DELETE FROM operations WHERE id IN ("
     "  SELECT id FROM operations WHERE" OLDEST("finished_at") " FOR UPDATE SKIP LOCKED)"
     " RETURNING id)" COUNTED},

    {"WITH gone AS (DELETE FROM deliveries WHERE id IN ("
     "  SELECT id FROM deliveries WHERE" OLDEST("finished_at") " FOR UPDATE SKIP LOCKED)"
     " RETURNING id)" COUNTED},

    {"WITH gone AS (DELETE FROM events WHERE id IN ("
     "  SELECT id FROM events WHERE NOT EXISTS (SELECT FROM deliveries WHERE event = events.id)"
     "  AND" OLDEST("created_at") " FOR UPDATE SKIP LOCKED)"
     " RETURNING id)" COUNTED},

    /* run_record() takes the same lock on the pipeline, and so finds either the run or the mark. */
    {"WITH gone AS (DELETE FROM runs WHERE id IN ("
     "  SELECT runs.id FROM runs JOIN pipelines ON pipelines.id = pipeline_id"
     "  WHERE" OLDEST("runs.created_at") " FOR NO KEY UPDATE SKIP LOCKED)"
     " RETURNING pipeline_id, started_ms),"
     " marked AS (UPDATE pipelines SET runs_expired_ms = greatest(runs_expired_ms, latest)"
     "  FROM (SELECT pipeline_id, max(started_ms) AS latest FROM gone GROUP BY 1) AS marks"
     "  WHERE id = pipeline_id)" COUNTED},
};
// clang-format on

Status expiry_step(Ctx *cx, Db *db, Retention retention, bool *more)
{
    *more = false;
    for (size_t i = 0; i < COUNT(removals); i++) {
        json_t *row;
        int64_t kept = removals[i].is_audit ? retention.audit : retention.work;
        const char *parts[] = {removals[i].sql, db_int(cx, kept), db_int(cx, BATCH)};
        TRY(db_one(cx, db, (Statement){parts, COUNT(parts)}, &row));
        *more = *more || json_get_int(row, "count") == BATCH;
    }
    return OK;
}
