#include "catalog_driver.h"

Status catalog_open(Ctx *cx, const Connection *connection, Catalog **out)
{
    const IcebergConnection *settings = &connection->iceberg;
    Catalog *catalog = *out = NEW(cx->arena, Catalog);
    *catalog = (Catalog){
        .arena = cx->arena,
        .driver = settings->catalog == CATALOG_REST ? &rest_catalog : &local_catalog,
        .settings = settings,
        .host = connection->host,
        .vended = JSON(cx->arena, "{}"),
    };
    if (!settings->storage)
        return OK;
    return connection->host->connect(cx, connection->host, settings->storage, &catalog->storage);
}

TextList catalog_levels(Arena *arena, ObjectName name)
{
    TextList levels = {0};
    if (name.database)
        PUSH(arena, levels, name.database);
    if (name.schema)
        PUSH(arena, levels, name.schema);
    return levels;
}

Status catalog_load(Ctx *cx, Catalog *catalog, ObjectName name, Loaded *out)
{
    return catalog->driver->load(cx, catalog, name, out);
}

Status catalog_create(Ctx *cx, Catalog *catalog, ObjectName name, json_t *request, Loaded *out)
{
    /* Left alone, a catalog keeps the metadata file of every commit for ever. */
    const json_t *defaults = JSON(cx->arena, "{s:{s:s, s:s, s:s}}", "properties", "format-version",
                                  "2", METADATA_KEPT, "50", METADATA_DELETED, "true");
    return catalog->driver->create(cx, catalog, name,
                                   json_merge_patch(cx->arena, defaults, request), out);
}

Status catalog_commit(Ctx *cx, Catalog *catalog, ObjectName name, json_t *requirements,
                      json_t *updates, Loaded *out)
{
    json_t *change =
        JSON(cx->arena, "{s:O, s:O}", "requirements", requirements, "updates", updates);
    return catalog->driver->commit(cx, catalog, name, change, out);
}

Status catalog_test(Ctx *cx, Catalog *catalog, json_t **out)
{
    return catalog->driver->test(cx, catalog, out);
}

Status catalog_list(Ctx *cx, Catalog *catalog, ObjectName within, bool tables, TextList *out)
{
    *out = (TextList){0};
    return catalog->driver->list(cx, catalog, within, tables, out);
}
