/* What each cloud does its own way. storage.h and upload.h have the contracts. */
#pragma once

#include "firn/base/clock.h"
#include "firn/cloud/storage.h"

#define TRANSFER_TIMEOUT MINUTES(5)
#define ABORT_TIMEOUT SECONDS(10)

/* A file on its way up. Its strings live in `arena`, which outlasts the context of any one call. */
typedef struct {
    Arena *arena;
    const Storage *storage;
    const char *key;
    const char *replaces; /* ERR_STALE unless the key has this version at the end; NULL for any */
    int64_t sent;         /* bytes before the part at hand */
    const char *session;  /* the cloud's name for an upload in parts */
    TextList receipts;    /* one for each part, where the cloud wants them back */
    const char *checksum, *version; /* of the file, once it is stored */
    void *handle;                   /* the driver's own */
} Transfer;

typedef struct {
    const char *cursor;
    /* If set, all that lies past one is a single entry, which has only a path that ends in it. */
    const char *delimiter;
    int64_t limit; /* 0 leaves it to the cloud */
} PageRequest;

/* A `key` is a path inside the bucket. Each call is one attempt, and may be made again. */
struct StorageDriver {
    Cloud cloud;
    /* These two are for buckets alone. */
    Status (*test)(Ctx *cx, const Connection *connection, json_t **out);
    Status (*rules)(Ctx *cx, const Storage *storage, BucketRules *out);

    /* Each File.path is a key. */
    Status (*list)(Ctx *cx, const Storage *storage, PageRequest page, FilePage *out);
    Status (*read)(Ctx *cx, const Storage *storage, const char *key, const char *version,
                   int64_t offset, size_t length, Bytes *out);
    /* NULL for local disk, which has disk.h. */
    Status (*download)(Ctx *cx, const Storage *storage, const char *key, ByteSink sink);
    Status (*remove)(Ctx *cx, const Storage *storage, const char *key, const char *version);

    /* A file goes up by put(), or by begin() and then send() for each part, none of them empty. */
    Status (*put)(Ctx *cx, Transfer *transfer, Bytes whole);
    Status (*begin)(Ctx *cx, Transfer *transfer);
    Status (*send)(Ctx *cx, Transfer *transfer, Bytes part, bool last);
    /* NULL where the last part completes the file. */
    Status (*complete)(Ctx *cx, Transfer *transfer);
    Status (*abort)(Ctx *cx, const Transfer *transfer);
};

extern const StorageDriver s3_driver, gcs_driver, disk_driver;

const char *storage_key(Arena *arena, const Storage *storage, const char *path);

/* As storage_list(), but folders come in no order. */
MUST Status storage_list_page(Ctx *cx, const Storage *storage, PageRequest page, FilePage *out);

/* The value of a Range header. */
const char *storage_range(Arena *arena, int64_t offset, size_t length);

/* The limit as a query's value; NULL for none. */
const char *storage_limit_text(Arena *arena, PageRequest page);

MUST Status storage_fail_stale(Ctx *cx, const char *key);
MUST Status storage_fail_missing(Ctx *cx, const char *key);
