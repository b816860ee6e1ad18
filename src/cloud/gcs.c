/* The storage driver for Google Cloud Storage, through its JSON API. */
#include <inttypes.h>

#include "ambient.h"
#include "driver.h"
#include "firn/base/json.h"
#include "firn/base/text.h"
#include "firn/cloud/google.h"

#define PEER "GCS"
#define LISTED "kind,nextPageToken,prefixes,items(name,size,updated,md5Hash,generation)"

enum { MAX_REPLY = 8 << 20, RESUME_INCOMPLETE = 308, UPLOAD_CANCELLED = 499 };

/* The request's `url` starts after the endpoint. A reply other than 2xx is an error, and is still
 * given. */
static Status call(Ctx *cx, const Connection *connection, HttpRequest request, HttpReply *reply)
{
    const GcsConnection *gcs = &connection->gcs;
    Destination to = destination_choose(gcs->credentials, gcs->endpoint,
                                        ambient_url(cx->arena, "STORAGE_EMULATOR_HOST"),
                                        "https://storage.googleapis.com");
    request.url = arena_printf(cx->arena, "%s%s", to.url, request.url);
    request.reach = to.reach;
    request.peer = PEER;
    request.max_reply += MAX_REPLY;
    *reply = (HttpReply){0};
    TRY(google_send(cx, gcs, &request, reply));
    return reply->status / 100 == 2 ? OK : google_fail_refused(cx, PEER, reply);
}

static Status fail_impostor(Ctx *cx)
{
    return FAIL_HINT(cx, ERR_UPSTREAM, "Check the connection's endpoint.",
                     "The endpoint answered, but not as " PEER " does.");
}

static Status read_result(Ctx *cx, const HttpReply *reply, const char *kind, const json_t **out)
{
    *out = json_try(cx->arena, reply->body);
    return text_equal(json_get_text(*out, "kind"), kind) ? OK : fail_impostor(cx);
}

static Status gcs_test(Ctx *cx, const Connection *connection, json_t **out)
{
    Arena *arena = cx->arena;
    const char *project = google_project(arena, &connection->gcs);
    const char *url =
        arena_printf(arena, "/storage/v1/b?%s", url_query(arena, PAIRS({"project", project})));
    HttpReply reply;
    Status status = call(cx, connection, (HttpRequest){"GET", url}, &reply);
    *out = JSON(arena, "{s:s?, s:n}", "project", text_valid(arena, project), "buckets");

    /* A bad token gets 401, before the project or the policy is looked at. */
    if ((reply.status == 403 || (reply.status == 400 && !project)) && cx->error->code)
        return OK;
    TRY(status);
    const json_t *result;
    TRY(read_result(cx, &reply, "storage#buckets", &result));

    json_t *names = JSON(arena, "[]"), *bucket;
    size_t i;
    json_array_foreach (json_object_get(result, "items"), i, bucket)
        json_array_append_new(names, json_string(json_get_text(bucket, "name")));
    json_object_set(*out, "buckets", names);
    return OK;
}

/* An object that was composed of others has none. */
static const char *md5_of(Arena *arena, const json_t *object)
{
    const char *encoded = json_get_text(object, "md5Hash");
    Bytes md5;
    return encoded && base64_decode(arena, encoded, &md5) ? hex_encode(arena, md5) : NULL;
}

static Status gcs_list(Ctx *cx, const Storage *storage, PageRequest page, FilePage *out)
{
    Arena *arena = cx->arena;
    HeaderList query = PAIRS({"prefix", storage->folder.prefix}, {"pageToken", page.cursor},
                             {"delimiter", page.delimiter},
                             {"maxResults", storage_limit_text(arena, page)}, {"fields", LISTED});
    const char *url = arena_printf(arena, "/storage/v1/b/%s/o?%s", storage->folder.bucket,
                                   url_query(arena, query));
    HttpReply reply;
    const json_t *result, *item;
    TRY(call(cx, storage->connection, (HttpRequest){"GET", url}, &reply));
    TRY(read_result(cx, &reply, "storage#objects", &result));

    size_t i;
    json_array_foreach (json_object_get(result, "items"), i, item) {
        File file = {json_get_text(item, "name"), .checksum = md5_of(arena, item),
                     .version = json_get_text(item, "generation")};
        if (!file.path || !file.version || !text_to_int(json_get_text(item, "size"), &file.size) ||
            !clock_parse_rfc3339(json_get_text(item, "updated"), &file.modified))
            return fail_impostor(cx);
        PUSH(arena, out->files, file);
    }
    json_array_foreach (json_object_get(result, "prefixes"), i, item)
        if (json_is_string(item))
            PUSH(arena, out->files, (File){json_string_value(item)});
    out->next = json_get_text(result, "nextPageToken");
    return OK;
}

