/* DuckDB reads a sparse copy of the file, which holds only the footer and the first pages. */
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "firn/base/clock.h"
#include "firn/base/text.h"
#include "firn/formats/duckdb.h"
#include "firn/formats/parquet.h"
#include "parquet_page.h"
#include "typed.h"

enum { MAGIC_SIZE = 4, TRAILER_SIZE = 8, MAX_FOOTER = 64 << 20, PIECE = 4 << 20 };

/* Pages are fetched up to a hundredth of the file, within these bounds. */
enum { MIN_ALLOWANCE = 4 << 20, MAX_ALLOWANCE = 32 << 20, HEADER_READ = 16 << 10 };

/* However few rows are asked for, DuckDB decodes this many. */
enum { DECODED_ROWS = 2048 };

typedef struct {
    const Blob *blob;
    DuckdbLimits limits;
    int file;
    int64_t allowance; /* bytes that may yet be fetched */
} Copy;

static void close_copy(void *copy)
{
    close(((Copy *)copy)->file);
}

static Status fail_to_write(Ctx *cx)
{
    return FAIL(cx, ERR_UNAVAILABLE, "Cannot write a temporary file: %s.", strerror(errno));
}

static Status open_copy(Ctx *cx, const Blob *blob, Copy **out)
{
    int64_t share = blob->size / 100;
    Copy *copy = *out = NEW(cx->arena, Copy);
    *copy = (Copy){blob, {.memory_mb = 512, .timeout = SECONDS(20), .max_output = 16 << 20}};
    copy->allowance = share < MIN_ALLOWANCE   ? MIN_ALLOWANCE
                      : share > MAX_ALLOWANCE ? MAX_ALLOWANCE
                                              : share;
    TRY(duckdb_folder(cx, &copy->limits.folder));
    copy->file = open(arena_printf(cx->arena, "%s/sample.parquet", copy->limits.folder),
                      O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    if (copy->file < 0)
        return fail_to_write(cx);
    arena_defer(cx->arena, close_copy, copy);
    return pwrite(copy->file, "PAR1", MAGIC_SIZE, 0) == MAGIC_SIZE ? OK : fail_to_write(cx);
}

static Status fetch(Ctx *cx, const Copy *copy, int64_t offset, int64_t length)
{
    for (int64_t end = offset + length; offset < end; offset += PIECE) {
        CTX_SCOPE(scope, cx);
        Bytes piece;
        TRY(copy->blob->read(scope, copy->blob->data, offset,
                             (size_t)(end - offset < PIECE ? end - offset : PIECE), &piece));
        if (pwrite(copy->file, piece.data, piece.length, offset) != (ssize_t)piece.length)
            return fail_to_write(cx);
    }
    return OK;
}

/* The file ends with the footer, its length with the low byte first, and the magic again. */
static Status fetch_footer(Ctx *cx, const Copy *copy)
{
    const Blob *blob = copy->blob;
    Bytes trailer = {0};
    if (blob->size >= MAGIC_SIZE + TRAILER_SIZE)
        TRY(blob->read(cx, blob->data, blob->size - TRAILER_SIZE, TRAILER_SIZE, &trailer));
    if (trailer.length && memcmp(trailer.data + MAGIC_SIZE, "PARE", MAGIC_SIZE) == 0)
        return FAIL(cx, ERR_MALFORMED, "Its Parquet footer is encrypted.");
    if (!trailer.length || memcmp(trailer.data + MAGIC_SIZE, "PAR1", MAGIC_SIZE) != 0)
        return FAIL(cx, ERR_MALFORMED, "It is cut short: it does not end with a Parquet footer.");

    int64_t length = 0;
    for (int i = MAGIC_SIZE - 1; i >= 0; i--)
        length = length << 8 | trailer.data[i];
    if (length > blob->size - MAGIC_SIZE - TRAILER_SIZE)
        return FAIL(cx, ERR_MALFORMED, "It is damaged: its footer is longer than the file.");
    if (length > MAX_FOOTER)
        return FAIL(cx, ERR_MALFORMED, "Its footer is larger than %d MB.", MAX_FOOTER >> 20);
    return fetch(cx, copy, blob->size - TRAILER_SIZE - length, length + TRAILER_SIZE);
}

/* Cuts a chunk down to the pages that DuckDB will decode, if the allowance reaches that far. */
static Status shorten(Ctx *cx, Copy *copy, ParquetChunk *chunk)
{
    int64_t length = 0;
    for (int64_t values = 0; values < DECODED_ROWS && length < chunk->size;) {
        CTX_SCOPE(scope, cx);
        Bytes start;
        ParquetPage page;
        if (length + HEADER_READ > copy->allowance)
            return OK;
        copy->allowance -= HEADER_READ;
        TRY(copy->blob->read(scope, copy->blob->data, chunk->start + length, HEADER_READ, &start));
        if (!parquet_page_read(start, &page))
            return OK;
        length += page.length;
        values += page.values;
    }
    chunk->size = length < chunk->size ? length : chunk->size;
    return OK;
}

/* All that DuckDB needs for the column's first rows, or nothing. */
static Status fetch_column(Ctx *cx, Copy *copy, ParquetColumn *column, bool *fetched)
{
    int64_t size = 0;
    EACH (chunk, column->chunks) {
        if (chunk->start < 0 || chunk->size < 0 || chunk->size > copy->blob->size - chunk->start)
            return FAIL(cx, ERR_MALFORMED, "It is damaged: a column lies outside the file.");
        if (!column->repeats && chunk->size > 2 * (int64_t)HEADER_READ)
            TRY(shorten(cx, copy, chunk));
        size += chunk->size;
    }
    *fetched = size <= copy->allowance;
    if (!*fetched)
        return OK;
    copy->allowance -= size;
    EACH (chunk, column->chunks)
        TRY(fetch(cx, copy, chunk->start, chunk->size));
    return OK;
}

static Sql as_text(Arena *arena, Type type, int64_t place)
{
    Sql template = type_is_nested(type)         ? SQL("to_json(#{{n}})::VARCHAR")
                   : type.family == TYPE_BINARY ? SQL("left(hex(#{{n}}), {{length}})")
                                                : SQL("left(#{{n}}::VARCHAR, {{length}})");
    return SQL_FILL(arena, template, {"n", sql_number(arena, place)},
                    {"length", sql_number(arena, SHOWN_LENGTH + 1)});
}

static json_t *show(Arena *arena, Type type, const char *text)
{
    int64_t number;
    if (!text)
        return json_null();
    if (type.family == TYPE_NUMBER && text_to_int(text, &number))
        return typed_integer(arena, number);
    bool is_json = type_is_nested(type) || type.family == TYPE_FLOAT || type.family == TYPE_BOOLEAN;
    json_t *value = NULL;
    if (is_json)
        value = json_loads(text, JSON_DECODE_ANY, NULL);
    return value ? json_own(arena, value) : typed_text(arena, text);
}

static void warn_of_rows(Ctx *cx, const Blob *blob, const char *reason, Sample *out)
{
    PUSH(cx->arena, out->warnings,
         (Warning){"partial_rows",
                   arena_printf(cx->arena, "The rows of \"%s\" are not shown in full. %s",
                                blob->name, reason)});
}

static Status select_rows(Ctx *cx, const Copy *copy, SqlList values, int64_t count, Sample *out)
{
    Arena *arena = cx->arena;
    json_t *found, *each;
    size_t i;
    Status status = duckdb_run(cx, &copy->limits,
                               SQLF(arena, "SELECT [{}] AS texts FROM 'sample.parquet' LIMIT {}",
                                    sql_commas(arena, values), sql_number(arena, count)),
                               &found);
    if (status == ERR_TOO_LARGE) {
        warn_of_rows(cx, copy->blob, cx->error->message, out);
        return OK;
    }
    TRY(status);
    json_array_foreach (found, i, each) {
        json_t *row = JSON(arena, "[]"), *texts = json_object_get(each, "texts");
        EACH (field, out->fields)
            json_array_append(row,
                              show(arena, field->type,
                                   json_string_value(json_array_get(texts, json_array_size(row)))));
        json_array_append(out->rows, row);
    }
    return OK;
}

static Status read_rows(Ctx *cx, Copy *copy, ParquetColumnList columns, Sample *out)
{
    Arena *arena = cx->arena;
    bool whole = copy->blob->size <= copy->allowance;
    size_t left_out = 0;
    SqlList values = {0};
    if (whole)
        TRY(fetch(cx, copy, 0, copy->blob->size));
    EACH (column, columns) {
        bool fetched = whole;
        if (!whole)
            TRY(fetch_column(cx, copy, column, &fetched));
        left_out += !fetched;
        PUSH(arena, values,
             fetched && !column->field.is_unreadable
                 ? as_text(arena, column->field.type, (int64_t)values.count + 1)
                 : SQL("NULL"));
    }
    if (left_out)
        warn_of_rows(
            cx, copy->blob,
            arena_printf(arena,
                         "The first pages of %zu of its columns are too large to fetch, so "
                         "those show as null. The types do not depend on them.",
                         left_out),
            out);
    if (left_out == columns.count)
        return OK;
    /* Only the first row group has been fetched. */
    int64_t rows =
        whole || !columns.items->chunks.count ? SAMPLE_ROWS : columns.items->chunks.items->rows;
    return select_rows(cx, copy, values, rows < SAMPLE_ROWS ? rows : SAMPLE_ROWS, out);
}

static Status read_file(Ctx *cx, const Blob *blob, Sample *out)
{
    Copy *copy;
    json_t *footer;
    ParquetColumnList columns;
    TRY(open_copy(cx, blob, &copy));
    TRY(fetch_footer(cx, copy));
    Status status = duckdb_run(cx, &copy->limits,
                               parquet_footer_sql(cx->arena, SQL("'sample.parquet'")), &footer);
    TRY(status == ERR_TOO_LARGE ? ERR_MALFORMED : status);
    TRY(parquet_schema_read(cx, footer, &columns));

    *out = typed_sample(cx->arena, FORMAT_PARQUET);
    EACH (column, columns)
        PUSH(cx->arena, out->fields, column->field);
    return blob->fields_only ? OK : read_rows(cx, copy, columns, out);
}

Status sample_parquet(Ctx *cx, const Blob *blob, const Format *known, Sample *out)
{
    return typed_blame(cx, blob, read_file(cx, blob, out));
}
