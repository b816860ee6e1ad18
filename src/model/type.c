#include "firn/model/type.h"

#include <string.h>

#include "firn/base/buf.h"
#include "firn/base/text.h"

enum { MAX_PRECISION = 38, MAX_SCALE = 37, LONG_DIGITS = 19, MEGABYTE = 1 << 20 };

static const struct {
    Sql name;
    int size; /* when none is given */
    int min_size, max_size;
} families[] = {
    [TYPE_NUMBER] = {SQL_INIT("NUMBER"), MAX_PRECISION, 1, MAX_PRECISION},
    [TYPE_FLOAT] = {SQL_INIT("FLOAT")},
    [TYPE_VARCHAR] = {SQL_INIT("VARCHAR"), 16 * MEGABYTE, 1, 128 * MEGABYTE},
    [TYPE_BINARY] = {SQL_INIT("BINARY"), 8 * MEGABYTE, 1, 64 * MEGABYTE},
    [TYPE_BOOLEAN] = {SQL_INIT("BOOLEAN")},
    [TYPE_DATE] = {SQL_INIT("DATE")},
    [TYPE_TIME] = {SQL_INIT("TIME"), 9, 0, 9},
    [TYPE_TIMESTAMP_NTZ] = {SQL_INIT("TIMESTAMP_NTZ"), 9, 0, 9},
    [TYPE_TIMESTAMP_LTZ] = {SQL_INIT("TIMESTAMP_LTZ"), 9, 0, 9},
    [TYPE_TIMESTAMP_TZ] = {SQL_INIT("TIMESTAMP_TZ"), 9, 0, 9},
    [TYPE_VARIANT] = {SQL_INIT("VARIANT")},
    [TYPE_OBJECT] = {SQL_INIT("OBJECT")},
    [TYPE_ARRAY] = {SQL_INIT("ARRAY")},
    [TYPE_UUID] = {SQL_INIT("UUID")},
};

/* Written without spaces or underscores, between bars. */
static const struct {
    const char *names;
    TypeFamily family;
    int arguments;   /* at most */
    int size;        /* if it differs from the family's */
    bool is_iceberg; /* such rows come first, and count in that dialect alone */
} spellings[] = {
    {"|INT|INTEGER|BIGINT|SMALLINT|TINYINT|BYTEINT|LONG|", TYPE_NUMBER, 0, LONG_DIGITS, true},
    {"|UUID|", TYPE_UUID, .is_iceberg = true},
    {"|NUMBER|DECIMAL|DEC|NUMERIC|", TYPE_NUMBER, 2},
    {"|INT|INTEGER|BIGINT|SMALLINT|TINYINT|BYTEINT|", TYPE_NUMBER},
    {"|FLOAT|FLOAT4|FLOAT8|DOUBLE|DOUBLEPRECISION|REAL|", TYPE_FLOAT},
    {"|VARCHAR|STRING|TEXT|VARCHAR2|NVARCHAR|NVARCHAR2|CHARVARYING|", TYPE_VARCHAR, 1},
    {"|CHAR|CHARACTER|NCHAR|", TYPE_VARCHAR, 1, 1},
    {"|BINARY|VARBINARY|", TYPE_BINARY, 1},
    {"|BOOLEAN|", TYPE_BOOLEAN},
    {"|DATE|", TYPE_DATE},
    {"|TIME|", TYPE_TIME, 1},
    {"|TIMESTAMPNTZ|TIMESTAMP|DATETIME|TIMESTAMPWITHOUTTIMEZONE|", TYPE_TIMESTAMP_NTZ, 1},
    {"|TIMESTAMPLTZ|TIMESTAMPWITHLOCALTIMEZONE|", TYPE_TIMESTAMP_LTZ, 1},
    {"|TIMESTAMPTZ|TIMESTAMPWITHTIMEZONE|", TYPE_TIMESTAMP_TZ, 1},
    {"|VARIANT|", TYPE_VARIANT},
    {"|OBJECT|", TYPE_OBJECT},
    {"|ARRAY|", TYPE_ARRAY},
};

Type type_plain(TypeFamily family)
{
    return (Type){family, families[family].size};
}

Type type_decimal(int64_t precision, int64_t scale)
{
    if (precision > MAX_PRECISION || scale < 0 || scale > MAX_SCALE)
        return type_plain(TYPE_VARCHAR);
    return (Type){TYPE_NUMBER, MAX_PRECISION, (int)scale};
}

