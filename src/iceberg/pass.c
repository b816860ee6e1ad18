#include "pass.h"

#include "firn/base/clock.h"
#include "firn/base/log.h"
#include "firn/base/text.h"
#include "fold.h"
#include "harvest.h"
#include "rejects.h"
#include "upkeep.h"
#include "write.h"

/* In the checkpoint. */
#define RUN_ID "run"
#define IN_DOUBT "in_doubt"

/* Of folding again for a table that others have changed, before reading again too. */
enum { MAX_FOLDS = 8, FIRST_WAIT = 20, LONGEST_WAIT = 2000 };

/* No commit takes this long, so an older file that no snapshot holds is an orphan. */
#define ORPHAN_AGE DAYS(1)

Run pass_begin(Arena *arena, const Deployment *deployment)
{
    if (!json_object_get(deployment->checkpoint, RUN_ID))
        json_object_set(deployment->checkpoint, RUN_ID, JSON(arena, "s", crypto_uuid(arena)));
    return (Run){json_get_text(deployment->checkpoint, RUN_ID), .started_at = clock_now()};
}

bool pass_may_have_committed(const Deployment *deployment)
{
    return json_get_int(deployment->checkpoint, IN_DOUBT) > 0;
}

static json_t *encode_run(Arena *arena, const Run *run)
{
    json_t *kept = run_encode(arena, run);
    json_object_set_new(kept, "started_at", json_integer(run->started_at));
    json_object_set_new(kept, "finished_at", json_integer(run->finished_at));
    return kept;
}

bool pass_last_run(const Site *site, Run *out)
{
    const json_t *kept = json_object_get(site->state, "run");
    *out = (Run){json_get_text(kept, "id"), .started_at = json_get_int(kept, "started_at"),
                 .finished_at = json_get_int(kept, "finished_at"),
                 .files = json_get_int(kept, "files"), .warning = json_get_text(kept, "warning")};
    for (RowCount count = 0; count < ROW_COUNTS; count++)
        out->rows[count] = json_get_int(json_object_get(kept, "rows"), row_count_names[count]);
    return out->id;
}

/* For a rebuild to know whether the table has rows that no file would bring back. */
static void count_rows(Arena *arena, const Pass *pass, const Run *run, json_t *state)
{
    const Write *write = &pass->site->deployment->pipeline->write;
    const int64_t *rows = run->rows;
    int64_t before = pass->replaces ? 0 : site_rows(pass->site);
    bool is_whole = (write->mode == MODE_OVERWRITE || write->delete_missing) && !run->warning &&
                    rows[ROWS_INSERTED] + rows[ROWS_UPDATED] + rows[ROWS_UNCHANGED] > 0;
    bool has_others = json_get_bool(state, "has_other_rows") || before < 0 ||
                      before > json_get_int(state, "rows") || site_has_gained_rows(pass->site);
    json_object_update(state, JSON(arena, "{s:I, s:b}", "rows",
                                   (json_int_t)(before + rows[ROWS_INSERTED] - rows[ROWS_DELETED]),
                                   "has_other_rows", has_others && !is_whole));
}

static Status commit_once(Ctx *cx, Site *site, json_t *state, Commit *commit)
{
    const Deployment *deployment = site->deployment;
    int64_t doubts = json_get_int(deployment->checkpoint, IN_DOUBT);
    json_object_set_new(deployment->checkpoint, IN_DOUBT, json_integer(doubts + 1));
    TRY(deployment->progress.save(cx, deployment));
    Status status = site_commit(cx, site, state, commit);
    if (status == ERR_STALE || status == ERR_UPSTREAM)
        json_object_set_new(deployment->checkpoint, IN_DOUBT, json_integer(doubts));
    return status;
}

static Status fold_and_commit(Ctx *cx, const Pass *pass, const Harvest *harvest, const json_t *base)
{
    Arena *arena = cx->arena;
    Site *site = pass->site;
    const Pipeline *pipeline = site->deployment->pipeline;
    json_t *state = json_own(arena, json_deep_copy(base));
    Fold fold = {pipeline,
                 &site->table,
                 pass->bindings,
                 harvest->files,
                 .side = site->side,
                 .log = json_object_get(state, "log"),
                 .replaces = pass->replaces};
    if (pipeline->write.delete_missing)
        EACH (listed, harvest->backlog)
            PUSH(arena, fold.listing, backlog_shown(listed));

    Commit commit = {0};
    Run *run = harvest->run;
    run->warning = NULL;
    TRY(fold_changes(cx, harvest->reading.workshop, &fold, &commit, run));
    run->finished_at = clock_now();
    if (!pass->replaces && json_equal(state, site->state))
        return OK;
    count_rows(arena, pass, run, state);
    EACH (each, harvest->files)
        if (each->error && !run->warning)
            run->warning = arena_printf(arena, "%s could not be read.", each->file.path);
    json_object_set(state, "run", encode_run(arena, run));
    return commit_once(cx, site, state, &commit);
}

