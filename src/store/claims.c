#include "firn/store/claims.h"

#include "query.h"

#define WANTED "json_to_recordset($1) AS wanted (kind text, name text, field text, shared boolean)"

/* The connections that reach the same account as the one named $2, collated as the index is. */
#define SAME_ACCOUNT                                                                         \
    "SELECT theirs.name COLLATE \"default\" FROM resources AS ours JOIN resources AS theirs" \
    "  ON lower(theirs.document->>'account') = lower(ours.document->>'account')"             \
    " WHERE ours.kind = 'connection' AND ours.name = $2"

/* The claims to what is wanted of pipelines other than the one named $3. OFFSET keeps it to a look
 * in the index for each object: a join would read the whole fleet's. */
#define OTHERS                                                                             \
    WANTED ", LATERAL ("                                                                   \
           "  SELECT shared, (SELECT name FROM pipelines WHERE id = pipeline_id) AS owner" \
           "  FROM claims WHERE (kind, name) = (wanted.kind, wanted.name)"                 \
           "   AND connection = ANY (ARRAY(" SAME_ACCOUNT ")) OFFSET 0"                    \
           ") AS claims WHERE owner <> $3"

static const char *wanted_by(Ctx *cx, const Pipeline *pipeline)
{
    json_t *wanted = JSON(cx->arena, "[]");
    ClaimList claims = pipeline_claims(cx->arena, pipeline);
    EACH (claim, claims)
        json_array_append(wanted,
                          JSON(cx->arena, "{s:s, s:s, s:s, s:b}", "kind", claim->kind, "name",
                               claim->name, "field", claim->field, "shared", claim->shared));
    return db_json(cx, wanted);
}

Status claims_check(Ctx *cx, Db *db, const Pipeline *pipeline)
{
    json_t *rows, *row;
    TRY(DB_ALL(cx, db, &rows,
               "SELECT DISTINCT ON (field) field, format("
               "  'the %s %s belongs to the pipeline \"%s\"', kind, name, owner) AS why"
               " FROM " OTHERS " AND NOT (wanted.shared AND claims.shared) ORDER BY field DESC",
               wanted_by(cx, pipeline), pipeline->target.connection, pipeline->name));
    size_t i;
    json_array_foreach (rows, i, row) {
        const char *pointer = json_get_text(row, "field");
        if (i == 0)
            error_set(cx, ERR_INVALID, "%s: %s.", pointer, json_get_text(row, "why"));
        error_field(cx, pointer, json_get_text(row, "why"),
                    "Choose another name. Pipelines can share only a target, and only if all of "
                    "them append.");
    }
    return json_array_size(rows) ? ERR_INVALID : OK;
}

Status claims_are_shared(Ctx *cx, Db *db, const Pipeline *pipeline, bool *out)
{
    json_t *row;
    TRY(DB_ONE(cx, db, &row, "SELECT FROM " OTHERS " LIMIT 1", wanted_by(cx, pipeline),
               pipeline->target.connection, pipeline->name));
    *out = row != NULL;
    return OK;
}

Status claims_take(Ctx *cx, Db *tx, const StoredPipeline *stored, int64_t revision,
                   const Pipeline *pipeline)
{
    TRY(db_lock(cx, tx, "claims", ""));
    TRY(claims_check(cx, tx, pipeline));
    return DB_RUN(cx, tx,
                  "INSERT INTO claims SELECT $2, $3, $4, kind, name, shared FROM " WANTED
                  " ON CONFLICT DO NOTHING",
                  wanted_by(cx, pipeline), db_int(cx, stored->id), db_int(cx, revision),
                  pipeline->target.connection);
}

Status claims_trim(Ctx *cx, Db *tx, const StoredPipeline *stored)
{
    return DB_RUN(cx, tx, "DELETE FROM claims WHERE pipeline_id = $1 AND revision <> $2",
                  db_int(cx, stored->id), db_int(cx, stored->published_revision));
}
