/* A folder in S3, Google Cloud Storage or on local disk. ERR_UNAVAILABLE is worth trying again. */
#pragma once

#include "firn/base/crypto.h"
#include "firn/model/connection.h"
#include "firn/model/source.h"

typedef struct StorageDriver StorageDriver;

typedef struct {
    const StorageDriver *driver;
    const Connection *connection;
    Folder folder;
} Storage;

/* One version of a file. */
typedef struct {
    const char *path; /* below the folder */
    int64_t size;
    int64_t modified;     /* to the second */
    const char *checksum; /* S3's ETag without its quotes, or GCS's MD5 in hex; may be NULL */
    const char *version;  /* by which the cloud tells it from the others at its path */
} File;

typedef LIST(File) FileList;

File file_copy(Arena *arena, const File *file);

/* A File's version as HTTP's ETag, which S3's is already. NULL stays NULL. */
const char *file_etag(Arena *arena, const char *version);

typedef struct {
    FileList files;   /* may be empty although more follow */
    const char *next; /* the next page's cursor; NULL after the last */
} FilePage;

/* A rule by which a bucket tells of every kind of new file. */
typedef struct {
    const char *destination;     /* a queue or a topic */
    const char *prefix, *suffix; /* of the keys that it is for; "" for any */
} BucketRule;

typedef struct {
    LIST(BucketRule) rules;
    bool has_relay; /* all events also go to a service that has rules of its own */
} BucketRules;

/* Shows that the endpoint answers and takes the credentials. Gives an object with `buckets`: a list
 * of names, or null if the credentials are good but may not list buckets. */
MUST Status storage_test(Ctx *cx, const Connection *connection, json_t **out);

/* Makes no call. ERR_CONFLICT if the connection is not one for the folder's cloud. A folder on
 * local disk needs none. */
MUST Status storage_open(Ctx *cx, const Connection *connection, Folder folder, Storage *out);

/* Lists the files at any depth, in order of path. `cursor` is NULL for the first page. */
MUST Status storage_list(Ctx *cx, const Storage *storage, const char *cursor, FilePage *out);

MUST Status storage_rules(Ctx *cx, const Storage *storage, BucketRules *out);

/* Gives fewer than `length` bytes only where the file ends. ERR_STALE if that version has gone. A
 * file with no version is read as it is now. */
MUST Status storage_read(Ctx *cx, const Storage *storage, const File *file, int64_t offset,
                         size_t length, Bytes *out);

/* Takes a file's bytes, piece by piece. */
typedef struct {
    Status (*write)(Ctx *cx, void *data, Bytes piece);
    void *data;
} ByteSink;

/* All of a file in a bucket, as it is now. ERR_NOT_FOUND if there is none. */
MUST Status storage_download(Ctx *cx, const Storage *storage, const char *path, ByteSink sink);

/* ERR_STALE, deleting nothing, if that version has gone. With no version, any will do. */
MUST Status storage_delete(Ctx *cx, const Storage *storage, const File *file);
