/* Connections and channels, which differ only in the route's `kind`. */
#include "firn/store/resources.h"

#include <inttypes.h>

#include "firn/base/text.h"
#include "firn/cloud/disk.h"
#include "firn/model/refusal.h"
#include "handlers.h"

static const char *etag_of(Arena *arena, const Resource *resource)
{
    return resource->version ? arena_printf(arena, "\"%" PRId64 "\"", resource->version) : NULL;
}

static Status show(Ctx *cx, const Resource *resource, Reply *reply)
{
    reply->body = resource->shown;
    reply->etag = etag_of(cx->arena, resource);
    return OK;
}

static Status find(Ctx *cx, const Request *request, const char *name, Resource *out)
{
    return resource_get(cx, request->db, &request->service->vault, request->route->kind, name, out);
}

Status list_resources(Ctx *cx, const Request *request, Reply *reply)
{
    return resource_list(cx, request->db, &request->service->vault, request->route->kind,
                         &request->query.listing, &reply->body);
}

Status get_resource(Ctx *cx, const Request *request, Reply *reply)
{
    Resource resource;
    TRY(find(cx, request, request->name, &resource));
    return show(cx, &resource, reply);
}

static Status check_lender(Ctx *cx, Db *tx, const char *name)
{
    const char *type;
    TRY(resource_pin(cx, tx, &connection_kind, name, &type));
    if (text_equal(type, "s3"))
        return OK;
    return REFUSE(cx, "/connection", "Name an s3 connection, whose AWS credentials are borrowed.",
                  type ? "\"%s\" is not of type s3" : "there is no connection named \"%s\"", name);
}

/* `url` may be NULL. `storage` is the type of the connection for buckets, or NULL for none. */
static Status check_place(Ctx *cx, const char *pointer, const char *url, const char *storage)
{
    Folder folder;
    if (!url || !folder_parse(cx->arena, url, &folder))
        return OK;
    if (folder.cloud == CLOUD_LOCAL)
        return disk_require(cx, pointer, &folder);
    const char *wanted = folder.cloud == CLOUD_GCS ? "gcs" : "s3";
    if (storage && !text_equal(storage, wanted))
        return REFUSE(cx, "/storage", "Name another connection.",
                      "is of type %s, and %s needs one of type %s", storage, url, wanted);
    return OK;
}

static Status check_places(Ctx *cx, Db *tx, const Connection *connection)
{
    const IcebergConnection *iceberg = &connection->iceberg;
    const char *name = iceberg->storage, *type = NULL;
    if (name && !text_equal(name, connection->name))
        TRY(resource_pin(cx, tx, &connection_kind, name, &type));
    if (name && !text_equal(type, "s3") && !text_equal(type, "gcs"))
        return REFUSE(cx, "/storage", "Name an s3 or gcs connection, for the tables' files.",
                      "there is no s3 or gcs connection named \"%s\"", name);
    if (iceberg->catalog == CATALOG_LOCAL)
        TRY(check_place(cx, "/warehouse", iceberg->warehouse, type));
    return check_place(cx, "/state_url", iceberg->state_url, type);
}

/* The default is stored, so that the tables stay where they are if the roots change. */
static void default_warehouse(json_t *given)
{
    TextList roots = disk_roots();
    if (roots.count && text_equal(json_get_text(given, "catalog"), "local") &&
        !fields_given(given, "warehouse"))
        json_object_set_new(given, "warehouse", json_sprintf("file://%swarehouse/", *roots.items));
}

/* Secrets that are kept outside are read now as well, so that a wrong one is refused at once. */
static Status validate(Ctx *cx, const Request *request, const Resource *stored, Document *document)
{
    const ResourceKind *kind = request->route->kind;
    void *decoded = arena_alloc(cx->arena, kind->size);
    if (stored->version)
        TRY(resource_keep_secrets(cx, kind, &stored->document, request->body));
    default_warehouse(request->body);
    TRY(resource_decode(cx, kind, request->body, decoded, document));
    TRY(resource_resolve(cx, &request->service->vault, kind, document, decoded));

    const char *lender = json_get_text(document->normal, "connection");
    if (lender)
        TRY(check_lender(cx, request->db, lender));
    if (kind == &connection_kind)
        TRY(check_places(cx, request->db, decoded));
    /* Users of a connection count on its type; a channel of any type will do for theirs. */
    if (stored->version && kind == &connection_kind &&
        !text_equal(json_get_text(stored->shown, "type"), json_get_text(document->normal, "type")))
        TRY(resource_require_unused(cx, request->db, kind, request->name));
    return OK;
}

/* POST and PUT. */
Status save_resource(Ctx *cx, const Request *request, Reply *reply)
{
    const ResourceKind *kind = request->route->kind;
    TRY(request_adopt_name(cx, request));
    const char *name = request_body_name(request);
    TRY(db_lock(cx, request->db, kind->noun, name));

    Resource stored = {0};
    Status found = find(cx, request, name, &stored);
    if (found != ERR_NOT_FOUND)
        TRY(found);
    if (stored.version && !request->name)
        return FAIL_HINT(cx, ERR_CONFLICT, "Choose another name, or PUT to replace it.",
                         "A %s named \"%s\" already exists.", kind->noun, name);
    TRY(request_check_etag(cx, request, etag_of(cx->arena, &stored)));

    Document document;
    TRY(validate(cx, request, &stored, &document));
    if (!stored.version) {
        reply->status = 201;
        reply->location = arena_printf(cx->arena, "/v1/%ss/%s", kind->noun, name);
    } else {
        audit_compare(cx->arena, "", stored.document.normal, document.normal, reply);
        audit_compare(cx->arena, "", stored.document.secrets, document.secrets, reply);
    }
    if (!json_equal(document.normal, stored.document.normal) ||
        !json_equal(document.secrets, stored.document.secrets))
        TRY(resource_put(cx, request->db, &request->service->vault, kind, &document, &stored));
    return show(cx, &stored, reply);
}

Status delete_resource(Ctx *cx, const Request *request, Reply *reply)
{
    const ResourceKind *kind = request->route->kind;
    Resource stored;
    TRY(db_lock(cx, request->db, kind->noun, request->name));
    TRY(find(cx, request, request->name, &stored));
    TRY(request_check_etag(cx, request, etag_of(cx->arena, &stored)));
    TRY(resource_require_unused(cx, request->db, kind, request->name));
    reply->status = 204;
    return resource_delete(cx, request->db, kind, request->name);
}
