/* DuckDB writes the rows as JSON, and the schema says what JSON cannot. */
#include <stdio.h>

#include "firn/base/text.h"
#include "firn/formats/parquet.h"

typedef struct {
    const ParquetFile *file;
    RecordSink sink;
    bool has_twins;
} Reader;

Sql parquet_column_sql(Arena *arena, const ParquetFile *file, const ParquetColumn *column)
{
    return SQLF(arena, "c{}", sql_number(arena, column - file->columns.items));
}

static Sql all_columns(Arena *arena, const ParquetFile *file)
{
    SqlList names = {0};
    EACH (column, file->columns)
        PUSH(arena, names, parquet_column_sql(arena, file, column));
    return sql_commas(arena, names);
}

Status parquet_open(Ctx *cx, ParquetFile *file)
{
    Arena *arena = cx->arena;
    Sql name = sql_standard_literal(arena, file->name);
    json_t *footer;
    TRY(duckdb_query(cx, file->duckdb, parquet_footer_sql(arena, name), &footer));
    TRY(parquet_schema_read(cx, footer, &file->columns));
    if (file->columns.count == 0)
        return FAIL(cx, ERR_MALFORMED, "The file has no columns.");
    file->rows = SQLF(arena, "read_parquet({}) AS file({})", name, all_columns(arena, file));
    return OK;
}

/* DuckDB writes \x00 for each byte that is not plain ASCII. */
static Value unescaped(Arena *arena, const Value *value)
{
    char *bytes = arena_alloc(arena, value->length + 1);
    size_t length = 0;
    for (const char *at = value->text; *at; length++) {
        bool is_escape = text_starts(at, "\\x") && at[2] && at[3];
        bytes[length] = (char)(is_escape ? strtol((char[]){at[2], at[3], '\0'}, NULL, 16) : *at);
        at += is_escape ? strlen("\\x00") : 1;
    }
    return (Value){VALUE_BYTES, .name = value->name, bytes, length};
}

static void restore(Arena *arena, const SampleField *field, Value *value)
{
    if (field->is_unreadable && value->kind != VALUE_NULL) {
        *value = (Value){VALUE_OPAQUE, .name = value->name};
    } else if (value->kind == VALUE_OBJECT) {
        EACH (member, field->members) {
            Value *inner = (Value *)value_get(value, member->name);
            if (inner)
                restore(arena, member, inner);
        }
    } else if (value->kind == VALUE_NUMBER && field->type.family == TYPE_FLOAT) {
        *value = (Value){VALUE_REAL, .name = value->name, .real = strtod(value->text, NULL)};
    } else if (value->kind == VALUE_TEXT && field->type.family == TYPE_BINARY) {
        *value = unescaped(arena, value);
    } else if (value->kind == VALUE_TEXT && type_is_temporal(field->type)) {
        value->kind = VALUE_MOMENT;
    }
}

static Status take_line(Ctx *cx, int64_t ignored, Value *line, void *data)
{
    const Reader *reader = data;
    Value *row = (Value *)value_get(line, "row");
    int64_t number;
    if (!row || row->items.count != reader->file->columns.count ||
        !text_to_int(value_text(cx->arena, value_get(line, "number")), &number))
        return FAIL(cx, ERR_MALFORMED, "DuckDB's rows do not match the file's schema.");
    row->kind = VALUE_OBJECT;
    row->has_twins = reader->has_twins;
    for (size_t i = 0; i < row->items.count; i++) {
        const SampleField *field = &reader->file->columns.items[i].field;
        row->items.items[i].name = field->name;
        restore(cx->arena, field, &row->items.items[i]);
    }
    return reader->sink.take(cx, number, row, reader->sink.data);
}

static void remove_file(void *path)
{
    (void)remove(path);
}

Status records_of_parquet(Ctx *outer, const ParquetFile *file, Sql condition, RecordSink sink)
{
    CTX_SCOPE(cx, outer);
    Arena *arena = cx->arena;
    Value names = {VALUE_OBJECT};
    EACH (column, file->columns)
        PUSH(arena, names.items, (Value){.name = column->field.name});
    if (!value_check_names(arena, &names))
        return FAIL(cx, ERR_MALFORMED, "The file has two columns of one name.");

    const char *name = arena_printf(arena, "%s.json", file->name);
    char *path = arena_defer(arena, remove_file, arena_printf(arena, "%s/%s", file->folder, name));
    Sql copy = SQL_FILL(arena, sql_file(arena, "src/formats/sql/parquet_lines.sql"),
                        {"columns", all_columns(arena, file)}, {"rows", file->rows},
                        {"condition", condition}, {"file", sql_standard_literal(arena, name)});
    Blob lines;
    TRY(duckdb_query(cx, file->duckdb, copy, &(json_t *){0}));
    TRY(blob_on_disk(cx, path, &lines));
    return records_of_json(cx, &lines, NULL,
                           (RecordSink){take_line, &(Reader){file, sink, names.has_twins}});
}
