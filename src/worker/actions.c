/* The operations that change a pipeline's objects. All call the target first, with no transaction
 * open, and then commit the outcome, its events and the end of the job together. */
#include "attempt.h"
#include "firn/base/clock.h"
#include "firn/base/text.h"
#include "firn/model/memo.h"
#include "firn/model/options.h"
#include "firn/source/source.h"
#include "firn/store/claims.h"
#include "firn/store/runs.h"
#include "firn/store/timers.h"
#include "firn/store/watches.h"

/* For fewer, listing a large schema may cost more than it saves. */
enum { MANY = 8 };

enum { TURN_MS = 500 };

static Status arrive(Ctx *cx, Db *tx, Attempt *attempt)
{
    return pipeline_set_state(cx, tx, &attempt->stored, attempt->transition->to, false);
}

static Status announce_and_end(Ctx *cx, Db *tx, const Attempt *attempt, json_t *files)
{
    const Transition *transition = attempt->transition;
    if (transition->event)
        TRY(attempt_raise(cx, tx, attempt, transition->event, NULL));
    json_t *result =
        JSON(cx->arena, "{s:s, s:I, s:O*}", "state", state_names[transition->to], "revision",
             (json_int_t)pipeline_deployed_revision(&attempt->stored), "files", files);
    return attempt_end(cx, tx, attempt, OPERATION_SUCCEEDED, result, NULL);
}

static Status take_objects(Ctx *cx, Attempt *attempt)
{
    TRY(pipeline_check_connection(cx, &attempt->stored, &attempt->pipeline));
    TRANSACTION(tx, cx, attempt->db);
    TRY(job_fence(cx, tx, &attempt->work->job));
    TRY(claims_take(cx, tx, &attempt->stored, attempt->operation.revision, &attempt->pipeline));
    return db_commit(cx, tx);
}

static Status conclude(Ctx *cx, Attempt *attempt, int64_t revision, const Deployed *deployed)
{
    StoredPipeline *stored = &attempt->stored;
    bool is_news = revision != stored->published_revision || stored->failed;
    TRANSACTION(tx, cx, attempt->db);
    TRY(attempt_save(cx, tx, attempt));
    TRY(pipeline_set_published(cx, tx, stored, revision, deployed));
    TRY(claims_trim(cx, tx, stored));
    TRY(watch_ensure(cx, tx, attempt->deployment.connection->name, deployed->scope));
    TRY(arrive(cx, tx, attempt));
    if (attempt->target->has_work && attempt->transition->to == STATE_RUNNING)
        TRY(timer_set(cx, tx, stored));
    if (deployed->run.id)
        TRY(run_record(cx, tx, stored, &deployed->run, attempt->operation.actor, &(bool){0}));
    if (run_calls_for_sweep(&attempt->pipeline, &deployed->run))
        TRY(operation_queue_sweep(cx, tx, stored));
    if (is_news)
        TRY(attempt_raise(cx, tx, attempt, EVENT_PIPELINE_PUBLISHED, NULL));
    return announce_and_end(cx, tx, attempt, deployed->files);
}

static Status publish(Ctx *cx, Attempt *attempt, int64_t revision)
{
    Deployed deployed = {0};
    TRY(attempt->target->publish(cx, &attempt->deployment, attempt->transition->to == STATE_RUNNING,
                                 &deployed));
    return conclude(cx, attempt, revision, &deployed);
}

/* Pipelines that append to one table are published in turn, or each would make it its own way. */
static Status take_turn(Ctx *cx, const Attempt *attempt)
{
    const Pipeline *pipeline = &attempt->pipeline;
    const Connection *connection = attempt->deployment.connection;
    if (pipeline->write.mode != MODE_APPEND)
        return OK;
    const char *table = name_text(cx->arena, pipeline->target.table);
    const char *where = pipeline->target.is_iceberg
                            ? connection->name
                            : text_lower(cx->arena, connection->snowflake.account);
    if (place_try(cx->arena, attempt->work->service->places,
                  arena_printf(cx->arena, "%s/%s", where, table), 1))
        return OK;
    error_set(cx, ERR_PENDING, "Another pipeline that appends to %s is being published.", table);
    cx->error->retry_after_ms = TURN_MS;
    return ERR_PENDING;
}

