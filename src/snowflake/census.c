#include "census.h"

#include "failure.h"
#include "firn/base/text.h"
#include "library.h"

/* One pipe that may not be asked about fails its whole statement, which is then split to find it.
 */
enum { MAX_SPLITS = 16 };

/* The objects of one kind in one schema. */
struct Stock {
    Kind kind;
    ObjectName schema; /* with an empty name */
    Shelf shelf;
    const Trouble *trouble; /* why an object may exist that is not on it */
};

static const Trouble cut_short = {
    "Snowflake lists no more than 10,000 of them in a schema.",
    "Land some of the pipelines in another schema.",
};

static const Trouble no_state = {"Snowflake gave no state.", "Try SYSTEM$PIPE_STATUS by hand."};

Status census_excuse(Census *census, Status status, const Trouble **out)
{
    Ctx *cx = census->cx;
    *out = NULL;
    if (status == OK || status == ERR_CANCELLED || status == ERR_INTERRUPTED)
        return status;
    Trouble *trouble = NEW(cx->arena, Trouble);
    *trouble = (Trouble){cx->error->message, cx->error->hint, status == ERR_UNAVAILABLE,
                         failure_is_denial(cx)};
    if (trouble->is_outage)
        census->fatal = trouble;
    *out = trouble;
    return OK;
}

Status census_open(Ctx *cx, const Connection *connection, Census *out)
{
    library_tidy(); /* as a census is taken regularly */
    *out = (Census){cx};
    Row row = {0};
    Status status = client_open(cx, connection, NULL, &out->client);
    if (status == OK)
        status =
            client_row(cx, &out->client, FREE,
                       SQL("SELECT CURRENT_ROLE() AS ROLE_NAME, CURRENT_TIMESTAMP() AS NOW"), &row);
    out->now = row_time(row, "now");
    out->role = row_text(row, "role_name");
    return census_excuse(out, status, &out->fatal);
}

Status census_ask(Census *census, Sql statement, RowList *rows, const Trouble **trouble)
{
    *rows = (RowList){0};
    *trouble = census->fatal;
    if (*trouble)
        return OK;
    return census_excuse(census, client_query(census->cx, &census->client, FREE, statement, rows),
                         trouble);
}

static Status take_stock(Census *census, Stock *stock)
{
    stock->trouble = census->fatal;
    if (!stock->trouble)
        TRY(census_excuse(
            census,
            shelf_list(census->cx, &census->client, stock->kind, stock->schema, &stock->shelf),
            &stock->trouble));
    if (!stock->trouble && stock->shelf.is_cut)
        stock->trouble = &cut_short;
    return OK;
}

Status census_find(Census *census, Kind kind, ObjectName name, Sight *out)
{
    Arena *arena = census->cx->arena;
    ObjectName schema = name_beside(name, "");
    Stock *stock = NULL;
    EACH (each, census->stocks)
        if ((*each)->kind == kind && name_equal((*each)->schema, schema))
            stock = *each;
    if (!stock) {
        stock = NEW(arena, Stock);
        *stock = (Stock){kind, schema};
        PUSH(arena, census->stocks, stock);
        TRY(take_stock(census, stock));
    }
    *out = (Sight){name, shelf_find(arena, &stock->shelf, name.name)};
    out->trouble = out->found.exists ? NULL : stock->trouble;
    return OK;
}

static Status probe_some(Census *census, PipeProbe **probes, size_t count, int *splits)
{
    Arena *arena = census->cx->arena;
    SqlList calls = {0};
    for (size_t i = 0; i < count; i++)
        PUSH(arena, calls, pipe_status_sql(arena, probes[i]->name, i));
    RowList rows;
    const Trouble *trouble;
    TRY(census_ask(census, SQLF(arena, "SELECT {}", sql_commas(arena, calls)), &rows, &trouble));
    if (trouble && !census->fatal && count > 1 && *splits < MAX_SPLITS) {
        ++*splits;
        TRY(probe_some(census, probes, count / 2, splits));
        return probe_some(census, probes + count / 2, count - count / 2, splits);
    }

    Row row = rows.count ? rows.items[0] : (Row){0};
    for (size_t i = 0; i < count; i++) {
        json_t *status = json_try(arena, pipe_status_cell(arena, row, i));
        if (json_get_text(status, "executionState"))
            probes[i]->status = status;
        else
            probes[i]->trouble = trouble ? trouble : &no_state;
    }
    return OK;
}

Status census_probe(Census *census, PipeProbeList probes)
{
    int splits = 0;
    for (size_t done = 0; done < probes.count; done += PIPES_AT_ONCE) {
        size_t left = probes.count - done;
        TRY(probe_some(census, probes.items + done, left < PIPES_AT_ONCE ? left : PIPES_AT_ONCE,
                       &splits));
    }
    return OK;
}
