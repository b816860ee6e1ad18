/* The storage driver for S3 and its likes. The bucket goes in the path, which all of them take. */
#include "aws.h"
#include "driver.h"
#include "firn/base/json.h"
#include "firn/base/text.h"

static Status call(Ctx *cx, const Storage *storage, const char *key, AwsRequest request,
                   HttpReply *reply)
{
    request.service = "s3";
    request.path = arena_printf(cx->arena, "/%s%s%s", storage->folder.bucket, *key ? "/" : "", key);
    return aws_call(cx, &storage->connection->s3, request, reply);
}

/* Any version will do for NULL. A 409 means that a write to the key came between. */
static Status call_on_version(Ctx *cx, const Storage *storage, const char *key, const char *version,
                              AwsRequest request, HttpReply *reply)
{
    request.headers = http_with_header(cx->arena, request.headers, "If-Match", version);
    Status status = call(cx, storage, key, request, reply);
    bool gone = reply->status == 404 || reply->status == 409 || reply->status == 412;
    return gone ? storage_fail_stale(cx, key) : status;
}

/* S3 can fail after it has said 200, and then sends an error or breaks off. */
static Status read_result(Ctx *cx, const HttpReply *reply, const char *name, const Xml **out)
{
    *out = xml_parse(cx->arena, reply->body);
    if (!*out && strstr(reply->body, name))
        return FAIL(cx, ERR_UNAVAILABLE, "The reply from S3 broke off.");
    if (*out && text_equal((*out)->name, "Error"))
        return aws_fail_refused(cx, "S3", reply);
    return xml_find(*out, name) ? OK : aws_fail_impostor(cx, "S3");
}

/* An ETag without its quotes; NULL if it is not one. */
static const char *bare_etag(Arena *arena, const char *etag)
{
    if (!etag || !text_only(etag, ALPHANUMERIC "\"-_.+/="))
        return NULL;
    etag += *etag == '"';
    size_t length = strcspn(etag, "\"");
    return length ? arena_strndup(arena, etag, length) : NULL;
}

static Status s3_test(Ctx *cx, const Connection *connection, json_t **out)
{
    const S3Connection *aws = &connection->s3;
    HttpReply reply;
    Status status = aws_call(cx, aws, (AwsRequest){"s3", .method = "GET", .path = "/"}, &reply);
    *out = JSON(cx->arena, "{s:s, s:n}", "region", aws->region, "buckets");

    /* S3 checks the key and the signature before the policy, and has other codes for those. */
    if (reply.status == 403 && text_equal(cx->error->code, "AccessDenied"))
        return OK;
    TRY(status);
    const Xml *result;
    TRY(read_result(cx, &reply, "ListAllMyBucketsResult", &result));

    json_t *names = JSON(cx->arena, "[]");
    for (const Xml *bucket = xml_find(result, "Bucket"); bucket; bucket = bucket->next)
        json_array_append_new(names, json_string(xml_text(bucket, "Name")));
    json_object_set(*out, "buckets", names);
    return OK;
}

/* Listings write a space as "+". NULL for a key that is not text. */
static const char *decode_key(Arena *arena, const char *encoded)
{
    char *key = arena_strdup(arena, encoded);
    for (char *plus = key; (plus = strchr(plus, '+'));)
        *plus = ' ';
    return url_decode(arena, key, strlen(key));
}

static const char *version_of(Arena *arena, const char *checksum)
{
    return checksum ? arena_printf(arena, "\"%s\"", checksum) : NULL;
}

static bool read_entry(Arena *arena, const Xml *entry, File *out)
{
    const char *etag = xml_text(entry, "ETag");
    *out = (File){xml_text(entry, "Key"), .checksum = bare_etag(arena, etag)};
    /* SeaweedFS has an empty one for the files that its catalog writes. */
    if (!out->path || (!out->checksum && !text_equal(etag, "\"\"")))
        return false;
    out->version = version_of(arena, out->checksum);
    return text_to_int(xml_text(entry, "Size"), &out->size) &&
           clock_parse_rfc3339(xml_text(entry, "LastModified"), &out->modified);
}