static Status deploy_latest(Ctx *cx, Attempt *attempt)
{
    TRY(attempt_deploy(cx, attempt, attempt->operation.revision));
    const Schedule *schedule = &attempt->pipeline.task.schedule;
    if (attempt->target->has_work && schedule->kind == SCHEDULE_CRON)
        TRY(timer_check_zone(cx, attempt->db, schedule_zone(schedule)));
    TRY(take_turn(cx, attempt));
    TRY(take_objects(cx, attempt));
    if (json_object_get(attempt->deployment.checkpoint, CHECKPOINT_UNCONFIRMED))
        return OK;
    return source_read_fields(cx, attempt->work->service, &attempt->stored, &attempt->deployment);
}

Status perform_publish(Ctx *cx, Attempt *attempt)
{
    Company company;
    bool shares_target;
    Deployment *deployment = &attempt->deployment;
    TRY(deploy_latest(cx, attempt));
    TRY(claims_are_shared(cx, attempt->db, &attempt->pipeline, &shares_target));
    TRY(operation_company(cx, attempt->db, &attempt->operation, &company));
    deployment->due_since = clock_steady() - (company.waited_ms > 0 ? company.waited_ms : 0);
    deployment->is_one_of_many = company.publishing >= MANY && !shares_target;
    return publish(cx, attempt, attempt->operation.revision);
}

Status perform_repair(Ctx *cx, Attempt *attempt)
{
    TRY(attempt_deploy(cx, attempt, attempt->stored.published_revision));
    attempt->deployment.repairs = true;
    return publish(cx, attempt, attempt->stored.published_revision);
}

Status perform_rebuild(Ctx *cx, Attempt *attempt)
{
    const StoredPipeline *stored = &attempt->stored;
    Options options;
    Pipeline published;
    TRY(options_decode(cx, ACTION_REBUILD, attempt->operation.options, &options, NULL));
    TRY(revision_load(cx, attempt->db, stored, stored->published_revision, &published));
    TRY(deploy_latest(cx, attempt));

    Deployed deployed = {0};
    Rebuild request = {&published, options.discard_rows, options.keep_target};
    TRY(attempt->target->rebuild(cx, &attempt->deployment, &request,
                                 attempt->transition->to == STATE_RUNNING, &deployed));
    return conclude(cx, attempt, attempt->operation.revision, &deployed);
}

Status perform_stop(Ctx *cx, Attempt *attempt)
{
    TRY(attempt_deploy(cx, attempt, pipeline_deployed_revision(&attempt->stored)));
    TRY(attempt->target->stop(cx, &attempt->deployment));

    TRANSACTION(tx, cx, attempt->db);
    TRY(attempt_save(cx, tx, attempt));
    TRY(arrive(cx, tx, attempt));
    return announce_and_end(cx, tx, attempt, NULL);
}

Status perform_delete(Ctx *cx, Attempt *attempt)
{
    const StoredPipeline *stored = &attempt->stored;
    const json_t *options = attempt->operation.options;
    if (stored->connection && !json_get_bool(options, "keep_objects")) {
        TRY(attempt_deploy(cx, attempt, pipeline_deployed_revision(stored)));
        TRY(attempt->target->remove(cx, &attempt->deployment, json_get_bool(options, "force")));
    }

    TRANSACTION(tx, cx, attempt->db);
    TRY(attempt_lock(cx, tx, attempt));
    TRY(attempt_raise(cx, tx, attempt, attempt->transition->event, NULL));
    TRY(pipeline_delete(cx, tx, stored));
    return attempt_end(cx, tx, attempt, OPERATION_SUCCEEDED, NULL, NULL);
}
