#include "planner.h"

#include <ctype.h>

#include "firn/base/buf.h"
#include "firn/base/text.h"
#include "ledger.h"
#include "marker.h"
#include "memo.h"

Action action_suspend_task(Arena *arena, ObjectName task, const char *reason)
{
    return (Action){SQLF(arena, "ALTER TASK {} SUSPEND", name_sql(arena, task)), reason};
}

static Action resume_task(Arena *arena, ObjectName task)
{
    return (Action){SQLF(arena, "ALTER TASK {} RESUME", name_sql(arena, task)),
                    "Start the task's schedule."};
}

Action action_pause_pipe(Arena *arena, ObjectName pipe, const char *reason)
{
    return (Action){
        SQLF(arena, "ALTER PIPE {} SET PIPE_EXECUTION_PAUSED = TRUE", name_sql(arena, pipe)),
        reason};
}

Action action_drop(Arena *arena, Kind kind, ObjectName name, const char *reason)
{
    return (Action){SQLF(arena, "DROP {} IF EXISTS {}", kind_sql(kind), name_sql(arena, name)),
                    reason};
}

Action action_note_unfinished(const Blueprint *blueprint)
{
    return (Action){RENDER(blueprint, "files_unfinished", {"attempts", ledger_attempts(blueprint)}),
                    "Note the files that the pipe has only begun, so that they load again.",
                    .cost = BILLED};
}

static Action resume_pipe(Arena *arena, ObjectName pipe)
{
    return (Action){
        SQLF(arena, "ALTER PIPE {} SET PIPE_EXECUTION_PAUSED = FALSE", name_sql(arena, pipe)),
        "Let the pipe load files.",
        /* After 14 days only force resumes a pipe. Catching up finds what its queue has lost. */
        .fallback = SQLF(arena, "SELECT SYSTEM$PIPE_FORCE_RESUME({}, 'staleness_check_override')",
                         name_literal(arena, pipe)),
    };
}

void planner_add(Planner *planner, Action action)
{
    PUSH(planner->arena, planner->plan->prepare, action);
}

void planner_hold_task(Planner *planner, const char *reason)
{
    if (planner->task_runs)
        planner_add(planner,
                    action_suspend_task(planner->arena, planner->pipeline->task.name, reason));
    planner->task_runs = false;
}

void planner_hold_pipe(Planner *planner, const char *reason)
{
    if (planner->pipe_runs)
        planner_add(planner,
                    action_pause_pipe(planner->arena, planner->pipeline->landing.pipe, reason));
    planner->pipe_runs = false;
}

Sql planner_named(const Planner *planner, Kind kind, ObjectName name, const Found *found, Sql how)
{
    Arena *arena = planner->arena;
    return found->exists
               ? SQLF(arena, "OR {} {} {}", how, kind_sql(kind), name_sql(arena, name))
               : SQLF(arena, "{} IF NOT EXISTS {}", kind_sql(kind), name_sql(arena, name));
}

Sql planner_comment(const Planner *planner, Sql text)
{
    Arena *arena = planner->arena;
    json_t *members = JSON(arena, "{s:s, s:s}", "pipeline", planner->pipeline->name, "hash",
                           marker_hash(arena, sql_text(arena, text)));
    return SQLF(arena, "COMMENT = {}", marker_sql(arena, members));
}

bool planner_is_current(const Planner *planner, const Found *found, Sql text)
{
    return text_equal(json_get_text(found->marker, "hash"),
                      marker_hash(planner->arena, sql_text(planner->arena, text)));
}

static const char *fold_space(Arena *arena, const char *text)
{
    Buf folded = {.arena = arena};
    for (bool gap = false; text && *text; text++) {
        bool space = isspace((unsigned char)*text);
        if (!space && gap && folded.length)
            buf_putc(&folded, ' ');
        if (!space)
            buf_putc(&folded, *text);
        gap = space;
    }
    return buf_text(&folded);
}

bool planner_shows(const Planner *planner, const Found *found, const char *column, Sql text)
{
    Arena *arena = planner->arena;
    const char *shown = row_text(found->row, column), *wanted = sql_text(arena, text);
    return text_equal(shown, wanted) ||
           text_equal(fold_space(arena, shown), fold_space(arena, wanted));
}

bool planner_targets_iceberg(const Planner *planner)
{
    const Found *target = &planner->found->target;
    return target->exists ? row_is(target->row, "is_iceberg", "Y")
                          : planner->pipeline->target.external_volume != NULL;
}

