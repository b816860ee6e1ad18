#include "rejects.h"

#include "firn/base/text.h"
#include "firn/model/refusal.h"
#include "operations.h"

Status rejects_store(Ctx *cx, const Site *site, const Reading *reading, IncomingList files,
                     const Run *run, json_t *state)
{
    Arena *arena = cx->arena;
    int64_t count = run->rows[ROWS_REJECTED], known = 0;
    json_t *list = json_object_get(state, "rejects"), *file;
    size_t i;
    if (count == 0)
        return OK;
    json_array_foreach (list, i, file)
        known += json_get_int(file, "rows");

    SqlList urls = {0}, loads = {0};
    EACH (each, files) {
        const char *folder = reading->pipeline->source.folder.url;
        PUSH(arena, urls,
             sql_standard_literal(arena, arena_printf(arena, "%s%s", folder, each->file.path)));
        PUSH(arena, loads, sql_number(arena, each->loaded_at));
    }
    json_t *tail = side_take_tail(arena, list, count);
    Sql older = SQL_NONE;
    json_array_foreach (tail, i, file)
        count += json_get_int(file, "rows");
    if (json_array_size(tail)) {
        TRY(side_fetch(cx, site->side, reading->workshop, tail, &older));
        older = SQLF(arena, "UNION ALL BY NAME FROM {}", older);
    }
    Scratch copy = workshop_scratch(arena, reading->workshop, ".parquet");
    TRY(workshop_run(
        cx, reading->workshop,
        SQL_FILL(
            arena, workshop_template(arena, "rejects_store"), {"known", sql_number(arena, known)},
            {"urls", sql_commas(arena, urls)}, {"loads", sql_commas(arena, loads)},
            {"limit", sql_number(arena, MAX_RAW)}, {"run", sql_standard_literal(arena, run->id)},
            {"time", sql_number(arena, run->started_at)}, {"older", older}, {"file", copy.name}),
        NULL));
    const char *name = side_name(arena, "rejects");
    side_append(list, name, count);
    return io_send(cx, site->side.io, copy.path, side_url(arena, site->side, name));
}

Status rejects_retry(Ctx *cx, const Site *site, const Reading *reading, const Entry *entry,
                     int64_t index, Incoming *incoming, Sql *kept)
{
    Arena *arena = cx->arena;
    Sql lines = SQL("SELECT 0");
    json_t *answer;
    if (entry->rejected && sql_is_empty(*kept))
        TRY(side_fetch(cx, site->side, reading->workshop, json_object_get(site->state, "rejects"),
                       kept));
    if (entry->rejected)
        lines = SQLF(arena, "SELECT line FROM {} WHERE url = {} AND loaded_at = {} AND run = {}",
                     *kept, sql_standard_literal(arena, entry->url),
                     sql_number(arena, entry->loaded_at), sql_standard_literal(arena, entry->run));
    TRY(workshop_run(cx, reading->workshop,
                     SQL_FILL(arena, workshop_template(arena, "rejects_retry"),
                              {"file", sql_number(arena, index)}, {"lines", lines}),
                     &answer));
    const json_t *counts = json_array_get(answer, 0);
    incoming->rejected = json_get_int(counts, "rejected");
    incoming->skipped = entry->rejected - incoming->rejected - json_get_int(counts, "valid");
    return OK;
}

static RejectState state_of(const Ledger *ledger, const json_t *row)
{
    const Entry *own = NULL, *versions = ledger_versions(ledger, json_get_text(row, "url"));
    for (const Entry *entry = versions; entry; entry = entry->earlier)
        own = entry->loaded_at == json_get_int(row, "loaded_at") ? entry : own;
    if (own && !text_equal(own->run, json_get_text(row, "last_run")))
        return REJECT_APPLIED;
    for (const Entry *entry = versions; own && entry; entry = entry->earlier)
        if (entry->modified > own->modified ||
            (entry->modified == own->modified && entry->loaded_at > own->loaded_at))
            return REJECT_SUPERSEDED;
    return REJECT_OPEN;
}

static Reject read_reject(const Ledger *ledger, const char *folder, const json_t *row)
{
    const char *url = json_get_text(row, "url");
    return (Reject){.path = text_starts(url, folder) ? url + strlen(folder) : url,
                    .row = json_get_int(row, "line"),
                    .column = json_get_text(row, "column"),
                    .reason = json_get_text(row, "reason"),
                    .raw = json_get_text(row, "raw"),
                    .raw_is_cut = json_get_int(row, "is_cut"),
                    .run = json_get_text(row, "run"),
                    .time = json_get_int(row, "time"),
                    .state = state_of(ledger, row)};
}

static Status filter_of(Ctx *cx, const char *folder, const RejectQuery *query, Sql *out)
{
    Arena *arena = cx->arena;
    int64_t before = INT64_MAX;
    if (query->cursor && !text_to_int(query->cursor, &before))
        return REFUSE(cx, "/query/cursor", "Pass the `next` of the page before.",
                      "is not a cursor of this list");
    const struct {
        Sql column;
        const char *value;
    } filters[] = {
        {SQL("url"), query->path ? arena_printf(arena, "%s%s", folder, query->path) : NULL},
        {SQL("run"), query->run},
        {SQL("\"column\""), query->column},
    };
    *out = SQLF(arena, "number < {}", sql_number(arena, before));
    for (size_t i = 0; i < COUNT(filters); i++)
        if (filters[i].value)
            *out = SQLF(arena, "{} AND {} = {}", *out, filters[i].column,
                        sql_standard_literal(arena, filters[i].value));
    return OK;
}

Status iceberg_rejects(Ctx *cx, const Deployment *deployment, const RejectQuery *query,
                       RejectPage *out)
{
    Arena *arena = cx->arena;
    const char *folder = deployment->pipeline->source.folder.url;
    Sql filter, kept;
    Site site;
    *out = (RejectPage){0};
    TRY(filter_of(cx, folder, query, &filter));
    TRY(site_open(cx, deployment, &site));
    const json_t *files = json_object_get(site.state, "rejects");
    if (json_array_size(files) == 0)
        return OK;

    Ledger ledger;
    Workshop workshop;
    json_t *rows, *row;
    size_t i;
    TRY(site_ledger(cx, &site, &ledger));
    TRY(workshop_open(cx, deployment->connection, &workshop));
    TRY(side_fetch(cx, site.side, &workshop, files, &kept));
    TRY(workshop_run(cx, &workshop,
                     SQL_FILL(arena, workshop_template(arena, "rejects_read"), {"kept", kept},
                              {"filter", filter}, {"limit", sql_number(arena, query->limit + 1)}),
                     &rows));
    json_array_foreach (rows, i, row) {
        if (i < (size_t)query->limit)
            PUSH(arena, out->rejects, read_reject(&ledger, folder, row));
        else
            out->next =
                json_write(arena, json_object_get(json_array_get(rows, i - 1), "number"), 0);
    }
    return OK;
}