/* Reads "", "(n)" or "(n,m)" and returns how many numbers there were; -1 for anything else. */
static int scan_arguments(const char *text, int values[static 2])
{
    if (!*text)
        return 0;
    for (int count = 0; count < 2 && *text == "(,"[count]; count++) {
        size_t digits = strspn(++text, DIGITS);
        if (digits == 0 || digits > 9)
            break;
        values[count] = (int)strtol(text, NULL, 10);
        text += digits;
        if (text_equal(text, ")"))
            return count + 1;
    }
    return -1;
}

static bool parse(Arena *arena, Dialect dialect, const char *text, Type *out)
{
    Buf squeezed = {.arena = arena};
    for (; text && *text; text++)
        if (!strchr(" _", *text))
            buf_putc(&squeezed, *text);
    const char *spelt = text_upper(arena, buf_text(&squeezed));
    size_t length = strspn(spelt, ALPHANUMERIC);
    const char *name = arena_printf(arena, "|%.*s|", (int)length, spelt);

    for (size_t i = 0; i < COUNT(spellings); i++) {
        if (!strstr(spellings[i].names, name) ||
            (spellings[i].is_iceberg && dialect != DIALECT_ICEBERG))
            continue;
        TypeFamily family = spellings[i].family;
        int values[2] = {spellings[i].size ? spellings[i].size : families[family].size, 0};
        int count = scan_arguments(spelt + length, values);
        *out = (Type){family, values[0], values[1]};
        return count >= 0 && count <= spellings[i].arguments &&
               out->size >= families[family].min_size && out->size <= families[family].max_size &&
               out->scale <= out->size && out->scale <= MAX_SCALE;
    }
    return false;
}

bool type_parse(Arena *arena, const char *text, Type *out)
{
    return parse(arena, DIALECT_SNOWFLAKE, text, out);
}

json_t *field_type(Decoder *decoder, const Field *field, json_t *value, void *out)
{
    static const struct {
        const char *kind, *hint;
    } wanted[] = {
        [DIALECT_SNOWFLAKE] =
            {"a Snowflake type",
             "Use NUMBER(p,s), FLOAT, VARCHAR(n), BINARY, BOOLEAN, DATE, TIME, "
             "TIMESTAMP_NTZ, TIMESTAMP_LTZ, TIMESTAMP_TZ, VARIANT, OBJECT or ARRAY."},
        [DIALECT_ICEBERG] = {"a type",
                             "Use LONG, DECIMAL(p,s), DOUBLE, STRING, BINARY, BOOLEAN, DATE, TIME, "
                             "TIMESTAMP, TIMESTAMPTZ, UUID or VARIANT."},
    };
    Dialect dialect = decoder_dialect(decoder);
    Type type;
    if (!parse(decoder_arena(decoder), dialect, json_string_value(value), &type))
        return decoder_problem(decoder, "", wanted[dialect].hint, "is not %s that firn can load",
                               wanted[dialect].kind);
    *(Type *)out = type;
    return value;
}

Sql type_sql(Arena *arena, Type type)
{
    Sql name = families[type.family].name;
    if (type.family == TYPE_NUMBER)
        return SQLF(arena, "{}({},{})", name, sql_number(arena, type.size),
                    sql_number(arena, type.scale));
    if (type.size == families[type.family].size)
        return name;
    return SQLF(arena, "{}({})", name, sql_number(arena, type.size));
}

const char *type_text(Arena *arena, Type type)
{
    return sql_text(arena, type_sql(arena, type));
}

bool type_fits(Type value, Type column)
{
    return value.family == column.family && value.scale <= column.scale &&
           value.size - value.scale <= column.size - column.scale;
}

bool type_is_numeric(Type type)
{
    return type.family == TYPE_NUMBER || type.family == TYPE_FLOAT;
}

bool type_is_temporal(Type type)
{
    return type.family >= TYPE_DATE && type.family <= TYPE_TIMESTAMP_TZ;
}

bool type_is_nested(Type type)
{
    return type.family >= TYPE_VARIANT && type.family <= TYPE_ARRAY;
}

bool type_suits_iceberg(Type type)
{
    return type.family != TYPE_TIMESTAMP_TZ && !type_is_nested(type);
}

Type type_in_iceberg(Type type)
{
    if (type.family == TYPE_VARCHAR || type.family == TYPE_BINARY)
        type.size = families[type.family].size;
    else if (type_is_temporal(type) && type.family != TYPE_DATE)
        type.size = 6;
    return type;
}
