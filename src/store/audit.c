#include "firn/store/audit.h"

#include "query.h"

Status audit_record(Ctx *cx, Db *db, const char *actor, const char *subject, const json_t *details)
{
    return DB_RUN(cx, db, "INSERT INTO audit (actor, subject, document) VALUES ($1, $2, $3)", actor,
                  subject, db_json(cx, details));
}

Status audit_list(Ctx *cx, Db *db, const Listing *listing, json_t **page)
{
    TRY(DB_PAGE(cx, db, listing, page,
                "SELECT seq::text AS cursor, created_at AS time, actor, subject, document"
                " FROM audit WHERE ($1::bigint IS NULL OR seq < $1)"
                "  AND ($3::text IS NULL OR actor = $3) AND ($4::text IS NULL OR subject = $4)"
                " ORDER BY seq DESC LIMIT $2",
                listing->cursor, db_limit(cx, listing), listing->actor, listing->subject));
    json_t *entry;
    size_t i;
    json_array_foreach (json_object_get(*page, "items"), i, entry) {
        json_object_update(entry, json_object_get(entry, "document"));
        json_object_del(entry, "document");
    }
    return OK;
}
