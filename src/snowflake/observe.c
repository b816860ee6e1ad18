#include "observe.h"

#include <string.h>

#include "firn/base/buf.h"
#include "firn/base/clock.h"
#include "firn/base/text.h"
#include "marker.h"

Sql kind_sql(Kind kind)
{
    static const Sql words[] = {
        [KIND_TABLE] = SQL_INIT("TABLE"), [KIND_FILE_FORMAT] = SQL_INIT("FILE FORMAT"),
        [KIND_STAGE] = SQL_INIT("STAGE"), [KIND_STREAM] = SQL_INIT("STREAM"),
        [KIND_PIPE] = SQL_INIT("PIPE"),   [KIND_TASK] = SQL_INIT("TASK"),
    };
    return words[kind];
}

Sql name_literal(Arena *arena, ObjectName name)
{
    return sql_literal(arena, sql_text(arena, name_sql(arena, name)));
}

/* LIKE has no documented escape, so this only narrows the search; names are compared after it. */
static Sql like_pattern(Arena *arena, const char *name)
{
    Buf pattern = {.arena = arena};
    for (; *name; name++)
        buf_putc(&pattern, (char)(strchr(ALPHANUMERIC "_", *name) ? *name : '%'));
    return sql_literal(arena, buf_text(&pattern));
}

Status observe_object(Ctx *cx, const Client *client, Kind kind, ObjectName name, Found *out)
{
    Arena *arena = cx->arena;
    RowList rows;
    TRY(client_query(cx, client, FREE,
                     SQLF(arena, "SHOW {}S LIKE {} IN SCHEMA {}", kind_sql(kind),
                          like_pattern(arena, name.name), name_schema_sql(arena, name)),
                     &rows));
    *out = (Found){0};
    EACH (row, rows)
        if (text_equal(row_text(*row, "name"), name.name))
            *out = (Found){true, *row, marker_read(arena, row_text(*row, "comment"))};
    return OK;
}

static bool has_text(Row row, const char *column)
{
    const char *text = row_text(row, column);
    return text && *text;
}

static TableColumn with_type(Arena *arena, TableColumn column)
{
    if (!type_parse(arena, column.type_text, &column.type))
        column.type = (Type){TYPE_NONE};
    return column;
}

static TableColumn column_as_described(Arena *arena, Row row)
{
    const char *type = row_text(row, "type");
    bool has_default = has_text(row, "default");
    TableColumn column = {
        .name = row_text(row, "name"),
        /* A collation may follow the type. */
        .type_text = type ? arena_strndup(arena, type, strcspn(type, " ")) : "",
        .not_null = row_is(row, "null?", "N"),
        .has_default = has_default,
        .generated = (has_default && text_starts(row_text(row, "default"), "IDENTITY")) ||
                     has_text(row, "expression"),
    };
    return with_type(arena, column);
}

/* Spells the JSON of SHOW COLUMNS as DESC TABLE would. */
static const char *shown_type(Arena *arena, const json_t *type)
{
    const char *name = json_get_text(type, "type");
    long long precision = json_get_int(type, "precision"), scale = json_get_int(type, "scale"),
              length = json_get_int(type, "length");
    if (text_equal(name, "FIXED"))
        return arena_printf(arena, "NUMBER(%lld,%lld)", precision, scale);
    name = text_equal(name, "TEXT") ? "VARCHAR" : text_equal(name, "REAL") ? "FLOAT" : name;
    if (!name)
        return "";
    if (json_object_get(type, "elementType") || json_object_get(type, "fields"))
        return arena_printf(arena, "%s(...)", name);
    if (length || text_starts(name, "TIME"))
        return arena_printf(arena, "%s(%lld)", name, length ? length : scale);
    return name;
}

TableColumn column_as_shown(Arena *arena, Row row)
{
    const json_t *type = json_try(arena, row_text(row, "data_type"));
    bool counts = has_text(row, "autoincrement");
    TableColumn column = {
        .name = row_text(row, "column_name"),
        .type_text = shown_type(arena, type),
        .not_null = json_is_false(json_object_get(type, "nullable")),
        .has_default = counts || has_text(row, "default"),
        .generated = counts || has_text(row, "expression"),
    };
    return with_type(arena, column);
}

Status observe_columns(Ctx *cx, const Client *client, ObjectName table, TableColumnList *out)
{
    RowList rows;
    *out = (TableColumnList){0};
    TRY(client_query(cx, client, FREE, SQLF(cx->arena, "DESC TABLE {}", name_sql(cx->arena, table)),
                     &rows));
    EACH (row, rows)
        PUSH(cx->arena, *out, column_as_described(cx->arena, *row));
    return OK;
}

Status observe_table(Ctx *cx, const Client *client, ObjectName name, Found *out)
{
    TRY(observe_object(cx, client, KIND_TABLE, name, out));
    return out->exists ? observe_columns(cx, client, name, &out->columns) : OK;
}

const TableColumn *found_column(const Found *table, const char *name)
{
    return table_column(table->columns, name);
}

Sql pipe_status_sql(Arena *arena, ObjectName pipe, size_t cell)
{
    return SQLF(arena, "SYSTEM$PIPE_STATUS({}) AS P{}", name_literal(arena, pipe),
                sql_number(arena, (int64_t)cell));
}

const char *pipe_status_cell(Arena *arena, Row row, size_t cell)
{
    return row_text(row, arena_printf(arena, "P%zu", cell));
}

PipeStatus pipe_status_read(Arena *arena, const char *text)
{
    const json_t *status = json_try(arena, text);
    PipeStatus out = {json_get_text(status, "executionState"),
                      json_get_int(status, "pendingFileCount") > 0};
    clock_parse_rfc3339(json_get_text(status, "oldestFileTimestamp"), &out.queued_since);
    clock_parse_rfc3339(json_get_text(status, "lastForwardedMessageTimestamp"), &out.heard_at);
    return out;
}

Status observe_pipe(Ctx *cx, const Client *client, ObjectName pipe, PipeStatus *out)
{
    Row row;
    TRY(client_row(cx, client, FREE,
                   SQLF(cx->arena, "SELECT {}", pipe_status_sql(cx->arena, pipe, 0)), &row));
    *out = pipe_status_read(cx->arena, pipe_status_cell(cx->arena, row, 0));
    if (!out->state)
        return FAIL(cx, ERR_UPSTREAM, "Snowflake gave no state for pipe %s.",
                    name_text(cx->arena, pipe));
    return OK;
}

Status observe_stream_has_data(Ctx *cx, const Client *client, ObjectName stream, bool *out)
{
    Row row;
    TRY(client_row(cx, client, FREE,
                   SQLF(cx->arena, "SELECT SYSTEM$STREAM_HAS_DATA({}) AS HAS_DATA",
                        name_literal(cx->arena, stream)),
                   &row));
    *out = !row_is(row, "has_data", "false");
    return OK;
}
