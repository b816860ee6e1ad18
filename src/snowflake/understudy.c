/* The stand-in that builds a pipeline's next generation beside it. */
#include "apply.h"
#include "catch_up.h"
#include "firn/base/clock.h"
#include "firn/base/text.h"
#include "imprint.h"
#include "intake.h"
#include "look.h"
#include "memo.h"
#include "operations.h"
#include "rebuild.h"
#include "tables.h"

/* In the checkpoint. */
#define LOADED "loaded"

/* The ledger's id makes the names this pipeline's alone, so they are dropped without a look. */
static ObjectName name_for(Arena *arena, const Deployment *deployment, ObjectName neighbour,
                           const char *role)
{
    const char *ledger = text_upper(arena, json_get_text(deployment->memo, MEMO_LEDGER));
    return name_beside(neighbour, arena_printf(arena, "FIRN_REBUILD_%s_%s", ledger, role));
}

Pipeline understudy_of(Arena *arena, const Deployment *deployment)
{
    Pipeline copy = *deployment->pipeline;
    ObjectName landing = copy.landing.table;
    copy.landing.table = name_for(arena, deployment, landing, "LANDING");
    copy.landing.stage = name_for(arena, deployment, landing, "STAGE");
    copy.landing.stream = name_for(arena, deployment, landing, "STREAM");
    copy.landing.file_format = name_for(arena, deployment, landing, "FORMAT");
    copy.target.table = name_for(arena, deployment, landing, "TARGET");
    copy.target.external_volume = NULL;
    copy.task.name = name_for(arena, deployment, copy.task.name, "TASK");
    copy.task.schedule = (Schedule){SCHEDULE_MANUAL};
    copy.load = copy.load == LOAD_DIRECT ? LOAD_DIRECT : LOAD_COPY;
    copy.source.delete_after_load = false;
    copy.after = (After){0};
    return copy;
}

Status understudy_dismiss(Ctx *cx, const Client *client, const Deployment *deployment)
{
    Arena *arena = cx->arena;
    if (!json_object_get(deployment->memo, MEMO_UNDERSTUDY))
        return OK;
    Pipeline understudy = understudy_of(arena, deployment);
    const struct {
        Kind kind;
        ObjectName name;
    } objects[] = {
        {KIND_TASK, understudy.task.name},
        {KIND_STREAM, understudy.landing.stream},
        {KIND_STAGE, understudy.landing.stage},
        {KIND_FILE_FORMAT, understudy.landing.file_format},
        {KIND_TABLE, understudy.landing.table},
        {KIND_TABLE, pipeline_changes_table(arena, &understudy)},
        {KIND_TABLE, understudy.target.table},
    };
    for (size_t i = 0; i < COUNT(objects); i++) {
        Action drop =
            action_drop(arena, objects[i].kind, objects[i].name, "It served only a rebuild.");
        TRY(action_apply(cx, client, deployment, &drop, NULL));
    }
    json_object_del(deployment->memo, MEMO_UNDERSTUDY);
    return deployment->progress.save(cx, deployment);
}

/* With the real target's NOT NULL, so that the same rows are rejected. */
static Action create_target(const Blueprint *next, ObjectName name)
{
    Arena *arena = next->arena;
    Sql named = SQLF(arena, "TABLE IF NOT EXISTS {}", name_sql(arena, name));
    return (Action){RENDER(next, "table_create", {"table_named", named},
                           {"columns", column_definitions(arena, next->columns, false)},
                           {"storage", SQL_NONE}, {"comment", SQL_NONE}),
                    "Gather the new rows out of the readers' sight."};
}

