/* Whatever a shared listing leaves in doubt is looked up by name. */
#include "look.h"

#include <stdatomic.h>

#include "firn/base/text.h"
#include "library.h"
#include "memo.h"
#include "tables.h"

typedef struct {
    Ctx *cx;
    const Client *client;
    int64_t since;
} Looker;

/* What a shelf is to be filled with. */
typedef struct {
    ObjectName schema;
    Kind kind;
    TextList pipes;
} Order;

static Status fill_objects(Ctx *cx, const Client *client, const void *data, Shelf *out)
{
    const Order *order = data;
    return shelf_list(cx, client, order->kind, order->schema, out);
}

static Status fill_columns(Ctx *cx, const Client *client, const void *data, Shelf *out)
{
    return shelf_list_columns(cx, client, ((const Order *)data)->schema, out);
}

static Status fill_statuses(Ctx *cx, const Client *client, const void *data, Shelf *out)
{
    const Order *order = data;
    return shelf_list_statuses(cx, client, order->schema, order->pipes, out);
}

static Status borrow(const Looker *looker, Loan loan, const Order *order, const Shelf **out)
{
    Arena *arena = looker->cx->arena;
    loan.title = arena_printf(arena, "%s IN %s", loan.title,
                              sql_text(arena, name_schema_sql(arena, order->schema)));
    loan.since = looker->since;
    loan.data = order;
    return library_borrow(looker->cx, looker->client, &loan, out);
}

static Status borrow_objects(const Looker *looker, Kind kind, ObjectName name, const Shelf **out)
{
    const char *title = sql_text(looker->cx->arena, kind_sql(kind));
    return borrow(looker, (Loan){title, .fill = fill_objects}, &(Order){name, kind}, out);
}

static Status borrow_columns(const Looker *looker, ObjectName name, const Shelf **out)
{
    return borrow(looker, (Loan){"COLUMN", .fill = fill_columns}, &(Order){name}, out);
}

/* Each look begins with another listing, so that threads fetch them side by side. */
static Status borrow_ahead(const Looker *looker, ObjectName name)
{
    static _Atomic unsigned looks;
    const Shelf *shelf;
    unsigned turn = looks++ % (KIND_TASK + 2);
    return turn > KIND_TASK ? borrow_columns(looker, name, &shelf)
                            : borrow_objects(looker, turn, name, &shelf);
}

static Status find(const Looker *looker, Kind kind, ObjectName name, Found *out)
{
    if (looker->since) {
        const Shelf *shelf;
        TRY(borrow_objects(looker, kind, name, &shelf));
        *out = shelf_find(looker->cx->arena, shelf, name.name);
        if (out->exists || !shelf->is_cut)
            return OK;
    }
    return observe_object(looker->cx, looker->client, kind, name, out);
}

static Status find_table(const Looker *looker, ObjectName name, Found *out)
{
    Ctx *cx = looker->cx;
    TRY(find(looker, KIND_TABLE, name, out));
    if (!out->exists)
        return OK;

    size_t at;
    const Shelf *shelf = &(Shelf){0};
    if (looker->since)
        TRY(borrow_columns(looker, name, &shelf));
    if (!shelf_place(shelf, name.name, &at))
        return observe_columns(cx, looker->client, name, &out->columns);
    for (const Row *row = shelf->rows.items + at, *end = shelf->rows.items + shelf->rows.count;
         row < end && text_equal(row_text(*row, "table_name"), name.name); row++)
        PUSH(cx->arena, out->columns, column_as_shown(cx->arena, *row));
    return OK;
}

/* Asks about a pipe together with its neighbours in the listing. Leaves NULL if that fails. */
static Status share_status(const Looker *looker, ObjectName pipe, const char **status)
{
    Arena *arena = looker->cx->arena;
    const Shelf *pipes, *statuses;
    size_t at;
    TRY(borrow_objects(looker, KIND_PIPE, pipe, &pipes));
    if (!shelf_place(pipes, pipe.name, &at))
        return OK;

    /* Another role's pipe may not be asked about. */
    Order order = {pipe};
    const char *owner = row_text(pipes->rows.items[at], "owner");
    size_t first = at - at % PIPES_AT_ONCE;
    for (size_t i = first; i < first + PIPES_AT_ONCE && i < pipes->rows.count; i++)
        if (text_equal(row_text(pipes->rows.items[i], "owner"), owner))
            PUSH(arena, order.pipes, row_text(pipes->rows.items[i], "name"));
    const char *title = arena_printf(arena, "STATUS %s", text_join(arena, order.pipes, "\n"));
    TRY(borrow(looker, (Loan){title, .fill = fill_statuses}, &order, &statuses));
    if (shelf_place(statuses, pipe.name, &at))
        *status = pipe_status_cell(arena, statuses->rows.items[0], at);
    return OK;
}

static Status find_status(const Looker *looker, ObjectName pipe, PipeStatus *out)
{
    const char *status = NULL;
    if (looker->since)
        TRY(share_status(looker, pipe, &status));
    *out = pipe_status_read(looker->cx->arena, status);
    return out->state ? OK : observe_pipe(looker->cx, looker->client, pipe, out);
}

Status look_at_pipeline(Ctx *cx, const Client *client, const Pipeline *pipeline, int64_t since,
                        Observed *out)
{
    *out = (Observed){0};
    const Looker *looker = &(Looker){cx, client, since};
    ObjectName landing = pipeline->landing.table;
    bool lands = pipeline->load != LOAD_DIRECT;
    const struct {
        bool wanted;
        Kind kind;
        ObjectName name;
        Found *found;
    } objects[] = {
        {true, KIND_TABLE, name_beside(landing, FILES_TABLE), &out->files},
        {true, KIND_TABLE, name_beside(landing, RUNS_TABLE), &out->runs},
        {true, KIND_TABLE, name_beside(landing, REJECTS_TABLE), &out->rejects},
        {true, KIND_FILE_FORMAT, pipeline->landing.file_format, &out->file_format},
        {true, KIND_STAGE, pipeline->landing.stage, &out->stage},
        {lands, KIND_STREAM, pipeline->landing.stream, &out->stream},
        {pipeline->load == LOAD_PIPE, KIND_PIPE, pipeline->landing.pipe, &out->pipe},
        {true, KIND_TASK, pipeline->task.name, &out->task},
    };
    if (since)
        TRY(borrow_ahead(looker, landing));
    for (size_t i = 0; i < COUNT(objects); i++)
        if (objects[i].wanted)
            TRY(find(looker, objects[i].kind, objects[i].name, objects[i].found));
    if (out->pipe.marker)
        TRY(find_status(looker, pipeline->landing.pipe, &out->pipe_status));

    TRY(find_table(looker, pipeline->target.table, &out->target));
    if (lands)
        TRY(find_table(looker, landing, &out->landing));
    if (pipeline_has_log(pipeline))
        TRY(find_table(looker, pipeline_changes_table(cx->arena, pipeline), &out->changes));
    return OK;
}

Status look_at_deployment(Ctx *cx, const Client *client, const Deployment *deployment,
                          int64_t since, Observed *out)
{
    ObjectName pipe;
    TRY(look_at_pipeline(cx, client, deployment->pipeline, since, out));
    if (deployment->pipeline->load != LOAD_COPY ||
        !memo_object(cx->arena, deployment->memo, "pipe", &pipe))
        return OK;
    return observe_object(cx, client, KIND_PIPE, pipe, &out->old_pipe);
}
