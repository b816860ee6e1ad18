/* Pipelines as documents. Saving one touches no warehouse. */
#include <inttypes.h>

#include "firn/base/text.h"
#include "firn/cloud/disk.h"
#include "firn/store/events.h"
#include "firn/store/resources.h"
#include "firn/store/runs.h"
#include "handlers.h"

/* A Directory cannot fail, so this one remembers that it did. */
typedef struct {
    Ctx *cx;
    Db *db;
    Status status;
    Error error;
} Lookup;

static const char *look_up(Lookup *lookup, const ResourceKind *kind, const char *name)
{
    const char *type = NULL;
    if (lookup->status == OK) {
        lookup->status = resource_pin(lookup->cx, lookup->db, kind, name, &type);
        lookup->error = *lookup->cx->error;
    }
    return type;
}

static const char *connection_type(void *data, const char *name)
{
    return look_up(data, &connection_kind, name);
}

static bool channel_exists(void *data, const char *name)
{
    return look_up(data, &channel_kind, name) != NULL;
}

Status read_definition(Ctx *cx, Db *db, json_t *given, Pipeline *out)
{
    Lookup lookup = {cx, db};
    Status status =
        pipeline_decode(cx, given, "", &(Directory){connection_type, channel_exists, &lookup}, out);
    if (lookup.status != OK) {
        *cx->error = lookup.error;
        return lookup.status;
    }
    TRY(status);
    const Folder *folder = &out->source.folder;
    return folder->cloud == CLOUD_LOCAL ? disk_require(cx, "/source/url", folder) : OK;
}

/* It names the definition, so a change of status does not make a client's copy stale. */
static const char *etag_of(Arena *arena, int64_t id, int64_t revision)
{
    return id ? arena_printf(arena, "\"%" PRId64 ".%" PRId64 "\"", id, revision) : NULL;
}

static Status check_etag(Ctx *cx, const Request *request, const StoredPipeline *stored)
{
    return request_check_etag(cx, request, etag_of(cx->arena, stored->id, stored->revision));
}

static Status require(Ctx *cx, const char *name, int64_t id)
{
    return id ? OK : FAIL(cx, ERR_NOT_FOUND, "There is no pipeline named \"%s\".", name);
}

static Status show(Ctx *cx, Db *db, const char *name, Reply *reply)
{
    Buf text = {.arena = cx->arena};
    PipelineVersion shown;
    TRY(pipeline_show(cx, db, name, &text, &shown));
    TRY(require(cx, name, shown.id));
    buf_putc(&text, '\n');
    reply->text = buf_text(&text);
    reply->etag = etag_of(cx->arena, shown.id, shown.revision);
    return OK;
}

Status find_named_pipeline(Ctx *cx, const Request *request, StoredPipeline *stored)
{
    TRY(pipeline_find(cx, request->db, request->name, stored));
    return require(cx, request->name, stored->id);
}

Status lock_named_pipeline(Ctx *cx, const Request *request, StoredPipeline *stored)
{
    TRY(pipeline_lock(cx, request->db, request->name, stored));
    TRY(require(cx, request->name, stored->id));
    return check_etag(cx, request, stored);
}

Status refuse_if_deleting(Ctx *cx, const StoredPipeline *stored)
{
    if (stored->deletion)
        return FAIL(cx, ERR_CONFLICT, "The pipeline is being deleted, by operation %s.",
                    stored->deletion);
    return OK;
}

/* `after` is any SQL at all, run with the rights of the target's connection. */
static Status guard_after(Ctx *cx, const Request *request, const StoredPipeline *stored,
                          const Pipeline *pipeline)
{
    const json_t *was = json_object_get(stored->definition, "after");
    const json_t *is = json_object_get(pipeline->document, "after");
    if (request->actor.role == ROLE_ADMIN || (!was && !is))
        return OK;
    if (!json_equal(was, is))
        return FAIL_HINT(cx, ERR_FORBIDDEN, "Leave \"after\" as it is, or ask an admin.",
                         "Only an admin may %s \"after\", and the token's role is %s.",
                         !was ? "set"
                         : is ? "change"
                              : "remove",
                         role_names[request->actor.role]);
    const json_t *target = json_object_get(stored->definition, "target");
    if (!text_equal(json_get_text(target, "connection"), pipeline->target.connection))
        return FAIL_HINT(cx, ERR_FORBIDDEN, "Leave target.connection as it is, or ask an admin.",
                         "Only an admin may change target.connection of a pipeline with \"after\", "
                         "whose SQL would run with other rights.");
    return OK;
}

static Status revise(Ctx *cx, const Request *request, StoredPipeline *stored, json_t *given,
                     Reply *reply)
{
    TRY(refuse_if_deleting(cx, stored));
    Pipeline pipeline;
    TRY(read_definition(cx, request->db, given, &pipeline));
    TRY(guard_after(cx, request, stored, &pipeline));
    TRY(pipeline_check_connection(cx, stored, &pipeline));
    if (stored->id)
        audit_compare(cx->arena, "", stored->definition, pipeline.document, reply);
    if (json_equal(pipeline.document, stored->definition))
        return show(cx, request->db, stored->name, reply);

    bool is_new = !stored->id;
    TRY(pipeline_revise(cx, request->db, stored, &pipeline, request->actor.name));
    TRY(event_raise(cx, request->db, stored,
                    is_new ? EVENT_PIPELINE_CREATED : EVENT_PIPELINE_UPDATED,
                    JSON(cx->arena, "{s:s}", "actor", request->actor.name)));
    reply->revision = JSON(cx->arena, "I", (json_int_t)stored->revision);
    if (is_new) {
        reply->status = 201;
        reply->location = arena_printf(cx->arena, "/v1/pipelines/%s", stored->name);
    }
    return show(cx, request->db, stored->name, reply);
}

/* POST and PUT. */
Status save_pipeline(Ctx *cx, const Request *request, Reply *reply)
{
    StoredPipeline stored;
    TRY(request_adopt_name(cx, request));
    TRY(pipeline_lock(cx, request->db, request_body_name(request), &stored));
    if (stored.id && !request->name)
        return FAIL_HINT(cx, ERR_CONFLICT, "Choose another name, or PUT to replace it.",
                         "A pipeline named \"%s\" already exists.", stored.name);
    TRY(check_etag(cx, request, &stored));
    return revise(cx, request, &stored, request->body, reply);
}

Status patch_pipeline(Ctx *cx, const Request *request, Reply *reply)
{
    StoredPipeline stored;
    TRY(lock_named_pipeline(cx, request, &stored));
    TRY(request_adopt_name(cx, request));
    return revise(cx, request, &stored,
                  json_merge_patch(cx->arena, stored.definition, request->body), reply);
}

Status get_pipeline(Ctx *cx, const Request *request, Reply *reply)
{
    return show(cx, request->db, request->name, reply);
}

Status list_pipelines(Ctx *cx, const Request *request, Reply *reply)
{
    Buf page = {.arena = cx->arena};
    TRY(pipeline_list(cx, request->db, &request->query.listing, &page));
    buf_putc(&page, '\n');
    reply->text = buf_text(&page);
    return OK;
}

Status list_revisions(Ctx *cx, const Request *request, Reply *reply)
{
    StoredPipeline stored;
    TRY(find_named_pipeline(cx, request, &stored));
    return revision_list(cx, request->db, &stored, &request->query.listing, &reply->body);
}

Status list_runs(Ctx *cx, const Request *request, Reply *reply)
{
    StoredPipeline stored;
    TRY(find_named_pipeline(cx, request, &stored));
    return run_list(cx, request->db, &stored, &request->query.listing, &reply->body);
}
