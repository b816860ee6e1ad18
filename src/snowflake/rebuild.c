#include "rebuild.h"

#include "apply.h"
#include "firn/base/log.h"
#include "firn/base/text.h"
#include "look.h"
#include "memo.h"
#include "operations.h"

/* In the checkpoint. */
#define GENERATION "generation" /* the new one, once the guards have passed */
#define AT_REST "at_rest"       /* no run of the old generation is still going */
#define HANDED_OVER "handed_over"

static bool same_type(Type a, Type b)
{
    return type_fits(a, b) && type_fits(b, a);
}

static bool changes_type(const Rebuilding *rebuilding, const TableColumn *existing)
{
    const Column *wanted =
        column_find(rebuilding->deployment->pipeline->target.columns, existing->name);
    const Column *was = column_find(rebuilding->request->published->target.columns, existing->name);
    if (!wanted || same_type(wanted->type, existing->type))
        return false;
    return was ? !same_type(was->type, wanted->type) : !type_fits(wanted->type, existing->type);
}

/* The account as the new generation will find it: without the old one's tables, nor the objects
 * that a repair would take back, nor the columns that are to change. */
static Observed cleared(Arena *arena, Rebuilding *rebuilding)
{
    Observed found = rebuilding->found;
    Found *own[] = {&found.file_format, &found.stage, &found.stream, &found.pipe, &found.task};
    bool had_pipe = rebuilding->request->published->load == LOAD_PIPE;
    for (size_t i = 0; i < COUNT(own); i++)
        if (!own[i]->marker && (had_pipe || own[i] != &found.pipe))
            *own[i] = (Found){0};
    if (found.landing.marker)
        found.landing = (Found){0};

    found.target.marker = NULL;
    found.target.columns = (TableColumnList){0};
    EACH (column, rebuilding->found.target.columns) {
        if (!rebuilding->request->keep_target && changes_type(rebuilding, column))
            rebuilding->retypes = true;
        else
            PUSH(arena, found.target.columns, *column);
    }
    return found;
}

/* Refuses a definition that could not be published afresh. */
static Status survey(Ctx *cx, Rebuilding *rebuilding)
{
    const Deployment *deployment = rebuilding->deployment;
    Plan plan;
    TRY(look_at_deployment(cx, &rebuilding->client, deployment, 0, &rebuilding->found));
    Observed found = cleared(cx->arena, rebuilding);
    TRY(plan_make(cx, deployment, &found, false, &plan));
    if (rebuilding->retypes && row_is(found.target.row, "is_iceberg", "Y") &&
        !deployment->pipeline->target.external_volume)
        return FAIL_HINT(cx, ERR_CONFLICT, "Name the table's in target.external_volume.",
                         "A new type needs a new Iceberg table, and so an external volume.");

    TRY(memo_blueprint(cx, deployment, &rebuilding->old));
    rebuilding->old.pipeline = rebuilding->request->published;
    rebuilding->next = plan.blueprint;
    rebuilding->next.ledger = rebuilding->old.ledger;
    rebuilding->next.generation = json_get_int(deployment->checkpoint, GENERATION);
    return OK;
}

/* A rebuild that was given up has left rows in the ledger, so its number is not used again. */
static Status choose_generation(Ctx *cx, Rebuilding *rebuilding)
{
    const Deployment *deployment = rebuilding->deployment;
    const Blueprint *old = &rebuilding->old;
    int64_t last = old->generation;
    if (rebuilding->found.files.exists) {
        Row row;
        TRY(client_row(cx, &rebuilding->client, BILLED,
                       blueprint_render(old, "rebuild_generation", NULL), &row));
        last = row_int(row, "generation");
    }
    rebuilding->next.generation = last + 1;
    json_object_set_new(deployment->checkpoint, GENERATION, json_integer(last + 1));
    return deployment->progress.save(cx, deployment);
}

