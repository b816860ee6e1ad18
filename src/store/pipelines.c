#include "firn/store/pipelines.h"

#include "firn/base/text.h"
#include "firn/model/memo.h"
#include "firn/model/refusal.h"
#include "query.h"

#define COLUMNS                                                                         \
    "id, name, revision, definition, published_revision, state, resting_state, failed," \
    " deletion, connection, memo, status"

/* Runs a statement that gives COLUMNS. */
static Status fetch(Ctx *cx, Db *db, StoredPipeline *out, Statement statement)
{
    json_t *row;
    TRY(db_one(cx, db, statement, &row));
    if (!row) {
        *out = (StoredPipeline){.resting_state = STATE_DRAFT, .memo = JSON(cx->arena, "{}")};
        return OK;
    }
    *out = (StoredPipeline){
        .id = json_get_int(row, "id"),
        .name = json_get_text(row, "name"),
        .revision = json_get_int(row, "revision"),
        .definition = json_object_get(row, "definition"),
        .published_revision = json_get_int(row, "published_revision"),
        .state = db_choice(row, "state", state_names),
        .resting_state = db_choice(row, "resting_state", state_names),
        .failed = json_get_bool(row, "failed"),
        .deletion = json_get_text(row, "deletion"),
        .connection = json_get_text(row, "connection"),
        .memo = json_object_get(row, "memo"),
        .status = json_object_get(row, "status"),
    };
    return OK;
}

Status pipeline_find(Ctx *cx, Db *db, const char *name, StoredPipeline *out)
{
    return fetch(cx, db, out, STATEMENT("SELECT " COLUMNS " FROM pipelines WHERE name = $1", name));
}

Status pipeline_lock(Ctx *cx, Db *tx, const char *name, StoredPipeline *out)
{
    TRY(db_lock(cx, tx, "pipeline", name));
    return pipeline_find(cx, tx, name, out);
}

int64_t pipeline_deployed_revision(const StoredPipeline *stored)
{
    return stored->published_revision ? stored->published_revision : stored->revision;
}

const char *pipeline_connection(const StoredPipeline *stored)
{
    return json_string_value(json_at(stored->definition, "target/connection"));
}

Status pipeline_revise(Ctx *cx, Db *tx, StoredPipeline *stored, const Pipeline *pipeline,
                       const char *actor)
{
    return fetch(cx, tx, stored,
                 STATEMENT("WITH saved AS ("
                           "  INSERT INTO pipelines (name, definition, labels)"
                           "  VALUES ($1, $2, coalesce($3::jsonb, '{}'))"
                           "  ON CONFLICT (name) DO UPDATE SET revision = pipelines.revision + 1,"
                           "    definition = excluded.definition, labels = excluded.labels"
                           "  RETURNING *),"
                           " kept AS (INSERT INTO revisions"
                           "  SELECT id, revision, definition, $4 FROM saved)"
                           " SELECT " COLUMNS " FROM saved",
                           pipeline->name, db_json(cx, pipeline->document),
                           db_json(cx, pipeline->labels), actor));
}

Status pipeline_set_state(Ctx *cx, Db *tx, StoredPipeline *stored, State resting, bool failed)
{
    return fetch(cx, tx, stored,
                 STATEMENT("UPDATE pipelines SET resting_state = $2, failed = $3 WHERE id = $1"
                           " RETURNING " COLUMNS,
                           db_int(cx, stored->id), state_names[resting], db_bool(failed)));
}

Status pipeline_set_published(Ctx *cx, Db *tx, StoredPipeline *stored, int64_t revision,
                              const Deployed *deployed)
{
    return fetch(cx, tx, stored,
                 STATEMENT("UPDATE pipelines SET published_revision = $2, status = $3, scope = $4,"
                           " ledger = $5, since = $6 WHERE id = $1 RETURNING " COLUMNS,
                           db_int(cx, stored->id), db_int(cx, revision),
                           db_json(cx, deployed->status), deployed->scope, deployed->ledger,
                           db_int(cx, deployed->since)));
}

Status pipeline_save_memo(Ctx *cx, Db *tx, StoredPipeline *stored, const char *connection,
                          const json_t *memo)
{
    return fetch(cx, tx, stored,
                 STATEMENT("UPDATE pipelines SET connection = $2, memo = $3, later_status = $4"
                           " WHERE id = $1 RETURNING " COLUMNS,
                           db_int(cx, stored->id), json_object_size(memo) ? connection : NULL,
                           db_json(cx, memo), db_json(cx, json_object_get(memo, MEMO_STATUS))));
}

Status pipeline_delete(Ctx *cx, Db *tx, const StoredPipeline *stored)
{
    return DB_RUN(cx, tx, "DELETE FROM pipelines WHERE id = $1", db_int(cx, stored->id));
}

Status pipeline_check_connection(Ctx *cx, const StoredPipeline *stored, const Pipeline *pipeline)
{
    if (!stored->connection || text_equal(stored->connection, pipeline->target.connection))
        return OK;
    return REFUSE(cx, "/target/connection",
                  "Delete the pipeline and make it again, or make another beside it.",
                  "cannot change, since the pipeline has objects in \"%s\"", stored->connection);
}

Status revision_load(Ctx *cx, Db *db, const StoredPipeline *stored, int64_t revision, Pipeline *out)
{
    json_t *row;
    TRY(DB_ONE(cx, db, &row,
               "SELECT definition FROM revisions WHERE pipeline_id = $1 AND revision = $2",
               db_int(cx, stored->id), db_int(cx, revision)));
    return pipeline_decode(cx, json_object_get(row, "definition"), "", NULL, out);
}

Status revision_list(Ctx *cx, Db *db, const StoredPipeline *stored, const Listing *listing,
                     json_t **page)
{
    return DB_PAGE(cx, db, listing, page,
                   "SELECT revision::text AS cursor, revision, definition, actor, created_at"
                   " FROM revisions WHERE pipeline_id = $3"
                   "  AND ($1::bigint IS NULL OR revision < $1)"
                   " ORDER BY revision DESC LIMIT $2",
                   listing->cursor, db_limit(cx, listing), db_int(cx, stored->id));
}
