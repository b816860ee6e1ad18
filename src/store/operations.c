#include "firn/store/operations.h"

#include "firn/base/crypto.h"
#include "firn/store/queue.h"
#include "query.h"
#include "totals.h"

#define SHOWN                                                                      \
    "id, kind, pipeline, state, steps, result, error, options, actor, created_at," \
    " started_at, finished_at"
#define COLUMNS SHOWN ", pipeline_id, revision, request_id, checkpoint"

const char *const operation_state_names[] = {
    "queued", "running", "succeeded", "failed", "cancelled", NULL,
};

/* Runs a statement that gives COLUMNS. */
static Status fetch(Ctx *cx, Db *db, Operation *out, Statement statement)
{
    static const char *const hidden[] = {"pipeline_id", "revision", "request_id", "checkpoint"};
    json_t *row;
    TRY(db_one(cx, db, statement, &row));
    if (!row)
        return FAIL(cx, ERR_NOT_FOUND, "There is no operation with that id.");
    *out = (Operation){
        .id = json_get_text(row, "id"),
        .action = db_choice(row, "kind", action_names),
        .state = db_choice(row, "state", operation_state_names),
        .pipeline = json_get_text(row, "pipeline"),
        .pipeline_id = json_get_int(row, "pipeline_id"),
        .revision = json_get_int(row, "revision"),
        .options = json_object_get(row, "options"),
        .actor = json_get_text(row, "actor"),
        .request_id = json_get_text(row, "request_id"),
        .checkpoint = json_object_get(row, "checkpoint"),
        .steps = json_object_get(row, "steps"),
        .shown = json_own(cx->arena, json_copy(row)),
    };
    for (size_t i = 0; i < COUNT(hidden); i++)
        json_object_del(out->shown, hidden[i]);
    return OK;
}

Status operation_create(Ctx *cx, Db *tx, const StoredPipeline *stored, Action action,
                        const json_t *options, const char *actor, Operation *out)
{
    const char *id = crypto_uuid(cx->arena), *pipeline_id = db_int(cx, stored->id);
    if (action == ACTION_DELETE)
        TRY(DB_RUN(cx, tx, "UPDATE pipelines SET deletion = $2 WHERE id = $1", pipeline_id, id));
    TRY(queue_add(cx, tx, JOB_OPERATION, id, pipeline_id, pipeline_connection(stored)));
    TRY(operation_defer_chores(cx, tx, stored));
    return fetch(
        cx, tx, out,
        STATEMENT("INSERT INTO operations"
                  " (id, kind, pipeline, pipeline_id, revision, options, actor, request_id)"
                  " VALUES ($1, $2, $3, $4, $5, $6, $7, $8) RETURNING " COLUMNS,
                  id, action_names[action], stored->name, pipeline_id, db_int(cx, stored->revision),
                  db_json(cx, options), actor, cx->request_id));
}

Status operation_queue_sweep(Ctx *cx, Db *tx, const StoredPipeline *stored)
{
    json_t *waiting;
    TRY(DB_ONE(cx, tx, &waiting,
               "SELECT FROM operations WHERE pipeline_id = $1 AND finished_at IS NULL"
               "  AND kind = 'sweep' AND state = 'queued'",
               db_int(cx, stored->id)));
    if (waiting || stored->deletion)
        return OK;
    return operation_create(cx, tx, stored, ACTION_SWEEP, JSON(cx->arena, "{}"), "firn",
                            &(Operation){0});
}

Status operation_defer_chores(Ctx *cx, Db *tx, const StoredPipeline *stored)
{
    return DB_RUN(cx, tx,
                  "UPDATE jobs SET id = DEFAULT WHERE owner IS NULL AND subject IN ("
                  "  SELECT id FROM operations WHERE pipeline_id = $1 AND finished_at IS NULL"
                  "    AND (kind = 'sweep' OR kind = 'catch_up' AND jobs.failures > 0))",
                  db_int(cx, stored->id));
}

Status operation_get(Ctx *cx, Db *db, const char *id, Operation *out)
{
    return fetch(cx, db, out, STATEMENT("SELECT " COLUMNS " FROM operations WHERE id = $1", id));
}

Status operation_list(Ctx *cx, Db *db, const Listing *listing, json_t **page)
{
    return DB_PAGE(cx, db, listing, page,
                   "SELECT seq::text AS cursor, " SHOWN " FROM operations"
                   " WHERE ($1::bigint IS NULL OR seq < $1) AND ($3::text IS NULL OR pipeline = $3)"
                   "  AND ($4::text IS NULL OR kind = $4) AND ($5::text IS NULL OR state = $5)"
                   " ORDER BY seq DESC LIMIT $2",
                   listing->cursor, db_limit(cx, listing), listing->pipeline, listing->kind,
                   listing->state);
}

