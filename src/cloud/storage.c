#include <inttypes.h>

#include "driver.h"
#include "firn/base/text.h"

static const StorageDriver *const drivers[CONNECTION_TYPES] = {
    [CONNECTION_S3] = &s3_driver,
    [CONNECTION_GCS] = &gcs_driver,
};

const char *storage_key(Arena *arena, const Storage *storage, const char *path)
{
    return arena_printf(arena, "%s%s", storage->folder.prefix, path);
}

Status storage_fail_stale(Ctx *cx, const char *key)
{
    return FAIL(cx, ERR_STALE, "The file \"%s\" has been replaced or deleted.", key);
}

Status storage_fail_missing(Ctx *cx, const char *key)
{
    return FAIL(cx, ERR_NOT_FOUND, "There is no file \"%s\".", key);
}

Status storage_test(Ctx *cx, const Connection *connection, json_t **out)
{
    return drivers[connection->type]->test(cx, connection, out);
}

Status storage_open(Ctx *cx, const Connection *connection, Folder folder, Storage *out)
{
    *out = (Storage){&disk_driver, connection, folder};
    if (folder.cloud == CLOUD_LOCAL)
        return OK;
    out->driver = drivers[connection->type];
    if (!out->driver || out->driver->cloud != folder.cloud)
        return FAIL(cx, ERR_CONFLICT, "The connection \"%s\" is not of a type that can reach %s.",
                    connection->name, folder.url);
    return OK;
}

const char *storage_limit_text(Arena *arena, PageRequest page)
{
    return page.limit ? arena_printf(arena, "%" PRId64, page.limit) : NULL;
}

Status storage_list_page(Ctx *cx, const Storage *storage, PageRequest page, FilePage *out)
{
    const char *prefix = storage->folder.prefix;
    *out = (FilePage){0};
    TRY(storage->driver->list(cx, storage, page, out));
    if (page.cursor && text_equal(out->next, page.cursor))
        return FAIL(cx, ERR_UPSTREAM, "The listing of %s does not advance.", storage->folder.url);
    EACH (file, out->files) {
        if (!text_starts(file->path, prefix))
            return FAIL(cx, ERR_UPSTREAM, "The listing of %s has a file of another folder.",
                        storage->folder.url);
        file->path += strlen(prefix);
    }
    return OK;
}

Status storage_list(Ctx *cx, const Storage *storage, const char *cursor, FilePage *out)
{
    return storage_list_page(cx, storage, (PageRequest){cursor}, out);
}

Status storage_rules(Ctx *cx, const Storage *storage, BucketRules *out)
{
    *out = (BucketRules){0};
    return storage->driver->rules(cx, storage, out);
}

const char *storage_range(Arena *arena, int64_t offset, size_t length)
{
    return arena_printf(arena, "bytes=%" PRId64 "-%" PRId64, offset, offset + (int64_t)length - 1);
}

Status storage_read(Ctx *cx, const Storage *storage, const File *file, int64_t offset,
                    size_t length, Bytes *out)
{
    size_t left = offset < file->size ? (size_t)(file->size - offset) : 0;
    length = length < left ? length : left;
    *out = bytes_of("");
    if (length == 0)
        return OK;

    const char *key = storage_key(cx->arena, storage, file->path);
    TRY(storage->driver->read(cx, storage, key, file->version, offset, length, out));
    if (out->length != length)
        return FAIL(cx, ERR_UPSTREAM, "%zu bytes of \"%s\" were asked for, and %zu came.", length,
                    key, out->length);
    return OK;
}

Status storage_download(Ctx *cx, const Storage *storage, const char *path, ByteSink sink)
{
    return storage->driver->download(cx, storage, storage_key(cx->arena, storage, path), sink);
}

Status storage_delete(Ctx *cx, const Storage *storage, const File *file)
{
    return storage->driver->remove(cx, storage, storage_key(cx->arena, storage, file->path),
                                   file->version);
}

File file_copy(Arena *arena, const File *file)
{
    return (File){arena_strdup(arena, file->path), file->size, file->modified,
                  arena_strdup(arena, file->checksum), arena_strdup(arena, file->version)};
}

const char *file_etag(Arena *arena, const char *version)
{
    return version && *version != '"' ? arena_printf(arena, "\"%s\"", version) : version;
}
