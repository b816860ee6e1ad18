/* Stopping and deleting. Both go by the names in the memo, and touch only what is still firn's. */
#include "apply.h"
#include "failure.h"
#include "firn/base/text.h"
#include "memo.h"
#include "operations.h"
#include "rebuild.h"

typedef struct {
    Kind kind;
    const char *role;
    ObjectName name;
    Found found;   /* zeroed unless the object is this pipeline's */
    bool disowned; /* it is there, without the comment that says so */
} Owned;

static Status find_owned(Ctx *cx, const Client *client, const Deployment *deployment, Owned *object)
{
    if (!memo_object(cx->arena, deployment->memo, object->role, &object->name))
        return OK;
    TRY(observe_object(cx, client, object->kind, object->name, &object->found));
    const char *owner = json_get_text(object->found.marker, "pipeline");
    object->disowned = object->found.exists && !text_equal(owner, deployment->pipeline->name);
    if (object->disowned)
        object->found = (Found){0};
    return OK;
}

Status snowflake_stop(Ctx *cx, const Deployment *deployment)
{
    Arena *arena = cx->arena;
    Client client;
    Owned pipe = {KIND_PIPE, "pipe"};
    Owned task = {KIND_TASK, "task"};
    TRY(deployment_open(cx, deployment, &client));
    TRY(find_owned(cx, &client, deployment, &pipe));
    TRY(find_owned(cx, &client, deployment, &task));
    if (pipe.disowned || task.disowned)
        return FAIL_HINT(
            cx, ERR_CONFLICT, "Repair the pipeline to take it back, or stop it by hand.",
            "%s has lost the comment that marks it as firn's, and may still be running.",
            name_text(arena, pipe.disowned ? pipe.name : task.name));

    json_object_del(deployment->memo, MEMO_CAUGHT_UP);
    ActionList actions = {0};
    if (pipe.found.exists)
        PUSH(arena, actions,
             action_pause_pipe(arena, pipe.name, "Load nothing until the next start."));
    if (row_is(task.found.row, "state", "started"))
        PUSH(arena, actions,
             action_suspend_task(arena, task.name, "Run nothing until the next start."));
    return actions_apply(cx, &client, deployment, actions);
}

static Status refuse_unapplied(Ctx *cx, const Client *client, const Owned *stream)
{
    const char *hint =
        "Start or run the pipeline first, or delete it with ?force=true: the rows then stay in "
        "the landing table, where a pipeline made over it finds them.";
    if (row_is(stream->found.row, "stale", "true"))
        return FAIL_HINT(cx, ERR_CONFLICT,
                         "Repair the pipeline to recover them, or delete it with ?force=true.",
                         "The stream is stale, so some rows may be unapplied.");
    bool has_data;
    TRY(observe_stream_has_data(cx, client, stream->name, &has_data));
    if (!has_data)
        return OK;

    Row row;
    TRY(client_row(
        cx, client, BILLED,
        SQLF(cx->arena, "SELECT COUNT(*) AS UNAPPLIED FROM {}", name_sql(cx->arena, stream->name)),
        &row));
    if (row_int(row, "unapplied") == 0)
        return OK;
    return FAIL_HINT(cx, ERR_CONFLICT, hint, "Rows have landed and are still unapplied: %s.",
                     row_text(row, "unapplied"));
}

/* A pipeline that is made again over the same tables has to know, so this goes in the ledger. */
static Status note_unfinished(Ctx *cx, const Client *client, const Deployment *deployment,
                              const Owned *pipe)
{
    PipeStatus status;
    Blueprint blueprint;
    if (!pipe->found.exists || !json_get_bool(deployment->memo, MEMO_PUBLISHED))
        return OK;
    TRY(observe_pipe(cx, client, pipe->name, &status));
    if (text_equal(status.state, "RUNNING")) {
        Action pause =
            action_pause_pipe(cx->arena, pipe->name, "Let the pipe begin no more files.");
        TRY(action_apply(cx, client, deployment, &pause, NULL));
        TRY(observe_pipe(cx, client, pipe->name, &status));
    }
    /* A stopped pipe may have lost its table, and with it all that there was to note. */
    if (!status.has_queue || text_starts(status.state, "STOPPED"))
        return OK;
    TRY(memo_blueprint(cx, deployment, &blueprint));
    Action note = action_note_unfinished(&blueprint);
    return action_apply(cx, client, deployment, &note, NULL);
}

Status snowflake_remove(Ctx *cx, const Deployment *deployment, bool force)
{
    Arena *arena = cx->arena;
    Client client;
    TRY(deployment_open(cx, deployment, &client));

    if (!force)
        TRY(memo_check_whole(cx, deployment->memo));

    /* Each goes before what it depends on. */
    enum { PIPE = 0, STREAM = 2 };
    Owned objects[] = {
        [PIPE] = {KIND_PIPE, "pipe"},       {KIND_TASK, "task"},
        [STREAM] = {KIND_STREAM, "stream"}, {KIND_STAGE, "stage"},
        {KIND_FILE_FORMAT, "file_format"},
    };
    ActionList actions = {0};
    for (Owned *object = objects; object < objects + COUNT(objects); object++) {
        Status status = find_owned(cx, &client, deployment, object);
        if (status != OK && !(force && failure_is_denial(cx))) /* of the whole schema */
            return status;
        if (object->found.exists)
            PUSH(arena, actions,
                 action_drop(arena, object->kind, object->name,
                             "It holds no data, and the pipeline needs it no more."));
    }

    /* Once anything is dropped there is no way back, so a second attempt must not refuse. */
    if (!force && objects[STREAM].found.exists &&
        !json_get_bool(deployment->checkpoint, "dropping")) {
        TRY(refuse_unapplied(cx, &client, &objects[STREAM]));
        json_object_set(deployment->checkpoint, "dropping", json_true());
        TRY(deployment->progress.save(cx, deployment));
    }
    if (!json_object_get(deployment->memo, MEMO_HANDOVER))
        TRY(note_unfinished(cx, &client, deployment, &objects[PIPE]));
    TRY(understudy_dismiss(cx, &client, deployment));
    return actions_apply(cx, &client, deployment, actions);
}
