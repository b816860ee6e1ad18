/* Files that are streamed into a pipeline's source. Postgres is asked before the body and after it,
 * and no connection to it is held between. */
#include <string.h>

#include "firn/base/clock.h"
#include "firn/base/text.h"
#include "firn/model/arrival.h"
#include "firn/model/refusal.h"
#include "firn/source/source.h"
#include "firn/store/operations.h"
#include "handlers.h"

/* What follows the upload; 0 for nothing. */
static Action action_asked(const Query *query)
{
    return query->run ? ACTION_RUN : query->truncate ? ACTION_LOAD : 0;
}

static Status check_state(Ctx *cx, const Request *request, const StoredPipeline *stored)
{
    Action action = action_asked(&request->query);
    const Transition *transition;
    TRY(refuse_if_deleting(cx, stored));
    return action
               ? transition_find(cx, action, stored->resting_state, stored->connection, &transition)
               : OK;
}

static Status check_etag(Ctx *cx, const Request *request)
{
    const char *present;
    TRY(upload_pin(cx, request->upload.stream, &present));
    Status status = request_check_etag(cx, request, file_etag(cx->arena, present));
    if (status != OK)
        error_hint(cx, "Send the file's `etag`, as GET /v1/connections/{name}/files lists it.");
    return status;
}

Status admit_upload(Ctx *cx, Request *request)
{
    StoredPipeline stored;
    Pipeline pipeline;
    TRY(find_named_pipeline(cx, request, &stored));
    TRY(check_state(cx, request, &stored));
    /* A saved change to the folder or the pattern counts once it is published. */
    TRY(revision_load(cx, request->db, &stored, pipeline_deployed_revision(&stored), &pipeline));

    if (request->query.truncate && !cdc_has_position(&pipeline.write.cdc))
        return REFUSE(cx, "/query/truncate", "Leave it out, or set operation.cdc.",
                      "is only for changes that have a position");
    if (request->content_range)
        return REFUSE(cx, "/headers/Content-Range", "Send the whole file.",
                      "is not supported, as an upload cannot be resumed");
    const char *path = url_decode(cx->arena, request->rest, strlen(request->rest));
    if (!path)
        return REFUSE(cx, "/path", "Write a \"%\" as %25.",
                      "is not percent-encoded UTF-8 with no NUL");

    request->upload.pipeline_id = stored.id;
    request->upload.folder = pipeline.source.folder.url;
    TRY(source_upload(cx, request->service, &pipeline.source, path, &request->upload.stream));
    return request->if_match ? check_etag(cx, request) : OK;
}

static Status check_unmoved(Ctx *cx, Db *db, const Request *request, const StoredPipeline *stored)
{
    Pipeline pipeline;
    if (stored->id != request->upload.pipeline_id)
        return FAIL(cx, ERR_CONFLICT, "The pipeline was deleted meanwhile.");
    TRY(revision_load(cx, db, stored, pipeline_deployed_revision(stored), &pipeline));
    if (text_equal(pipeline.source.folder.url, request->upload.folder))
        return OK;
    return FAIL_HINT(cx, ERR_CONFLICT, "Send the file again.", "source.url was changed meanwhile.");
}

static Status queue_operation(Ctx *cx, const Request *request, const File *file, Operation *out)
{
    const Arrival arrival = {file->path, file->size, request->query.truncate};
    StoredPipeline stored;
    TRANSACTION(tx, cx, request->db);
    TRY(pipeline_lock(cx, tx, request->name, &stored));
    TRY(check_unmoved(cx, tx, request, &stored));
    TRY(check_state(cx, request, &stored));
    TRY(operation_create(cx, tx, &stored, action_asked(&request->query),
                         arrival_encode(cx->arena, &arrival), request->actor.name, out));
    return db_commit(cx, tx);
}

Status finish_upload(Ctx *cx, const Request *request, Reply *reply)
{
    File file;
    StoredPipeline stored;
    TRY(pipeline_find(cx, request->db, request->name, &stored));
    TRY(check_unmoved(cx, request->db, request, &stored));
    TRY(audit_request(cx, request, reply)); /* first, so that no file is stored without it */
    TRY(upload_finish(cx, request->upload.stream, &file));
    *reply = (Reply){201, JSON(cx->arena, "{s:s, s:s+, s:I, s:s?}", "path", file.path, "url",
                               request->upload.folder, file.path, "size", (json_int_t)file.size,
                               "checksum", file.checksum)};
    reply->etag = file_etag(cx->arena, file.version);
    if (!action_asked(&request->query))
        return OK;

    Operation operation;
    Status status = queue_operation(cx, request, &file, &operation);
    if (status != OK)
        return FAIL_HINT(
            cx, status,
            request->if_match && reply->etag
                ? arena_printf(cx->arena, "Send it again with If-Match: %s.", reply->etag)
                : "Send the same request again.",
            "The file is stored, but no operation was queued. %s", cx->error->message);
    /* An empty file's truncate goes by its modified second, which the next file must not share. */
    if (request->query.truncate)
        clock_sleep(SECONDS(1));
    if (request->query.run)
        return accept_operation(cx, &operation, reply);

    /* Here the file stays the subject of the reply, unless a wait ends in failure. */
    Reply awaited;
    TRY(accept_operation(cx, &operation, &awaited));
    if (request->query.wait)
        TRY(operation_await(cx, request, &awaited));
    if (awaited.status >= 400)
        *reply = awaited;
    else
        json_object_set(reply->body, "operation", awaited.body);
    return OK;
}