/* A notification that names no events is for all of them. */
static bool hears_all(const json_t *notification)
{
    const json_t *events = json_object_get(notification, "event_types"), *event;
    bool hears = json_array_size(events) == 0;
    size_t i;
    json_array_foreach (events, i, event)
        hears = hears || text_equal(json_string_value(event), "OBJECT_FINALIZE");
    return hears && text_equal(json_get_text(notification, "payload_format"), "JSON_API_V1");
}

static Status gcs_rules(Ctx *cx, const Storage *storage, BucketRules *out)
{
    const char *url =
        arena_printf(cx->arena, "/storage/v1/b/%s/notificationConfigs", storage->folder.bucket);
    HttpReply reply;
    const json_t *result, *item;
    TRY(call(cx, storage->connection, (HttpRequest){"GET", url}, &reply));
    TRY(read_result(cx, &reply, "storage#notifications", &result));
    size_t i;
    json_array_foreach (json_object_get(result, "items"), i, item) {
        const char *topic = json_get_text(item, "topic");
        const char *prefix = json_get_text(item, "object_name_prefix");
        if (topic && hears_all(item))
            PUSH(cx->arena, out->rules, (BucketRule){topic, prefix ? prefix : "", ""});
    }
    return OK;
}

static Status call_on_version(Ctx *cx, const Storage *storage, const char *key, HeaderList query,
                              HttpRequest request, HttpReply *reply)
{
    request.url = arena_printf(cx->arena, "/storage/v1/b/%s/o/%s?%s", storage->folder.bucket,
                               url_encode(cx->arena, key, ""), url_query(cx->arena, query));
    Status status = call(cx, storage->connection, request, reply);
    return reply->status == 404 || reply->status == 412 ? storage_fail_stale(cx, key) : status;
}

static Status gcs_read(Ctx *cx, const Storage *storage, const char *key, const char *version,
                       int64_t offset, size_t length, Bytes *out)
{
    const char *range = storage_range(cx->arena, offset, length);
    const HttpRequest request = {
        .method = "GET",
        .headers = PAIRS({"Range", range}),
        .timeout_ms = TRANSFER_TIMEOUT,
        .max_reply = length,
        .verbatim = true,
    };
    HttpReply reply;
    TRY(call_on_version(cx, storage, key, PAIRS({"alt", "media"}, {"ifGenerationMatch", version}),
                        request, &reply));
    *out = (Bytes){(const unsigned char *)reply.body, reply.length};
    return OK;
}

static Status gcs_download(Ctx *cx, const Storage *storage, const char *key, ByteSink sink)
{
    const HttpStream stream = {.write = sink.write, .data = sink.data};
    HttpReply reply;
    Status status =
        call_on_version(cx, storage, key, PAIRS({"alt", "media"}),
                        (HttpRequest){"GET", .verbatim = true, .stream = &stream}, &reply);
    if (status == ERR_STALE)
        return storage_fail_missing(cx, key);
    return status == OK && reply.status != 200 ? fail_impostor(cx) : status;
}

static Status gcs_remove(Ctx *cx, const Storage *storage, const char *key, const char *version)
{
    return call_on_version(cx, storage, key, PAIRS({"ifGenerationMatch", version}),
                           (HttpRequest){"DELETE"}, &(HttpReply){0});
}

static Status call_upload(Ctx *cx, const Transfer *transfer, const char *query, HttpRequest request,
                          HttpReply *reply)
{
    const Storage *storage = transfer->storage;
    request.url =
        arena_printf(cx->arena, "/upload/storage/v1/b/%s/o?%s", storage->folder.bucket, query);
    Status status = call(cx, storage->connection, request, reply);
    return transfer->replaces && reply->status == 412 ? storage_fail_stale(cx, transfer->key)
                                                      : status;
}

