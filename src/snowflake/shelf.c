#include "shelf.h"

#include "firn/base/text.h"
#include "marker.h"

static void set_place(Shelf *shelf, const char *name, size_t place)
{
    json_object_set_new(shelf->places, name, json_integer((json_int_t)place));
}

Status shelf_list(Ctx *cx, const Client *client, Kind kind, ObjectName schema, Shelf *out)
{
    Arena *arena = cx->arena;
    bool pages = kind == KIND_TABLE || kind == KIND_STREAM || kind == KIND_TASK;
    Sql show = SQLF(arena, "SHOW {}S IN SCHEMA {}", kind_sql(kind), name_schema_sql(arena, schema));
    if (pages)
        show = SQLF(arena, "{} LIMIT {}", show, sql_number(arena, SHOW_LIMIT));

    *out = (Shelf){.places = JSON(arena, "{}")};
    for (Sql statement = show;;) {
        RowList page;
        const char *last = NULL;
        TRY(client_query(cx, client, FREE, statement, &page));
        EACH (row, page) {
            set_place(out, last = row_text(*row, "name"), out->rows.count);
            PUSH(arena, out->rows, *row);
        }
        out->is_cut = page.count >= SHOW_LIMIT;
        if (!out->is_cut || !pages || !last)
            return OK;
        statement = SQLF(arena, "{} FROM {}", show, sql_literal(arena, last));
    }
}

/* One object that cannot be asked about fails the statement, and is no reason to fail the rest. */
static Status ask_if_possible(Ctx *cx, const Client *client, Sql statement, Shelf *out)
{
    *out = (Shelf){.places = JSON(cx->arena, "{}"), .is_cut = true};
    Status status = client_query(cx, client, FREE, statement, &out->rows);
    if (status != OK)
        out->rows = (RowList){0};
    return status == ERR_UPSTREAM ? OK : status;
}

Status shelf_list_columns(Ctx *cx, const Client *client, ObjectName schema, Shelf *out)
{
    TRY(ask_if_possible(
        cx, client,
        SQLF(cx->arena, "SHOW COLUMNS IN SCHEMA {}", name_schema_sql(cx->arena, schema)), out));
    const char *last = NULL;
    for (size_t i = 0; i < out->rows.count; i++) {
        const char *table = row_text(out->rows.items[i], "table_name");
        if (text_equal(table, last))
            continue;
        /* No order is documented. Unless tables come one by one, any of them may be in pieces. */
        if (json_object_get(out->places, table)) {
            json_object_clear(out->places);
            return OK;
        }
        set_place(out, last = table, i);
    }
    if (out->rows.count >= SHOW_LIMIT)
        json_object_del(out->places, last);
    return OK;
}

Status shelf_list_statuses(Ctx *cx, const Client *client, ObjectName schema, TextList pipes,
                           Shelf *out)
{
    Arena *arena = cx->arena;
    SqlList calls = {0};
    EACH (pipe, pipes)
        PUSH(arena, calls, pipe_status_sql(arena, name_beside(schema, *pipe), calls.count));
    TRY(ask_if_possible(cx, client, SQLF(arena, "SELECT {}", sql_commas(arena, calls)), out));
    for (size_t i = 0; i < pipes.count && out->rows.count; i++)
        set_place(out, pipes.items[i], i);
    return OK;
}

bool shelf_place(const Shelf *shelf, const char *name, size_t *out)
{
    const json_t *place = json_object_get(shelf->places, name);
    *out = (size_t)json_integer_value(place);
    return place != NULL;
}

Found shelf_find(Arena *arena, const Shelf *shelf, const char *name)
{
    size_t place;
    if (!shelf_place(shelf, name, &place))
        return (Found){0};
    Row row = shelf->rows.items[place];
    return (Found){true, row, marker_read(arena, row_text(row, "comment"))};
}
