#include "firn/cloud/browse.h"

#include <string.h>

#include "driver.h"
#include "firn/base/text.h"
#include "firn/cloud/disk.h"

static const char *const schemes[CONNECTION_TYPES] = {
    [CONNECTION_S3] = "s3://",
    [CONNECTION_GCS] = "gcs://",
    [CONNECTION_ICEBERG] = "file://",
};

/* A folder's path ends in "/", and it has nothing else. */
static json_t *show_entry(Arena *arena, const char *parent, const File *entry)
{
    bool is_folder = text_ends(entry->path, "/");
    return JSON(arena, "{s:s#, s:s+, s:s, s:o?, s:s?, s:s?}", "name", entry->path,
                (int)strlen(entry->path) - is_folder, "url", parent, entry->path, "type",
                is_folder ? "folder" : "file", "size", is_folder ? NULL : json_integer(entry->size),
                "modified", is_folder ? NULL : clock_rfc3339(arena, entry->modified), "etag",
                file_etag(arena, entry->version));
}

static int by_path(const void *a, const void *b)
{
    return strcmp(((const File *)a)->path, ((const File *)b)->path);
}

static void sort(FileList entries)
{
    if (entries.count)
        qsort(entries.items, entries.count, sizeof(File), by_path);
}

/* Each ends in "/". */
static Status find_tops(Ctx *cx, const Connection *connection, TextList *out)
{
    if (connection->type == CONNECTION_ICEBERG) {
        *out = disk_roots();
        return OK;
    }
    json_t *seen, *name;
    TRY(storage_test(cx, connection, &seen));
    const json_t *names = json_object_get(seen, "buckets");
    if (!json_is_array(names))
        return FAIL_HINT(cx, ERR_UPSTREAM, "Give the `url` of a bucket or a folder.",
                         "The connection \"%s\" may not list buckets.", connection->name);
    size_t i;
    json_array_foreach (names, i, name)
        PUSH(cx->arena, *out, arena_printf(cx->arena, "%s/", json_string_value(name)));
    return OK;
}

static Status list_tops(Ctx *cx, const Connection *connection, const Browse *browse, FilePage *out)
{
    TextList tops = {0};
    TRY(find_tops(cx, connection, &tops));
    EACH (top, tops)
        if (!browse->cursor || strcmp(*top, browse->cursor) > 0)
            PUSH(cx->arena, out->files, (File){*top});
    sort(out->files);
    if (out->files.count > (size_t)browse->limit) {
        out->files.count = (size_t)browse->limit;
        out->next = out->files.items[out->files.count - 1].path;
    }
    return OK;
}

static Status list_folder(Ctx *cx, const Connection *connection, const Browse *browse,
                          FilePage *out)
{
    Storage storage;
    TRY(storage_open(cx, connection, browse->folder, &storage));
    TRY(storage_list_page(cx, &storage, (PageRequest){browse->cursor, "/", browse->limit}, out));
    sort(out->files);
    return OK;
}

Status storage_browse(Ctx *cx, const Connection *connection, const Browse *browse, json_t **page)
{
    const char *url = browse->folder.url;
    FilePage listed = {0};
    TRY((url ? list_folder : list_tops)(cx, connection, browse, &listed));

    json_t *items = JSON(cx->arena, "[]");
    EACH (entry, listed.files)
        if (*entry->path) /* else it is the marker of the folder itself */
            json_array_append(items,
                              show_entry(cx->arena, url ? url : schemes[connection->type], entry));
    *page = JSON(cx->arena, "{s:O, s:s?}", "items", items, "next", listed.next);
    return OK;
}
