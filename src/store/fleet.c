#include "firn/store/fleet.h"

#include "query.h"

Status fleet_list(Ctx *cx, Db *db, const Listing *listing, json_t **page)
{
    json_t *names = listing->names.count ? texts_json(cx->arena, listing->names) : NULL;
    return DB_PAGE(
        cx, db, listing, page,
        "SELECT name AS cursor, name, definition->>'description' AS description, labels,"
        "  definition->'source'->>'url' AS source, definition->'target'->>'table' AS target,"
        "  state, health, revision, published_revision, lag_of(id) AS lag_seconds,"
        "  (SELECT message FROM conditions"
        "   WHERE pipeline_id = id AND status = 'False' AND good_until > now()"
        "   ORDER BY array_position('{Objects,Pipe,Stream,Task,Files,Schema,Fresh}', type)"
        "   LIMIT 1) AS problem,"
        "  (SELECT kind FROM operations WHERE pipeline_id = pipelines.id AND finished_at IS NULL"
        "   ORDER BY seq LIMIT 1) AS operation,"
        "  (SELECT coalesce(json_agg(json_build_object("
        "     'state', document->'state', 'started_at', document->'started_at',"
        "     'read', document->'rows'->'read', 'rejected', document->'rows'->'rejected')"
        "     ORDER BY started_ms DESC, seq DESC), '[]')"
        "   FROM (SELECT * FROM runs WHERE pipeline_id = pipelines.id"
        "     ORDER BY started_ms DESC, seq DESC LIMIT 12) AS recent) AS runs"
        " FROM pipelines_now AS pipelines WHERE name > coalesce($1, '')"
        "  AND ($3::json IS NULL OR name IN (SELECT json_array_elements_text($3)))"
        " ORDER BY name LIMIT $2",
        listing->cursor, db_limit(cx, listing), db_json(cx, names));
}
