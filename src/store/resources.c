#include "firn/store/resources.h"

#include "query.h"

#define COLUMNS "name, version, document, secrets, created_at, updated_at"

static const char *label_of(Arena *arena, const ResourceKind *kind, const char *name)
{
    return arena_printf(arena, "%s/%s", kind->noun, name);
}

static Status from_row(Ctx *cx, const Vault *vault, const ResourceKind *kind, json_t *row,
                       Resource *out)
{
    out->version = json_get_int(row, "version");
    out->document.normal = json_object_get(row, "document");
    TRY(vault_open(cx, vault, label_of(cx->arena, kind, json_get_text(row, "name")),
                   json_get_text(row, "secrets"), &out->document.secrets));

    json_t *names = JSON(cx->arena, "[]"), *secret;
    const char *name;
    json_object_foreach (out->document.secrets, name, secret)
        json_array_append_new(names, json_string(name));
    out->shown = json_own(cx->arena, json_copy(out->document.normal));
    json_object_set(out->shown, "secrets", names);
    json_object_set(out->shown, "created_at", json_object_get(row, "created_at"));
    json_object_set(out->shown, "updated_at", json_object_get(row, "updated_at"));
    return OK;
}

Status resource_get(Ctx *cx, Db *db, const Vault *vault, const ResourceKind *kind, const char *name,
                    Resource *out)
{
    json_t *row;
    TRY(DB_ONE(cx, db, &row, "SELECT " COLUMNS " FROM resources WHERE kind = $1 AND name = $2",
               kind->noun, name));
    if (!row)
        return FAIL(cx, ERR_NOT_FOUND, "There is no %s named \"%s\".", kind->noun, name);
    return from_row(cx, vault, kind, row, out);
}

Status resource_list(Ctx *cx, Db *db, const Vault *vault, const ResourceKind *kind,
                     const Listing *listing, json_t **page)
{
    TRY(DB_PAGE(cx, db, listing, page,
                "SELECT name AS cursor, " COLUMNS " FROM resources"
                " WHERE kind = $3 AND name > coalesce($1, '')"
                "   AND ($4::text IS NULL OR document->>'type' = $4)"
                " ORDER BY name LIMIT $2",
                listing->cursor, db_limit(cx, listing), kind->noun, listing->type));
    json_t *items = json_object_get(*page, "items"), *row;
    size_t i;
    json_array_foreach (items, i, row) {
        Resource resource;
        TRY(from_row(cx, vault, kind, row, &resource));
        json_array_set(items, i, resource.shown);
    }
    return OK;
}

Status resource_put(Ctx *cx, Db *tx, const Vault *vault, const ResourceKind *kind,
                    const Document *document, Resource *out)
{
    const char *name = json_get_text(document->normal, "name"), *sealed;
    json_t *row;
    TRY(vault_seal(cx, tx, vault, label_of(cx->arena, kind, name), document->secrets, &sealed));
    TRY(DB_ONE(cx, tx, &row,
               "INSERT INTO resources (kind, name, document, secrets) VALUES ($1, $2, $3, $4)"
               " ON CONFLICT (kind, name) DO UPDATE SET version = excluded.version,"
               "   document = excluded.document, secrets = excluded.secrets, updated_at = now()"
               " RETURNING " COLUMNS,
               kind->noun, name, db_json(cx, document->normal), sealed));
    return from_row(cx, vault, kind, row, out);
}

Status resource_delete(Ctx *cx, Db *tx, const ResourceKind *kind, const char *name)
{
    return DB_RUN(cx, tx, "DELETE FROM resources WHERE kind = $1 AND name = $2", kind->noun, name);
}

Status resource_pin(Ctx *cx, Db *db, const ResourceKind *kind, const char *name, const char **type)
{
    json_t *row;
    TRY(DB_ONE(cx, db, &row,
               "SELECT document->>'type' AS type FROM resources WHERE kind = $1 AND name = $2"
               " FOR KEY SHARE",
               kind->noun, name));
    *type = json_get_text(row, "type");
    return OK;
}

Status resource_require_unused(Ctx *cx, Db *tx, const ResourceKind *kind, const char *name)
{
    /* Waits for those who have pinned it, so that the next statement sees what they stored. */
    TRY(DB_RUN(cx, tx, "SELECT FROM resources WHERE kind = $1 AND name = $2 FOR UPDATE", kind->noun,
               name));
    json_t *row;
    TRY(DB_ONE(
        cx, tx, &row,
        "SELECT count(*) AS count,"
        "  array_to_string((array_agg(who ORDER BY who))[:20], ', ') AS users FROM ("
        "  SELECT 'pipeline \"' || name || '\"' FROM pipelines WHERE CASE $1"
        "    WHEN 'connection' THEN $2 IN (connection,"
        "      definition->'source'->>'connection', definition->'target'->>'connection',"
        "      (SELECT live.definition->'source'->>'connection' FROM revisions AS live"
        "        WHERE pipeline_id = id AND live.revision = published_revision))"
        "    ELSE (definition->'notifications')::jsonb"
        "      @> jsonb_build_array(jsonb_build_object('channel', $2::text)) END"
        "  UNION ALL SELECT kind || ' \"' || name || '\"' FROM resources"
        "    WHERE $1 = 'connection' AND $2 IN (document->>'connection', document->>'storage'))"
        "  AS users (who)",
        kind->noun, name));
    int64_t count = json_get_int(row, "count");
    if (count == 0)
        return OK;
    return FAIL_HINT(cx, ERR_CONFLICT, "Change or delete those first.",
                     "The %s \"%s\" is in use by %s%s.", kind->noun, name,
                     json_get_text(row, "users"), count > 20 ? " and others" : "");
}

Status resource_resolve(Ctx *cx, const Vault *vault, const ResourceKind *kind,
                        const Document *document, void *out)
{
    json_t *whole = json_own(cx->arena, json_deep_copy(document->normal)), *plain, *secret;
    const char *path;
    TRY(vault_resolve(cx, vault, document->secrets, &plain));
    json_object_foreach (plain, path, secret)
        json_set_at(whole, path, secret);
    return resource_decode(cx, kind, whole, out, NULL);
}

static Status resource_open(Ctx *cx, Db *db, const Vault *vault, const ResourceKind *kind,
                            const char *name, void *out)
{
    Resource resource;
    TRY(resource_get(cx, db, vault, kind, name, &resource));
    if (resource_resolve(cx, vault, kind, &resource.document, out) != OK)
        return FAIL_HINT(cx, ERR_CONFLICT, "Put the secret back, or PUT a new one.",
                         "The %s \"%s\" cannot be used. %s", kind->noun, name, cx->error->message);
    return OK;
}

Status connection_open(Ctx *cx, Db *db, const Vault *vault, const char *name, Connection *out)
{
    return resource_open(cx, db, vault, &connection_kind, name, out);
}

Status channel_open(Ctx *cx, Db *db, const Vault *vault, const char *name, Channel *out)
{
    Connection lender = {0};
    TRY(resource_open(cx, db, vault, &channel_kind, name, out));
    if (out->connection)
        TRY(connection_open(cx, db, vault, out->connection, &lender));
    out->aws = lender.s3;
    return OK;
}