json_t *plan_objects(Arena *arena, const Pipeline *pipeline)
{
    json_t *objects = JSON(arena, "{}");
    ClaimList claims = pipeline_claims(arena, pipeline);
    EACH (claim, claims)
        json_object_set(objects, claim->role, JSON(arena, "s", claim->name));
    return objects;
}

/* A repair never starts afresh, which would apply every file again. */
static const json_t *find_anchor(Arena *arena, const Deployment *deployment, const Observed *found)
{
    bool direct = deployment->pipeline->load == LOAD_DIRECT;
    const json_t *marker = direct ? found->target.marker : found->landing.marker;
    if (marker || !deployment->repairs)
        return marker;
    return JSON(arena, "{s:s, s:O, s:O}", "role", direct ? "target" : "landing", "ledger",
                json_object_get(deployment->memo, MEMO_LEDGER), "generation",
                json_object_get(deployment->memo, MEMO_GENERATION));
}

/* A new landing table needs an id that no row of the ledger has. The ledger's row count gives one
 * without chance, so that a plan shows the very statements that publishing will send. */
static void choose_ledger(Planner *planner)
{
    Arena *arena = planner->arena;
    Blueprint *blueprint = &planner->plan->blueprint;
    const json_t *marker = planner->anchor ? planner->anchor : planner->found->lineage;
    blueprint->ledger = json_get_text(marker, "ledger");
    blueprint->generation = json_get_int(marker, "generation");
    if (blueprint->ledger)
        return;
    blueprint->generation = 1;
    blueprint->ledger = marker_hash(
        arena, arena_printf(arena, "%s %lld", name_text(arena, planner->pipeline->landing.table),
                            (long long)row_int(planner->found->files.row, "rows")));
}

static void plan_switches(Planner *planner, bool running)
{
    Arena *arena = planner->arena;
    const Pipeline *pipeline = planner->pipeline;
    if (!running) {
        planner_hold_task(planner, "Run nothing until the pipeline is started.");
        return;
    }
    if (pipeline->load == LOAD_PIPE && !planner->pipe_runs) {
        planner_add(planner, resume_pipe(arena, pipeline->landing.pipe));
        planner->plan->misses_files = true;
    }
    /* A task with neither schedule nor trigger cannot be resumed, and runs on request all the same.
     */
    if (!planner->task_runs && pipeline->task.schedule.kind != SCHEDULE_MANUAL)
        PUSH(arena, planner->plan->finish, resume_task(arena, pipeline->task.name));
}

Status plan_make(Ctx *cx, const Deployment *deployment, const Observed *found, bool running,
                 Plan *out)
{
    Arena *arena = cx->arena;
    const Pipeline *pipeline = deployment->pipeline;
    *out = (Plan){.blueprint = {arena, pipeline, .rerun_attempts = deployment->rerun_attempts}};
    Planner planner = {
        {cx, deployment},
        arena,
        pipeline,
        deployment->memo,
        found,
        find_anchor(arena, deployment, found),
        out,
        deployment->repairs,
        .pipe_runs = found->pipe_status.state && !text_starts(found->pipe_status.state, "PAUSED") &&
                     !text_starts(found->pipe_status.state, "STOPPED"),
        .task_runs = row_is(found->task.row, "state", "started"),
    };
    if (running && planner.pipe_runs)
        PUSH(arena, out->undo, resume_pipe(arena, pipeline->landing.pipe));
    if (running && planner.task_runs)
        PUSH(arena, out->undo, resume_task(arena, pipeline->task.name));

    ColumnList published;
    TRY(memo_check_whole(cx, deployment->memo));
    TRY(memo_columns(cx, deployment->memo, &published));
    out->starts_afresh = !planner.anchor;
    choose_ledger(&planner);
    plan_guards(&planner);
    if (!planner.review.refused)
        plan_columns(&planner, published);
    if (!planner.review.refused)
        plan_cdc(&planner);
    if (planner.review.refused)
        return ERR_INVALID;

    /* A paused pipe queues the files that it hears of, and without history they must not load. */
    bool first_start = running && !json_object_get(deployment->memo, MEMO_STARTED_AT);
    plan_tables(&planner);
    plan_intake(&planner, first_start && !pipeline->source.load_history);
    if (!running)
        planner_hold_pipe(&planner, "Load nothing until the pipeline is started.");
    plan_task(&planner);
    plan_switches(&planner, running);
    return OK;
}