/* Suspending a task does not end a run, whose rows would go into the new target. */
static Status come_to_rest(Ctx *cx, const Rebuilding *rebuilding)
{
    Arena *arena = cx->arena;
    const Deployment *deployment = rebuilding->deployment;
    const Pipeline *pipeline = deployment->pipeline;
    const Observed *found = &rebuilding->found;
    ActionList actions = {0};
    ObjectName pipe = pipeline->landing.pipe;
    bool had_pipe = text_equal(json_get_text(found->old_pipe.marker, "pipeline"), pipeline->name) &&
                    memo_object(arena, deployment->memo, "pipe", &pipe);
    if (had_pipe || (found->pipe.exists && !text_equal(found->pipe_status.state, "PAUSED")))
        PUSH(arena, actions, action_pause_pipe(arena, pipe, "Load nothing during the rebuild."));
    if (row_is(found->task.row, "state", "started"))
        PUSH(arena, actions,
             action_suspend_task(arena, pipeline->task.name, "Run nothing during the rebuild."));
    json_object_del(deployment->memo, MEMO_CAUGHT_UP);
    TRY(deployment->progress.save(cx, deployment));
    TRY(actions_apply(cx, &rebuilding->client, deployment, actions));
    TRY(run_await_rest(cx, &rebuilding->client, deployment));
    json_object_set(deployment->checkpoint, AT_REST, json_true());
    return deployment->progress.save(cx, deployment);
}

static Status prepare(Ctx *cx, Rebuilding *rebuilding)
{
    const Deployment *deployment = rebuilding->deployment;
    TRY(survey(cx, rebuilding));
    if (!rebuilding->next.generation) {
        TRY(losses_foresee(cx, rebuilding));
        TRY(understudy_dismiss(cx, &rebuilding->client, deployment));
        TRY(choose_generation(cx, rebuilding));
    }
    if (!json_get_bool(deployment->checkpoint, AT_REST))
        TRY(come_to_rest(cx, rebuilding));
    if (!rebuilding->request->keep_target) {
        TRY(understudy_perform(cx, rebuilding));
        TRY(losses_confirm(cx, rebuilding));
    }
    return handover_begin(cx, rebuilding);
}

/* Has the old generation go on. This has a context of its own, as the caller's holds the error. */
static void back_out(const Ctx *caller, const Rebuilding *rebuilding, bool running)
{
    CTX_ROOT(cx, caller->request_id);
    Deployment old = *rebuilding->deployment;
    old.pipeline = rebuilding->request->published;
    old.file_fields = (TextList){0};
    old.repairs = true;
    if (snowflake_publish(cx, &old, running, &(Deployed){0}) != OK)
        log_failure(cx, "could not restart a pipeline after a failed rebuild");
}

Status snowflake_rebuild(Ctx *cx, const Deployment *deployment, const Rebuild *request,
                         bool running, Deployed *out)
{
    json_t *checkpoint = deployment->checkpoint;
    Rebuilding rebuilding = {deployment, request};
    TRY(deployment_open(cx, deployment, &rebuilding.client));
    if (!json_object_get(deployment->memo, MEMO_HANDOVER) &&
        !json_get_bool(checkpoint, HANDED_OVER)) {
        Status status = prepare(cx, &rebuilding);
        bool gives_up = status != OK && status != ERR_CANCELLED && !status_info(status)->retryable;
        if (gives_up && json_object_get(checkpoint, GENERATION))
            back_out(cx, &rebuilding, running);
        TRY(status);
    }
    if (json_object_get(deployment->memo, MEMO_HANDOVER)) {
        TRY(handover_finish(cx, &rebuilding.client, deployment));
        json_object_set(checkpoint, HANDED_OVER, json_true());
        TRY(deployment->progress.save(cx, deployment));
    }

    Deployment rebuilt = *deployment;
    rebuilt.repairs = true;
    return snowflake_publish(cx, &rebuilt, running, out);
}
