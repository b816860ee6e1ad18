#include "firn/store/watches.h"

#include "firn/base/crypto.h"
#include "firn/base/text.h"
#include "firn/store/queue.h"
#include "query.h"

Status watch_ensure(Ctx *cx, Db *tx, const char *connection, const char *scope)
{
    /* The update changes nothing, but locks the row against a watch that is about to end. */
    const char *id = crypto_uuid(cx->arena);
    json_t *row;
    TRY(DB_ONE(cx, tx, &row,
               "INSERT INTO watches (id, connection, scope) VALUES ($1, $2, $3)"
               " ON CONFLICT (connection, scope) DO UPDATE SET scope = $3 RETURNING id, surveyor",
               id, connection, scope));
    if (!text_equal(json_get_text(row, "id"), id))
        return OK;
    const char *surveyor = json_get_text(row, "surveyor");
    TRY(queue_add(cx, tx, JOB_WATCH, id, id, connection));
    return queue_add(cx, tx, JOB_SURVEY, surveyor, surveyor, connection);
}

Status watch_load(Ctx *cx, Db *db, const char *id, Watch *out)
{
    json_t *watch, *members, *row;
    TRY(DB_ONE(cx, db, &watch,
               "SELECT connection, scope, cursor, EXISTS ("
               "  SELECT FROM operations JOIN pipelines ON pipelines.id = pipeline_id"
               "  WHERE finished_at IS NULL AND kind IN ('publish', 'start')"
               "    AND pipelines.connection = watches.connection) AS growing"
               " FROM watches WHERE id = $1 FOR UPDATE",
               id));
    *out = (Watch){id, json_get_text(watch, "connection"), json_get_text(watch, "scope"),
                   json_object_get(watch, "cursor"), .growing = json_get_bool(watch, "growing")};
    TRY(DB_ALL(cx, db, &members,
               "SELECT name, id, ledger, since,"
               "  published.definition->'task'->>'warehouse' IS NOT NULL AS has_warehouse"
               " FROM pipelines JOIN revisions AS published"
               "  ON pipeline_id = id AND published.revision = published_revision"
               " WHERE connection = $1 AND scope = $2 ORDER BY name",
               out->connection, out->scope));
    size_t i;
    json_array_foreach (members, i, row)
        PUSH(cx->arena, out->members,
             (Watched){json_get_text(row, "name"), json_get_int(row, "id"),
                       json_get_text(row, "ledger"), json_get_int(row, "since"),
                       json_get_bool(row, "has_warehouse")});
    return OK;
}

Status watch_save(Ctx *cx, Db *tx, const char *id, const json_t *cursor)
{
    return DB_RUN(cx, tx, "UPDATE watches SET cursor = $2 WHERE id = $1", id, db_json(cx, cursor));
}

Status watch_start_survey(Ctx *cx, Db *tx, const char *id)
{
    TRY(DB_RUN(cx, tx,
               "UPDATE jobs SET due_at = now() WHERE owner IS NULL AND failures = 0"
               " AND subject = (SELECT surveyor FROM watches WHERE id = $1)",
               id));
    return presence_announce(cx, tx, job_kinds[JOB_SURVEY].due);
}

Status watch_delete(Ctx *cx, Db *tx, const char *id)
{
    return DB_RUN(cx, tx, "DELETE FROM watches WHERE id = $1", id);
}