static Status s3_list(Ctx *cx, const Storage *storage, PageRequest page, FilePage *out)
{
    /* Encoded, since a key can hold characters that XML cannot. */
    HeaderList query =
        PAIRS({"list-type", "2"}, {"encoding-type", "url"}, {"prefix", storage->folder.prefix},
              {"continuation-token", page.cursor}, {"delimiter", page.delimiter},
              {"max-keys", storage_limit_text(cx->arena, page)});
    HttpReply reply;
    const Xml *result;
    TRY(call(cx, storage, "", (AwsRequest){.method = "GET", .query = query}, &reply));
    TRY(read_result(cx, &reply, "ListBucketResult", &result));

    bool encoded = text_equal(xml_text(result, "EncodingType"), "url");
    for (const Xml *entry = result->first; entry; entry = entry->next) {
        File file = {xml_text(entry, "Prefix")};
        bool is_folder = file.path && text_equal(entry->name, "CommonPrefixes");
        if (!is_folder && !text_equal(entry->name, "Contents"))
            continue;
        if (!is_folder && !read_entry(cx->arena, entry, &file))
            return aws_fail_impostor(cx, "S3");
        file.path = encoded ? decode_key(cx->arena, file.path) : file.path;
        if (file.path)
            PUSH(cx->arena, out->files, file);
    }
    if (!text_equal(xml_text(result, "IsTruncated"), "true"))
        return OK;
    out->next = xml_text(result, "NextContinuationToken");
    return out->next ? OK : aws_fail_impostor(cx, "S3");
}

/* NULL for a filter with a special character left bare, which matches no key. */
static const char *filter_of(Arena *arena, const Xml *entry, const char *name)
{
    for (const Xml *rule = xml_find(entry, "FilterRule"); rule; rule = rule->next) {
        const char *kind = xml_text(rule, "Name"), *value = xml_text(rule, "Value");
        if (kind && value && text_equal(text_lower(arena, kind), name)) {
            if (*value && !text_only(value, ALPHANUMERIC "!-_.*'()~/+%"))
                return NULL;
            const char *decoded = decode_key(arena, value);
            return decoded ? decoded : value;
        }
    }
    return "";
}

/* A large file comes in parts, and not by a PUT. */
static bool hears_all(Arena *arena, const Xml *entry)
{
    TextList events = {0};
    for (const Xml *child = entry->first; child; child = child->next)
        if (text_equal(child->name, "Event"))
            PUSH(arena, events, buf_text(&child->text));
    return text_among(events, "s3:ObjectCreated:*") ||
           (text_among(events, "s3:ObjectCreated:Put") &&
            text_among(events, "s3:ObjectCreated:Post") &&
            text_among(events, "s3:ObjectCreated:Copy") &&
            text_among(events, "s3:ObjectCreated:CompleteMultipartUpload"));
}

static Status s3_rules(Ctx *cx, const Storage *storage, BucketRules *out)
{
    Arena *arena = cx->arena;
    const AwsRequest request = {.method = "GET", .query = PAIRS({"notification", ""})};
    HttpReply reply;
    const Xml *result;
    TRY(call(cx, storage, "", request, &reply));
    TRY(read_result(cx, &reply, "NotificationConfiguration", &result));
    out->has_relay = xml_find(result, "EventBridgeConfiguration");
    for (const Xml *entry = result->first; entry; entry = entry->next) {
        const char *queue = xml_text(entry, "Queue"), *topic = xml_text(entry, "Topic");
        BucketRule rule = {queue ? queue : topic, filter_of(arena, entry, "prefix"),
                           filter_of(arena, entry, "suffix")};
        if (rule.destination && rule.prefix && rule.suffix && hears_all(arena, entry))
            PUSH(arena, out->rules, rule);
    }
    return OK;
}

static Status s3_read(Ctx *cx, const Storage *storage, const char *key, const char *version,
                      int64_t offset, size_t length, Bytes *out)
{
    const char *range = storage_range(cx->arena, offset, length);
    const AwsRequest request = {
        .method = "GET",
        .headers = PAIRS({"Range", range}),
        .timeout_ms = TRANSFER_TIMEOUT,
        .range_length = length,
    };
    HttpReply reply;
    TRY(call_on_version(cx, storage, key, version, request, &reply));
    *out = (Bytes){(const unsigned char *)reply.body, reply.length};
    return OK;
}

static Status s3_download(Ctx *cx, const Storage *storage, const char *key, ByteSink sink)
{
    const HttpStream stream = {.write = sink.write, .data = sink.data};
    HttpReply reply;
    Status status =
        call(cx, storage, key, (AwsRequest){.method = "GET", .stream = &stream}, &reply);
    if (reply.status == 404 && !text_equal(cx->error->code, "NoSuchBucket"))
        return storage_fail_missing(cx, key);
    return status == OK && reply.status != 200 ? aws_fail_impostor(cx, "S3") : status;
}

static Status s3_remove(Ctx *cx, const Storage *storage, const char *key, const char *version)
{
    return call_on_version(cx, storage, key, version, (AwsRequest){.method = "DELETE"},
                           &(HttpReply){0});
}

