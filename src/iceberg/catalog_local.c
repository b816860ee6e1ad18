/* The catalog that is firn itself: metadata files in the warehouse, and a pointer in Postgres. */
#include <inttypes.h>

#include "catalog_driver.h"
#include "firn/base/log.h"
#include "firn/base/text.h"
#include "mark.h"
#include "revise.h"

enum { MAX_FOLDER_NAME = 100 };

static Io *open_io(Arena *arena, const Catalog *catalog)
{
    return io_open(arena, catalog->storage, (Lender){0});
}

/* A name that would not do in a path is respelt, and a digest keeps it apart from its likes. */
static const char *folder_name(Arena *arena, const char *name)
{
    static const char plain[] = ALPHANUMERIC "_-";
    if (text_only(name, plain) && strlen(name) <= MAX_FOLDER_NAME)
        return name;
    char *respelt = arena_printf(arena, "%.*s", MAX_FOLDER_NAME, name);
    for (char *odd = respelt; *(odd += strspn(odd, plain));)
        *odd = '_';
    return arena_printf(arena, "%s-%.12s", respelt,
                        hex_encode(arena, crypto_sha256(arena, bytes_of(name))));
}

/* A namespace is one folder whatever its depth, so that no table lies inside another. */
static const char *location_of(Arena *arena, const Catalog *catalog, ObjectName name)
{
    TextList levels = catalog_levels(arena, name);
    EACH (level, levels)
        *level = folder_name(arena, *level);
    return arena_printf(arena, "%s%s/%s", catalog->settings->warehouse,
                        text_join(arena, levels, "."), folder_name(arena, name.name));
}

static Status local_load(Ctx *cx, Catalog *catalog, ObjectName name, Loaded *out)
{
    const Host *host = catalog->host;
    const char *table = name_text(cx->arena, name), *url;
    TRY(host->pointer(cx, host, catalog->settings->warehouse, table, &url));
    if (!url)
        return FAIL(cx, ERR_NOT_FOUND, "The catalog has no table %s.", table);

    Io *io = open_io(cx->arena, catalog);
    Bytes file = {0};
    Status status = io_read(cx, io, url, &file);
    if (status != ERR_NOT_FOUND)
        TRY(status);
    json_t *metadata = status == OK ? json_try(cx->arena, (const char *)file.data) : NULL;
    if (!json_get_text(metadata, "table-uuid") || !json_get_text(metadata, "location"))
        return FAIL_HINT(cx, ERR_UPSTREAM, "Restore the file.",
                         "The metadata of the table %s, at %s, is %s.", table, url,
                         status == OK ? "damaged" : "missing");
    *out = (Loaded){metadata, url, io};
    return OK;
}

static void discard(Ctx *outer, Io *io, const char *url)
{
    CTX_ROOT(cx, outer->request_id);
    if (io_delete(cx, io, url) != OK)
        log_failure(cx, "a metadata file that is not needed could not be deleted");
}

/* The number with which the name of the next metadata file starts. */
static int64_t next_version(Arena *arena, const char *url)
{
    const char *slash = url ? strrchr(url, '/') : NULL;
    int64_t version;
    bool numbered =
        slash && text_to_int(arena_strndup(arena, slash + 1, strspn(slash + 1, DIGITS)), &version);
    return numbered && version < INT64_MAX ? version + 1 : 0;
}

/* Makes `table->metadata` the successor of the file that `table` names, if it names one. */
static Status publish(Ctx *cx, const Catalog *catalog, ObjectName name, Loaded *table)
{
    Arena *arena = cx->arena;
    const Host *host = catalog->host;
    const char *url = arena_printf(arena, "%s/metadata/%05" PRId64 "-%s.metadata.json",
                                   json_get_text(table->metadata, "location"),
                                   next_version(arena, table->metadata_url),
                                   mark_uuid(arena, json_get_text(table->metadata, "table-uuid")));
    TRY(io_write(cx, table->io, url, bytes_of(json_write(arena, table->metadata, 0))));
    Status status = host->move_pointer(cx, host, catalog->settings->warehouse,
                                       name_text(arena, name), table->metadata_url, url);
    if (status == ERR_STALE)
        discard(cx, table->io, url);
    table->metadata_url = url;
    return status;
}

static Status local_create(Ctx *cx, Catalog *catalog, ObjectName name, json_t *request, Loaded *out)
{
    *out = (Loaded){.io = open_io(cx->arena, catalog)};
    TRY(revise_create(cx, request, location_of(cx->arena, catalog, name), &out->metadata));
    Status status = publish(cx, catalog, name, out);
    if (status == ERR_STALE)
        return FAIL(cx, ERR_CONFLICT, "The table %s exists.", name_text(cx->arena, name));
    return status;
}

static Status local_commit(Ctx *cx, Catalog *catalog, ObjectName name, json_t *change, Loaded *out)
{
    Loaded table;
    TextList forgotten;
    TRY(local_load(cx, catalog, name, &table));
    TRY(revise_commit(cx, table.metadata, table.metadata_url, change, &forgotten));
    TRY(publish(cx, catalog, name, &table));
    *out = table;

    const json_t *properties = json_object_get(table.metadata, "properties");
    if (!text_equal(json_get_text(properties, METADATA_DELETED), "true"))
        return OK;
    const char *folder = arena_printf(cx->arena, "%s/", json_get_text(table.metadata, "location"));
    EACH (url, forgotten)
        if (text_starts(*url, folder) && text_ends(*url, ".metadata.json"))
            discard(cx, table.io, *url);
    return OK;
}

static Status local_test(Ctx *cx, Catalog *catalog, json_t **out)
{
    const char *warehouse = catalog->settings->warehouse;
    *out = JSON(cx->arena, "{s:s, s:s}", "catalog", "local", "warehouse", warehouse);
    return io_list(cx, open_io(cx->arena, catalog), warehouse, NULL, &(FilePage){0});
}

static Status local_list(Ctx *cx, Catalog *catalog, ObjectName within, bool tables, TextList *out)
{
    Arena *arena = cx->arena;
    const Host *host = catalog->host;
    TextList all = {0}, wanted = catalog_levels(arena, within);
    TRY(host->tables(cx, host, catalog->settings->warehouse, &all));
    EACH (text, all) {
        ObjectName name;
        if (!name_parse(arena, *text, &name))
            continue;
        TextList parts = catalog_levels(arena, name);
        bool fits = tables ? parts.count == wanted.count : parts.count > wanted.count;
        PUSH(arena, parts, name.name);
        for (size_t i = 0; fits && i < wanted.count; i++)
            fits = text_equal(parts.items[i], wanted.items[i]);
        if (fits && !text_among(*out, parts.items[wanted.count]))
            PUSH(arena, *out, parts.items[wanted.count]);
    }
    return OK;
}

const CatalogDriver local_catalog = {local_load, local_create, local_commit, local_test,
                                     local_list};
