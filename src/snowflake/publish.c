#include <string.h>

#include "apply.h"
#include "catch_up.h"
#include "firn/base/clock.h"
#include "firn/base/log.h"
#include "imprint.h"
#include "intake.h"
#include "look.h"
#include "memo.h"
#include "operations.h"
#include "rebuild.h"
#include "tables.h"

static Status plan_from(Ctx *cx, const Deployment *deployment, Observed *found, bool running,
                        Plan *plan)
{
    imprint_distrust(cx->arena, deployment->memo, found);
    return plan_make(cx, deployment, found, running, plan);
}

Status snowflake_plan(Ctx *cx, const Deployment *deployment, bool running, StepList *out)
{
    Observed found = {0};
    if (deployment->connection) {
        Client client;
        TRY(deployment_open(cx, deployment, &client));
        TRY(look_at_deployment(cx, &client, deployment,
                               deployment->is_one_of_many ? deployment->due_since : 0, &found));
    }
    Plan plan;
    TRY(plan_from(cx, deployment, &found, running, &plan));
    *out = (StepList){0};
    EACH (action, plan.prepare)
        PUSH(cx->arena, *out, action_step(cx->arena, action));
    EACH (action, plan.finish)
        PUSH(cx->arena, *out, action_step(cx->arena, action));
    return OK;
}

/* A first publish that failed under other names has left objects that nothing else would drop. */
static Status drop_strays(Ctx *cx, const Deployment *deployment)
{
    const json_t *before = json_object_get(deployment->memo, MEMO_OBJECTS);
    if (!before || json_get_bool(deployment->memo, MEMO_PUBLISHED) ||
        json_equal(before, plan_objects(cx->arena, deployment->pipeline)))
        return OK;
    return snowflake_remove(cx, deployment, true);
}

/* Saves what must outlive a crash during the steps: what to clean up, and what is still owed. */
static Status announce(Ctx *cx, const Client *client, const Deployment *deployment,
                       const Plan *plan, bool running)
{
    json_t *memo = deployment->memo;
    json_t *objects = plan_objects(cx->arena, deployment->pipeline);
    if (json_get_bool(memo, MEMO_PUBLISHED))
        json_object_update_missing(objects, json_object_get(memo, MEMO_OBJECTS));
    json_object_set(memo, MEMO_OBJECTS, objects);

    bool first_publish = !json_object_get(memo, MEMO_SINCE);
    bool first_start = running && !json_object_get(memo, MEMO_STARTED_AT) &&
                       !json_object_get(deployment->checkpoint, MEMO_STARTED_AT);
    int64_t now = 0;
    if (first_publish || first_start)
        TRY(client_now(cx, client, &now));
    if (first_publish)
        json_object_set_new(memo, MEMO_SINCE, json_integer(now));
    if (first_start)
        json_object_set_new(deployment->checkpoint, MEMO_STARTED_AT, json_integer(now));
    if (plan->starts_afresh)
        imprint_forget_ledger(memo);
    if (plan->misses_files)
        json_object_del(memo, MEMO_CAUGHT_UP);
    if (plan->lands_more)
        json_object_set(memo, MEMO_RELOAD, json_true());
    return deployment->progress.save(cx, deployment);
}

/* Without a pipe, a run loads whatever the ledger lacks, so history has to be written into it. */
static Status exclude_history(Ctx *cx, const Client *client, const Deployment *deployment,
                              const Plan *plan)
{
    const json_t *memo = deployment->memo;
    const Pipeline *pipeline = deployment->pipeline;
    bool started = json_object_get(memo, MEMO_STARTED_AT);
    if (pipeline->load != LOAD_COPY || pipeline->source.load_history ||
        (started && json_is_false(json_object_get(memo, MEMO_CAUGHT_UP))))
        return OK;

    /* Once started, a file of the start's own second may have come after it. */
    int64_t until = started ? json_get_int(memo, MEMO_STARTED_AT) - SECONDS(1)
                            : json_get_int(deployment->checkpoint, MEMO_STARTED_AT);
    if (!until)
        TRY(client_now(cx, client, &until));
    Action exclude = {intake_exclude(&plan->blueprint, until),
                      "Pass over the files from before the start, as load_history is false.",
                      .cost = BILLED};
    return action_apply(cx, client, deployment, &exclude, NULL);
}

