/* Each metric is a query, whose columns are its labels and `value`. A series starts at zero rather
 * than at its first count, which Prometheus would not see as an increase. */
#include "firn/store/metrics.h"

#include <string.h>

#include "firn/model/file.h"
#include "firn/model/run.h"
#include "firn/store/operations.h"
#include "firn/store/queue.h"
#include "query.h"

#define AGE(time) "coalesce(greatest(0, floor(extract(epoch FROM now() - " time "))), 0)::bigint"

/* The words of one of the lists in `vocabulary`, as a table with that one column. */
#define EACH_OF(list, column) " json_array_elements_text($1::json->'" list "') AS " column

#define PIPELINE "SELECT pipelines.name AS pipeline, "
#define RUN_TOTALS(list, column)                                                       \
    PIPELINE column ", coalesce(total, 0) AS value FROM pipelines CROSS JOIN" EACH_OF( \
        list, column) " LEFT JOIN run_totals ON pipeline_id = id AND run_totals.name = " column

// clang-format off
static const struct {
    Metric metric;
    const char *sql;
} metrics[] = {
    {{"firn_queue_jobs", "Jobs that are waiting or in hand."},
     "SELECT word AS kind, count(id) AS value FROM" EACH_OF("jobs", "word")
     " LEFT JOIN jobs ON kind = word GROUP BY word"},

    {{"firn_queue_age_seconds", "How long the oldest job that is ready has waited for a worker."},
     "SELECT word AS kind, " AGE("min(due_at)") " AS value FROM" EACH_OF("jobs", "word")
     " LEFT JOIN (SELECT DISTINCT ON (kind, lane) * FROM jobs ORDER BY kind, lane, id) AS heads"
     "  ON kind = word AND (owner IS NULL OR lease_until < now()) GROUP BY word"},

    {{"firn_queue_failing_jobs", "Jobs whose last attempt failed, and that will be tried again."},
     "SELECT word AS kind, count(id) AS value FROM" EACH_OF("jobs", "word")
     " LEFT JOIN jobs ON kind = word AND failures > 0 GROUP BY word"},

    {{"firn_operations_total", "Operations that have ended."},
     "SELECT kind, ending AS outcome, coalesce(total, 0) AS value"
     " FROM" EACH_OF("actions", "kind") " CROSS JOIN" EACH_OF("endings", "ending")
     " LEFT JOIN outcomes ON (job, subject, outcome) = ('operation', kind, ending)"},

    {{"firn_deliveries_total", "Attempts to send an event to a channel."},
     "SELECT name AS channel, ending AS outcome, coalesce(total, 0) AS value"
     " FROM resources CROSS JOIN" EACH_OF("attempts", "ending")
     " LEFT JOIN outcomes ON (job, subject, outcome) = ('delivery', name, ending)"
     " WHERE kind = 'channel'"},

    {{"firn_pipeline_state", "1 for the state that the pipeline is in, and 0 for the others."},
     PIPELINE "word AS state, (word = state)::int AS value"
     " FROM pipelines," EACH_OF("states", "word")},

    {{"firn_pipeline_health", "1 for the health that the pipeline has, and 0 for the others."},
     PIPELINE "word AS health, (word = found)::int AS value"
     " FROM (SELECT name, health FROM pipelines_now OFFSET 0) AS pipelines (name, found)," EACH_OF("healths", "word")},

    {{"firn_pipeline_lag_seconds", "How long firn has known of the oldest file yet to be applied."},
     PIPELINE "lag_of(id) AS value FROM pipelines"},

    {{"firn_pipeline_files", "The files in the source, as of the last look."},
     PIPELINE "word AS state, coalesce(count, 0) AS value"
     " FROM pipelines CROSS JOIN" EACH_OF("files", "word") " LEFT JOIN ("
     "  SELECT pipeline_id, state, count(*) FROM files WHERE in_source GROUP BY 1, 2"
     " ) AS counted ON pipeline_id = id AND counted.state = word"},

    {{"firn_pipeline_runs_total", "Runs that firn has learnt of."}, RUN_TOTALS("runs", "outcome")},

    {{"firn_pipeline_rows_total", "The row counts of the runs that succeeded."},
     RUN_TOTALS("rows", "outcome")},
};
// clang-format on

static json_t *words_of(Arena *arena, const char *const *names, size_t limit)
{
    json_t *words = JSON(arena, "[]");
    for (size_t i = 0; i < limit && names[i]; i++)
        if (*names[i])
            json_array_append_new(words, json_string(names[i]));
    return words;
}

static json_t *vocabulary(Arena *arena)
{
    const char *jobs[JOB_KINDS];
    for (JobKind kind = 0; kind < JOB_KINDS; kind++)
        jobs[kind] = job_kinds[kind].name;
    const struct {
        const char *name;
        const char *const *words;
        size_t limit;
    } lists[] = {
        {"jobs", jobs, JOB_KINDS},
        {"actions", action_names, SIZE_MAX},
        {"endings", operation_state_names + OPERATION_SUCCEEDED, SIZE_MAX},
        {"attempts", (const char *[]){"delivered", "retried", "failed"}, 3},
        {"states", state_names, SIZE_MAX},
        {"healths", (const char *[]){"healthy", "degraded", "unknown"}, 3},
        {"files", file_state_names, SIZE_MAX},
        {"runs", (const char *[]){"succeeded", "failed"}, 2},
        {"rows", row_count_names, ROW_COUNTS},
    };
    json_t *all = JSON(arena, "{}");
    for (size_t i = 0; i < COUNT(lists); i++)
        json_object_set(all, lists[i].name, words_of(arena, lists[i].words, lists[i].limit));
    return all;
}

typedef struct {
    const char *name;
    Buf text;
} Family;

static void add_sample(json_t *sample, void *data)
{
    Family *family = data;
    metric_add(&family->text, family->name, sample);
}

Status metrics_write(Ctx *cx, Db *db, TextList *out)
{
    const char *words = db_json(cx, vocabulary(cx->arena));
    for (size_t i = 0; i < COUNT(metrics); i++) {
        CTX_SCOPE(scope, cx);
        Family family = {metrics[i].metric.name, {.arena = scope->arena}};
        const char *parts[] = {metrics[i].sql, words};
        metric_begin(&family.text, metrics[i].metric);
        TRY(db_each(scope, db, (Statement){parts, strstr(parts[0], "$1") ? 2 : 1}, add_sample,
                    &family));
        PUSH(cx->arena, *out, arena_strdup(cx->arena, buf_text(&family.text)));
    }
    return OK;
}