Status operation_awaited_files(Ctx *cx, Db *db, const Operation *own, json_t **out)
{
    json_t *row;
    TRY(DB_ONE(cx, db, &row,
               "SELECT jsonb_object_agg(options->>'path', true) AS paths FROM operations"
               " WHERE pipeline_id = $1 AND finished_at IS NULL AND id <> $2"
               "  AND options->>'path' IS NOT NULL",
               db_int(cx, own->pipeline_id), own->id));
    *out = json_object_get(row, "paths");
    return OK;
}

Status operation_any_open(Ctx *cx, Db *db, const StoredPipeline *stored, bool *any)
{
    json_t *row;
    TRY(DB_ONE(cx, db, &row,
               "SELECT FROM operations WHERE pipeline_id = $1 AND finished_at IS NULL LIMIT 1",
               db_int(cx, stored->id)));
    *any = row != NULL;
    return OK;
}

Status operation_company(Ctx *cx, Db *db, const Operation *operation, Company *out)
{
    json_t *row;
    TRY(DB_ONE(cx, db, &row,
               "SELECT floor(1000 * extract(epoch FROM now() - greatest(due_at,"
               "    (SELECT max(finished_at) FROM operations WHERE pipeline = $2))))::bigint AS ms,"
               "  (SELECT count(DISTINCT lane) FROM ("
               "    SELECT lane FROM jobs JOIN operations ON operations.id = subject"
               "    WHERE jobs.kind = 'operation' AND party = own.party AND due_at <= now()"
               "      AND operations.kind IN ('publish', 'start') LIMIT 100) AS due) AS count"
               " FROM jobs AS own WHERE subject = $1",
               operation->id, operation->pipeline));
    *out = (Company){json_get_int(row, "count"), json_get_int(row, "ms")};
    return OK;
}

bool operation_has_ended(const Operation *operation)
{
    return operation->state >= OPERATION_SUCCEEDED;
}

Status operation_cancel(Ctx *cx, Db *tx, const char *id, Operation *out)
{
    bool removed;
    TRY(queue_cancel(cx, tx, JOB_OPERATION, id, &removed));
    TRY(operation_get(cx, tx, id, out));
    if (operation_has_ended(out) && out->state != OPERATION_CANCELLED)
        return FAIL(cx, ERR_CONFLICT, "The operation has already %s.",
                    operation_state_names[out->state]);
    if (!removed)
        return OK;
    error_set(cx, ERR_CANCELLED, "The operation was cancelled before it began.");
    TRY(operation_end(cx, tx, out, OPERATION_CANCELLED, NULL, error_problem(cx)));
    return operation_get(cx, tx, id, out);
}

Status operation_begin(Ctx *cx, Db *tx, const char *id, Operation *out)
{
    return fetch(cx, tx, out,
                 STATEMENT("UPDATE operations"
                           " SET state = 'running', started_at = coalesce(started_at, now())"
                           " WHERE id = $1 RETURNING " COLUMNS,
                           id));
}

Status operation_save(Ctx *cx, Db *tx, const Operation *operation, const json_t *error)
{
    return DB_RUN(cx, tx,
                  "UPDATE operations SET checkpoint = $2, steps = $3, error = $4 WHERE id = $1",
                  operation->id, db_json(cx, operation->checkpoint), db_json(cx, operation->steps),
                  db_json(cx, error));
}

Status operation_end(Ctx *cx, Db *tx, const Operation *operation, OperationState state,
                     const json_t *result, const json_t *error)
{
    TRY(DB_RUN(cx, tx,
               "UPDATE operations SET state = $2, steps = $3, result = $4, error = $5,"
               " checkpoint = '{}', finished_at = now() WHERE id = $1",
               operation->id, operation_state_names[state], db_json(cx, operation->steps),
               db_json(cx, result), db_json(cx, error)));
    TRY(DB_RUN(cx, tx, "UPDATE pipelines SET deletion = NULL WHERE id = $1 AND deletion = $2",
               db_int(cx, operation->pipeline_id), operation->id));
    TRY(totals_add_outcome(cx, tx, JOB_OPERATION, action_names[operation->action],
                           operation_state_names[state]));
    return presence_announce(cx, tx, TOPIC_OPERATION_ENDED);
}