static Status load_missing(Ctx *cx, const Client *client, const Deployment *deployment,
                           const Plan *plan, json_t **report)
{
    json_t *memo = deployment->memo;
    if (!json_object_get(memo, MEMO_STARTED_AT)) {
        json_object_set(memo, MEMO_STARTED_AT,
                        json_object_get(deployment->checkpoint, MEMO_STARTED_AT));
        TRY(deployment->progress.save(cx, deployment));
    }
    bool history = deployment->pipeline->source.load_history;
    bool caught_up = json_equal(json_object_get(memo, MEMO_CAUGHT_UP), json_boolean(history));
    if (deployment->pipeline->load == LOAD_DIRECT || (caught_up && !deployment->repairs))
        return OK;

    TRY(catch_up(cx, client, deployment, &plan->blueprint, report));
    json_object_set(memo, MEMO_CAUGHT_UP, json_boolean(history));
    return deployment->progress.save(cx, deployment);
}

static Status carry_out(Ctx *cx, const Client *client, const Deployment *deployment,
                        const Plan *plan, bool running, json_t **report)
{
    TRY(announce(cx, client, deployment, plan, running));
    TRY(understudy_dismiss(cx, client, deployment));
    TRY(actions_apply(cx, client, deployment, plan->prepare));
    if (json_get_bool(deployment->memo, MEMO_RELOAD))
        TRY(reload_waiting(cx, client, deployment, &plan->blueprint));
    json_object_del(deployment->memo, MEMO_RELOAD);
    TRY(exclude_history(cx, client, deployment, plan));
    if (running)
        TRY(load_missing(cx, client, deployment, plan, report));
    return actions_apply(cx, client, deployment, plan->finish);
}

/* Steps only ever add, so what ran before a change that was given up can go on as it was. This
 * has a context of its own, as the caller's holds the error to report. */
static void undo(const Ctx *caller, const Client *client, const Plan *plan)
{
    CTX_ROOT(cx, caller->request_id);
    EACH (action, plan->undo)
        if (client_query(cx, client, action->cost, action->sql, NULL) != OK)
            log_failure(cx, "could not restart a pipeline after a failed publish");
}

/* IF NOT EXISTS says nothing when the name is taken by an object that the role cannot see. */
static Status confirm(Ctx *cx, const Client *client, const Deployment *deployment, bool running,
                      Observed *found)
{
    Plan rest;
    TRY(look_at_deployment(cx, client, deployment, 0, found));
    TRY(plan_make(cx, deployment, found, running, &rest));
    if (rest.prepare.count == 0)
        return OK;
    const char *sql = sql_text(cx->arena, rest.prepare.items[0].sql);
    return FAIL_HINT(cx, ERR_CONFLICT,
                     "Another role may own an object of that name, or someone changed it just now.",
                     "Every step succeeded, yet this one is still due: %.*s",
                     (int)strcspn(sql, "\n"), sql);
}

/* A shared look may be a minute old. That will do for making new objects, which changes nothing
 * that is there, and for finding that none need change. For all else, `shared` is left false. */