/* What has been read still holds if the other writer left the state and the columns alone. */
static Status catch_up_with_table(Ctx *cx, const Pass *pass, int folds)
{
    Site *site = pass->site, now;
    TRY(ctx_sleep(cx, backoff(folds, FIRST_WAIT, LONGEST_WAIT)));
    if (!pass->replaces && folds < MAX_FOLDS) {
        TRY(site_open(cx, site->deployment, &now));
        if (text_equal(now.state_url, site->state_url) &&
            now.table.schema_id == site->table.schema_id) {
            *site = now;
            return site_check(cx, site);
        }
    }
    return FAIL(cx, ERR_PENDING, "Another writer has changed the table.");
}

static Status compact(Ctx *cx, const Pass *pass, Workshop *workshop)
{
    Table *table = &pass->site->table;
    IceFieldList keys = {0};
    Commit commit = {.same_rows = true};
    if (table_check(cx, table, true) == ERR_CONFLICT)
        return OK;
    EACH (name, pass->site->deployment->pipeline->write.keys) {
        /* The table may by now be a later version than the run's, with other columns. */
        const IceField *key = ice_field_named(table->fields, *name);
        if (key)
            PUSH(cx->arena, keys, *key);
    }
    TRY(write_compacted(cx, workshop, table, keys, &commit));
    return commit.removed.count ? table_commit(cx, table, &commit) : OK;
}

static Status keep_up(Ctx *cx, const Pass *pass, Workshop *workshop)
{
    Site *site = pass->site;
    json_t *memo = site->deployment->memo;
    int64_t now = clock_now();
    TRY(compact(cx, pass, workshop));
    TRY(upkeep_expire(cx, &site->table));
    if (now - json_get_int(memo, MEMO_SWEPT_AT) < ORPHAN_AGE)
        return OK;
    json_object_set_new(memo, MEMO_SWEPT_AT, json_integer(now));
    TRY(upkeep_remove_orphans(cx, &site->table, now - ORPHAN_AGE));
    return site_remove_orphans(cx, site, now - ORPHAN_AGE);
}

static bool has_work(const Pass *pass, Backlog backlog)
{
    EACH (listed, backlog)
        if (listed->is_due)
            return true;
    return pass->replaces || json_is_true(json_at(pass->site->state, "log/snapshot/held_back"));
}

/* Each run would load what the one before it wrote. */
static Status refuse_own_files(Ctx *outer, const Site *site, Backlog backlog)
{
    CTX_SCOPE(cx, outer);
    Arena *arena = cx->arena;
    const char *folders[] = {
        io_normal_url(arena, table_data_folder(arena, &site->table)),
        io_normal_url(arena, table_metadata_folder(arena, &site->table)),
        io_normal_url(arena, site->side.folder),
    };
    EACH (listed, backlog) {
        const char *url = listed->is_due ? io_normal_url(arena, listed->url) : NULL;
        for (size_t i = 0; url && i < COUNT(folders); i++)
            if (folders[i] && text_starts(url, folders[i]))
                return FAIL_HINT(outer, ERR_CONFLICT, "Narrow source.url or source.pattern.",
                                 "%s is one of the table's own files.", listed->url);
    }
    return OK;
}

Status pass_make(Ctx *cx, Pass *pass, Run *run)
{
    Site *site = pass->site;
    const Deployment *deployment = site->deployment;
    Storage source;
    Workshop workshop;
    Harvest harvest = {
        site,
        {&workshop, deployment->pipeline, pass->bindings, pass->mask_columns, &source},
        &pass->ledger,
        .run = run};
    Deployment asking = *deployment;
    if (pass->asked)
        asking.memo = JSON(cx->arena, "{s:O}", MEMO_ASKED, pass->asked);
    TRY(backlog_list(cx, &asking, &pass->ledger, &harvest.backlog));
    run->finished_at = clock_now();
    if (!has_work(pass, harvest.backlog))
        return OK;
    TRY(refuse_own_files(cx, site, harvest.backlog));

    json_t *state = json_own(cx->arena, json_deep_copy(site->state));
    TRY(workshop_open(cx, deployment->connection, &workshop));
    TRY(backlog_source(cx, deployment, &source));
    TRY(harvest_files(cx, &harvest));
    TRY(rejects_store(cx, site, &harvest.reading, harvest.files, run, state));
    TRY(ledger_store(cx, site->side, &pass->ledger, json_object_get(state, "ledger")));
    Status status;
    for (int folds = 1; (status = fold_and_commit(cx, pass, &harvest, state)) == ERR_STALE; folds++)
        TRY(catch_up_with_table(cx, pass, folds));
    TRY(status);
    /* The rows are in, and the next run will try again. */
    if (keep_up(cx, pass, &workshop) != OK)
        log_failure(cx, "upkeep of a table was left undone");
    return OK;
}
