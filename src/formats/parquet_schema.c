#include "firn/formats/parquet.h"

#include "firn/base/text.h"

enum { MAX_LEVELS = 100 };

/* By the start of DuckDB's name. What has no row here is taken as text. */
static const struct {
    const char *name;
    TypeFamily family;
} kinds[] = {
    {"BOOLEAN", TYPE_BOOLEAN},
    {"TINYINT", TYPE_NUMBER},
    {"SMALLINT", TYPE_NUMBER},
    {"INTEGER", TYPE_NUMBER},
    {"BIGINT", TYPE_NUMBER},
    {"UTINYINT", TYPE_NUMBER},
    {"USMALLINT", TYPE_NUMBER},
    {"UINTEGER", TYPE_NUMBER},
    {"UBIGINT", TYPE_NUMBER},
    {"FLOAT", TYPE_FLOAT},
    {"DOUBLE", TYPE_FLOAT},
    {"BLOB", TYPE_BINARY},
    {"DATE", TYPE_DATE},
    {"TIMESTAMP WITH TIME ZONE", TYPE_TIMESTAMP_LTZ},
    {"TIMESTAMP", TYPE_TIMESTAMP_NTZ},
    {"TIME", TYPE_TIME},
    {"\"NULL\"", TYPE_NONE},
};

/* The schema comes depth first, and the chunks after it in the order of its leaves. */
typedef struct {
    const json_t *footer;
    size_t element, chunk;
    size_t too_wide; /* how many decimals so far */
} Walk;

static bool is_marked(const json_t *element, const char *converted, const char *logical)
{
    const char *given = json_get_text(element, "logical_type");
    return text_equal(json_get_text(element, "converted_type"), converted) ||
           (given && text_starts(given, logical));
}

/* Past 38 digits DuckDB gives a double, and not always a near one. */
static bool is_too_wide(const json_t *element)
{
    return is_marked(element, "DECIMAL", "Decimal") &&
           text_equal(json_get_text(element, "duckdb_type"), "DOUBLE");
}

static Type leaf_type(const json_t *element)
{
    const char *name = json_get_text(element, "duckdb_type");
    const char *logical = json_get_text(element, "logical_type");
    if (is_marked(element, "DECIMAL", "Decimal"))
        return type_decimal(json_get_int(element, "precision"), json_get_int(element, "scale"));
    if (logical && text_starts(logical, "Null"))
        return (Type){TYPE_NONE};
    for (size_t i = 0; name && i < COUNT(kinds); i++)
        if (text_starts(name, kinds[i].name))
            return type_plain(kinds[i].family);
    return type_plain(TYPE_VARCHAR);
}

static Status read_field(Ctx *cx, Walk *walk, int level, ParquetColumn *column, SampleField *out)
{
    const json_t *element = json_array_get(walk->footer, walk->element++);
    int64_t children = json_get_int(element, "children");
    bool repeats = text_equal(json_get_text(element, "repetition_type"), "REPEATED");
    *out = (SampleField){json_get_text(element, "name"),
                         children || repeats ? type_plain(TYPE_VARIANT) : leaf_type(element)};
    if (!out->name)
        return FAIL(cx, ERR_MALFORMED, "Its schema is damaged.");
    if (level > MAX_LEVELS)
        return FAIL(cx, ERR_MALFORMED, "Its schema is nested more than %d levels deep.",
                    MAX_LEVELS);
    column->repeats |= repeats;
    size_t too_wide = walk->too_wide;
    walk->too_wide += is_too_wide(element);
    bool is_record = children && !repeats && !is_marked(element, "LIST", "List") &&
                     !is_marked(element, "MAP", "Map");

    const json_t *chunk = children ? NULL : json_array_get(walk->footer, walk->chunk++);
    if (chunk)
        PUSH(cx->arena, column->chunks,
             (ParquetChunk){json_get_int(chunk, "start"), json_get_int(chunk, "size"),
                            json_get_int(chunk, "rows")});
    for (; children > 0; children--) {
        SampleField member;
        TRY(read_field(cx, walk, level + 1, column, &member));
        PUSH(cx->arena, out->members, member);
    }
    out->is_unreadable = !is_record && walk->too_wide > too_wide;
    return OK;
}

Sql parquet_footer_sql(Arena *arena, Sql file)
{
    return SQL_FILL(arena, sql_file(arena, "src/formats/sql/parquet_footer.sql"), {"file", file});
}

Status parquet_schema_read(Ctx *cx, const json_t *footer, ParquetColumnList *out)
{
    Walk walk = {footer, .element = 1};
    while (json_object_get(json_array_get(footer, walk.chunk), "name"))
        walk.chunk++;
    *out = (ParquetColumnList){0};
    for (int64_t left = json_get_int(json_array_get(footer, 0), "children"); left > 0; left--) {
        const json_t *element = json_array_get(footer, walk.element);
        ParquetColumn column = {0};
        TRY(read_field(cx, &walk, 1, &column, &column.field));
        if (!type_is_nested(column.field.type) && !column.field.is_unreadable)
            column.read_as = json_get_text(element, "duckdb_type");
        PUSH(cx->arena, *out, column);
    }
    return OK;
}