static Status plan_with_others(Ctx *cx, const Client *client, const Deployment *deployment,
                               bool running, Observed *found, Plan *plan, bool *shared)
{
    bool is_first = !json_object_get(deployment->memo, MEMO_OBJECTS);
    TRY(look_at_deployment(cx, client, deployment, deployment->due_since, found));
    /* The first of them make the tables that a schema's pipelines have in common. */
    if (is_first && !(found->files.exists && found->runs.exists && found->rejects.exists))
        TRY(look_at_deployment(cx, client, deployment, clock_steady(), found));
    bool is_bare = !found->landing.exists && !found->stage.exists && !found->task.exists;
    *shared = plan_from(cx, deployment, found, running, plan) == OK &&
              (plan->prepare.count == 0 || (is_first && is_bare));
    return OK;
}

/* What the memo is to say, if the publish succeeds. */
static json_t *choices_of(Arena *arena, const Plan *plan)
{
    const Blueprint *blueprint = &plan->blueprint;
    return JSON(arena, "{s:O, s:s, s:I, s:O, s:O*}", MEMO_COLUMNS,
                columns_encode(arena, blueprint->columns), MEMO_LEDGER, blueprint->ledger,
                MEMO_GENERATION, (json_int_t)blueprint->generation, MEMO_UNUSED, plan->unused,
                MEMO_FILE_FIELDS, plan->file_fields);
}

/* Rather than look at its own objects now, it lets the others go first and shares a look then. */
static Status confirm_later(Ctx *cx, const Deployment *deployment, const Plan *plan, json_t *files)
{
    json_object_set(
        deployment->checkpoint, CHECKPOINT_UNCONFIRMED,
        JSON(cx->arena, "{s:O, s:O*}", "choices", choices_of(cx->arena, plan), "files", files));
    error_set(cx, ERR_PENDING, "The new objects are yet to be looked at.");
    cx->error->retry_after_ms = 1;
    return ERR_PENDING;
}

Status snowflake_publish(Ctx *cx, const Deployment *deployment, bool running, Deployed *out)
{
    Arena *arena = cx->arena;
    Client client;
    Observed found;
    Plan plan;
    bool shared = false;
    json_t *earlier = json_object_get(deployment->checkpoint, CHECKPOINT_UNCONFIRMED);
    json_t *memo = deployment->memo;
    json_object_update(memo, json_object_get(earlier, "choices"));
    *out = (Deployed){.files = json_object_get(earlier, "files")};
    TRY(deployment_open(cx, deployment, &client));
    TRY(drop_strays(cx, deployment));
    if (deployment->is_one_of_many || earlier)
        TRY(plan_with_others(cx, &client, deployment, running, &found, &plan, &shared));
    if (!shared) {
        TRY(look_at_deployment(cx, &client, deployment, 0, &found));
        TRY(plan_from(cx, deployment, &found, running, &plan));
    }

    if (!earlier || plan.prepare.count || plan.finish.count) {
        Status status = carry_out(cx, &client, deployment, &plan, running, &out->files);
        if (status != OK && !status_info(status)->retryable)
            undo(cx, &client, &plan);
        TRY(status);
    }

    if (shared && plan.prepare.count)
        return confirm_later(cx, deployment, &plan, out->files);

    json_object_update(memo, choices_of(arena, &plan));
    if (plan.prepare.count)
        TRY(confirm(cx, &client, deployment, running, &found));
    json_object_set(memo, MEMO_OBJECTS, plan_objects(arena, deployment->pipeline));
    json_object_set(memo, MEMO_PUBLISHED, json_true());
    imprint_take(arena, memo, &found);

    out->status = JSON(arena, "{s:O, s:O, s:s*}", "objects", json_object_get(memo, MEMO_OBJECTS),
                       "columns", json_object_get(memo, MEMO_COLUMNS), "notification_channel",
                       row_text(found.pipe.row, "notification_channel"));
    if (json_array_size(plan.unused))
        json_object_set(out->status, "unused_fields", plan.unused);
    out->scope = name_text(arena, name_beside(deployment->pipeline->landing.table, RUNS_TABLE));
    out->ledger = plan.blueprint.ledger;
    out->since = json_get_int(memo, MEMO_SINCE);
    return OK;
}