static Status create(Ctx *cx, const Rebuilding *rebuilding, const Deployment *understudy,
                     Blueprint *out)
{
    const Deployment *deployment = rebuilding->deployment;
    const Client *client = &rebuilding->client;
    json_object_set(deployment->memo, MEMO_UNDERSTUDY, json_true());
    TRY(deployment->progress.save(cx, deployment));
    Action target = create_target(&rebuilding->next, understudy->pipeline->target.table);
    TRY(action_apply(cx, client, deployment, &target, NULL));

    Plan plan;
    Observed found;
    Deployment unpublished = *understudy;
    unpublished.memo = JSON(cx->arena, "{s:O*}", MEMO_FILE_FIELDS,
                            json_object_get(deployment->memo, MEMO_FILE_FIELDS));
    TRY(look_at_pipeline(cx, client, understudy->pipeline, 0, &found));
    found.lineage = JSON(cx->arena, "{s:s, s:I}", "ledger", rebuilding->next.ledger, "generation",
                         (json_int_t)rebuilding->next.generation);
    TRY(plan_make(cx, &unpublished, &found, false, &plan));
    *out = plan.blueprint;
    return actions_apply(cx, client, deployment, plan.prepare);
}

/* Files from before the first start stay out, but for those that were loaded on request. */
static Status exclude_history(Ctx *cx, const Rebuilding *rebuilding, const Blueprint *blueprint)
{
    const Deployment *deployment = rebuilding->deployment;
    int64_t until = json_get_int(deployment->memo, MEMO_STARTED_AT);
    if (!until)
        TRY(client_now(cx, &rebuilding->client, &until));
    else if (deployment->pipeline->load == LOAD_COPY)
        until -= SECONDS(1);
    Sql landed = SQL_NONE;
    if (rebuilding->found.landing.marker)
        landed = SQLF(cx->arena, "UNION SELECT FIRN_FILE_NAME FROM {} WHERE FIRN_FILE_ROW > 0",
                      name_sql(cx->arena, rebuilding->old.pipeline->landing.table));
    Action actions[] = {
        {intake_exclude(blueprint, until),
         "Pass over the files from before the start, as load_history is false.", .cost = BILLED},
        {RENDER(blueprint, "rebuild_readmit",
                {"old", sql_number(cx->arena, rebuilding->old.generation)}, {"landed", landed}),
         "But not over those that have loaded before.", .cost = BILLED},
    };
    return actions_apply(cx, &rebuilding->client, deployment,
                         (ActionList){actions, COUNT(actions)});
}

static Status load(Ctx *cx, const Rebuilding *rebuilding, const Deployment *understudy,
                   const Blueprint *blueprint)
{
    if (found_column(&rebuilding->found.landing, "FIRN_TRUNCATE_AT") &&
        column_find(landing_columns(blueprint), "FIRN_TRUNCATE_AT")) {
        Sql old = name_sql(cx->arena, rebuilding->old.pipeline->landing.table);
        Action copy = {RENDER(blueprint, "rebuild_truncates", {"old", old}),
                       "Keep the truncates that came with uploads, as no file holds them.",
                       .cost = BILLED};
        TRY(action_apply(cx, &rebuilding->client, understudy, &copy, NULL));
    }
    /* The run loads whatever is not excluded. */
    if (!understudy->pipeline->source.load_history)
        return exclude_history(cx, rebuilding, blueprint);
    return catch_up(cx, &rebuilding->client, understudy, blueprint, &(json_t *){0});
}

Status understudy_perform(Ctx *cx, const Rebuilding *rebuilding)
{
    Deployment understudy = *rebuilding->deployment;
    Pipeline pipeline = understudy_of(cx->arena, &understudy);
    pipeline.target.columns = rebuilding->next.columns;
    understudy.pipeline = &pipeline;
    understudy.memo = json_own(cx->arena, json_deep_copy(understudy.memo));
    imprint_forget_ledger(understudy.memo);
    if (!json_get_bool(understudy.checkpoint, LOADED)) {
        Blueprint blueprint;
        TRY(create(cx, rebuilding, &understudy, &blueprint));
        if (pipeline.load != LOAD_DIRECT)
            TRY(load(cx, rebuilding, &understudy, &blueprint));
        json_object_set(understudy.checkpoint, LOADED, json_true());
        TRY(understudy.progress.save(cx, &understudy));
    }

    Run run;
    TRY(snowflake_run(cx, &understudy, &run, &(RunList){0}));
    if (run.error)
        return FAIL_HINT(cx, ERR_UPSTREAM,
                         "The target is as it was. Mend the cause, and rebuild again.",
                         "The rebuild's run failed: %s", run.error);
    return OK;
}