/* For the request that gives the key its content. */
static Status call_to_store(Ctx *cx, const Transfer *transfer, AwsRequest request, HttpReply *reply)
{
    if (!transfer->replaces)
        return call(cx, transfer->storage, transfer->key, request, reply);
    return call_on_version(cx, transfer->storage, transfer->key, transfer->replaces, request,
                           reply);
}

static Status read_receipt(Ctx *cx, const Transfer *transfer, const HttpReply *reply,
                           const char **etag)
{
    *etag = bare_etag(transfer->arena, http_header(reply->headers, "ETag"));
    return *etag ? OK : aws_fail_impostor(cx, "S3");
}

static Status s3_put(Ctx *cx, Transfer *transfer, Bytes whole)
{
    const AwsRequest request = {.method = "PUT", .body = whole, .timeout_ms = TRANSFER_TIMEOUT};
    HttpReply reply;
    TRY(call_to_store(cx, transfer, request, &reply));
    TRY(read_receipt(cx, transfer, &reply, &transfer->checksum));
    transfer->version = version_of(transfer->arena, transfer->checksum);
    return OK;
}

static Status s3_begin(Ctx *cx, Transfer *transfer)
{
    const AwsRequest request = {.method = "POST", .query = PAIRS({"uploads", ""})};
    HttpReply reply;
    const Xml *result;
    TRY(call(cx, transfer->storage, transfer->key, request, &reply));
    TRY(read_result(cx, &reply, "UploadId", &result));
    transfer->session = arena_strdup(transfer->arena, xml_text(result, "UploadId"));
    return OK;
}

static Status s3_send(Ctx *cx, Transfer *transfer, Bytes part, bool last)
{
    const char *number = arena_printf(cx->arena, "%zu", transfer->receipts.count + 1), *etag;
    const AwsRequest request = {
        .method = "PUT",
        .query = PAIRS({"uploadId", transfer->session}, {"partNumber", number}),
        .body = part,
        .timeout_ms = TRANSFER_TIMEOUT,
    };
    HttpReply reply;
    TRY(call(cx, transfer->storage, transfer->key, request, &reply));
    TRY(read_receipt(cx, transfer, &reply, &etag));
    PUSH(transfer->arena, transfer->receipts, etag);
    return OK;
}

static Status s3_complete(Ctx *cx, Transfer *transfer)
{
    Buf parts = {.arena = cx->arena};
    buf_puts(&parts, "<CompleteMultipartUpload xmlns=\"http://s3.amazonaws.com/doc/2006-03-01/\">");
    for (size_t i = 0; i < transfer->receipts.count; i++)
        buf_printf(&parts, "<Part><PartNumber>%zu</PartNumber><ETag>\"%s\"</ETag></Part>", i + 1,
                   transfer->receipts.items[i]);
    buf_puts(&parts, "</CompleteMultipartUpload>");

    const AwsRequest request = {
        .method = "POST",
        .query = PAIRS({"uploadId", transfer->session}),
        .headers = PAIRS({"Content-Type", "application/xml"}),
        .body = bytes_of(parts.data),
        .timeout_ms = TRANSFER_TIMEOUT,
    };
    HttpReply reply;
    const Xml *result;
    TRY(call_to_store(cx, transfer, request, &reply));
    Status status = read_result(cx, &reply, "CompleteMultipartUploadResult", &result);
    if (status != OK)
        return text_equal(cx->error->code, "PreconditionFailed")
                   ? storage_fail_stale(cx, transfer->key)
                   : status;
    transfer->checksum = bare_etag(transfer->arena, xml_text(result, "ETag"));
    transfer->version = version_of(transfer->arena, transfer->checksum);
    return OK;
}

static Status s3_abort(Ctx *cx, const Transfer *transfer)
{
    const AwsRequest request = {
        .method = "DELETE",
        .query = PAIRS({"uploadId", transfer->session}),
        .timeout_ms = ABORT_TIMEOUT,
    };
    HttpReply reply;
    Status status = call(cx, transfer->storage, transfer->key, request, &reply);
    return reply.status == 404 ? OK : status;
}

const StorageDriver s3_driver = {
    .cloud = CLOUD_S3,
    .test = s3_test,
    .rules = s3_rules,
    .list = s3_list,
    .read = s3_read,
    .download = s3_download,
    .remove = s3_remove,
    .put = s3_put,
    .begin = s3_begin,
    .send = s3_send,
    .complete = s3_complete,
    .abort = s3_abort,
};