static const char *opening(Arena *arena, const Transfer *transfer, const char *type)
{
    return url_query(arena, PAIRS({"uploadType", type}, {"name", transfer->key},
                                  {"ifGenerationMatch", transfer->replaces}));
}

static Status take_object(Ctx *cx, Transfer *transfer, const HttpReply *reply)
{
    const json_t *object;
    TRY(read_result(cx, reply, "storage#object", &object));
    const char *generation = json_get_text(object, "generation");
    if (!generation || !text_only(generation, DIGITS))
        return fail_impostor(cx);
    transfer->checksum = md5_of(transfer->arena, object);
    transfer->version = arena_strdup(transfer->arena, generation);
    return OK;
}

static Status gcs_put(Ctx *cx, Transfer *transfer, Bytes whole)
{
    const HttpRequest request = {
        .method = "POST",
        .headers = PAIRS({"Content-Type", "application/octet-stream"}),
        .body = whole,
        .timeout_ms = TRANSFER_TIMEOUT,
    };
    HttpReply reply;
    TRY(call_upload(cx, transfer, opening(cx->arena, transfer, "media"), request, &reply));
    return take_object(cx, transfer, &reply);
}

/* Only the query of the session's URL is kept, so that the token goes to no other host. */
static Status gcs_begin(Ctx *cx, Transfer *transfer)
{
    HttpReply reply;
    TRY(call_upload(cx, transfer, opening(cx->arena, transfer, "resumable"), (HttpRequest){"POST"},
                    &reply));
    const char *location = http_header(reply.headers, "Location");
    const char *query = location ? strchr(location, '?') : NULL;
    if (!query)
        return fail_impostor(cx);
    transfer->session = arena_strdup(transfer->arena, query + 1);
    return OK;
}

/* How much of the file GCS has, from "Range: bytes=0-LAST". */
static int64_t bytes_kept(const HttpReply *reply)
{
    const char *range = http_header(reply->headers, "Range");
    const char *dash = range ? strchr(range, '-') : NULL;
    int64_t last;
    return dash && text_to_int(dash + 1, &last) && last < INT64_MAX ? last + 1 : 0;
}

/* GCS may keep only the start of what it is sent, and skips what it has already. */
static Status gcs_send(Ctx *cx, Transfer *transfer, Bytes part, bool last)
{
    int64_t end = transfer->sent + (int64_t)part.length;
    const char *total = last ? arena_printf(cx->arena, "%" PRId64, end) : "*";
    for (int64_t from = transfer->sent; from < end;) {
        const char *range =
            arena_printf(cx->arena, "bytes %" PRId64 "-%" PRId64 "/%s", from, end - 1, total);
        const HttpRequest request = {
            .method = "PUT",
            .headers = PAIRS({"Content-Range", range}),
            .body = {part.data + (from - transfer->sent), (size_t)(end - from)},
            .timeout_ms = TRANSFER_TIMEOUT,
        };
        HttpReply reply;
        Status status = call_upload(cx, transfer, transfer->session, request, &reply);
        if (status == OK)
            return last ? take_object(cx, transfer, &reply) : fail_impostor(cx);
        if (reply.status != RESUME_INCOMPLETE)
            return status;
        if (bytes_kept(&reply) <= from)
            return FAIL(cx, ERR_UNAVAILABLE, PEER " kept none of a part of the file.");
        from = bytes_kept(&reply);
    }
    return last ? FAIL(cx, ERR_UNAVAILABLE, PEER " has the whole file, but has not stored it.")
                : OK;
}

static Status gcs_abort(Ctx *cx, const Transfer *transfer)
{
    const HttpRequest request = {"DELETE", .headers = PAIRS({"Content-Length", "0"}),
                                 .timeout_ms = ABORT_TIMEOUT};
    HttpReply reply;
    Status status = call_upload(cx, transfer, transfer->session, request, &reply);
    return reply.status == UPLOAD_CANCELLED || reply.status == 404 ? OK : status;
}

const StorageDriver gcs_driver = {
    .cloud = CLOUD_GCS,
    .test = gcs_test,
    .rules = gcs_rules,
    .list = gcs_list,
    .read = gcs_read,
    .download = gcs_download,
    .remove = gcs_remove,
    .put = gcs_put,
    .begin = gcs_begin,
    .send = gcs_send,
    .abort = gcs_abort,
};
