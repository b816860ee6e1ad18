/* What the service does for a target, with the local catalog's table of pointers. */
#include "firn/store/service.h"
#include "query.h"

static Status connect_other(Ctx *cx, const Host *host, const char *name, const Connection **out)
{
    return service_open(cx, host->data, name, out);
}

static Status pointer(Ctx *cx, const Host *host, const char *warehouse, const char *table,
                      const char **out)
{
    const Service *service = host->data;
    json_t *row;
    TRY(DB_ONE(cx, service->db, &row,
               "SELECT metadata_url FROM table_pointers WHERE warehouse = $1 AND name = $2",
               warehouse, table));
    *out = json_get_text(row, "metadata_url");
    return OK;
}

static Status move_pointer(Ctx *cx, const Host *host, const char *warehouse, const char *table,
                           const char *from, const char *to)
{
    const Service *service = host->data;
    json_t *row;
    if (from)
        TRY(DB_ONE(cx, service->db, &row,
                   "UPDATE table_pointers SET metadata_url = $4"
                   " WHERE warehouse = $1 AND name = $2 AND metadata_url = $3 RETURNING name",
                   warehouse, table, from, to));
    else
        TRY(DB_ONE(cx, service->db, &row,
                   "INSERT INTO table_pointers VALUES ($1, $2, $3)"
                   " ON CONFLICT DO NOTHING RETURNING name",
                   warehouse, table, to));
    return row ? OK : FAIL(cx, ERR_STALE, "Another writer has changed the table %s.", table);
}

static Status tables(Ctx *cx, const Host *host, const char *warehouse, TextList *out)
{
    const Service *service = host->data;
    json_t *row;
    TRY(DB_ONE(cx, service->db, &row,
               "SELECT json_agg(name ORDER BY name) AS names FROM table_pointers"
               " WHERE warehouse = $1",
               warehouse));
    *out = json_texts(cx->arena, json_object_get(row, "names"));
    return OK;
}

static Status take_place(Ctx *cx, const Host *host, const char *name, int64_t limit)
{
    const Service *service = host->data;
    return place_take(cx, service->places, name, limit);
}

Host service_host(const Service *service, int64_t memory_mb)
{
    return (Host){.connect = connect_other,
                  .take_place = take_place,
                  .pointer = pointer,
                  .move_pointer = move_pointer,
                  .tables = tables,
                  .memory_mb = memory_mb,
                  .data = service};
}
