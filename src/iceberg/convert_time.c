/* Dates and times, by way of nanoseconds since 1970 or since midnight. */
#include "convert.h"
#include "firn/base/text.h"
#include "firn/formats/instant.h"

enum { NANO_DIGITS = 9, MICRO = 1000, MILLI = 1000000 };

/* Of the years 1 to 9999. Infinity is written as a count beyond them. */
#define FIRST_NANO ((__int128)-719162 * DAY_NANOS)
#define LAST_NANO ((__int128)2932897 * DAY_NANOS - 1)

static const Scalar misfit = {0};

static TypeFamily family_of(const Operand *operand)
{
    return operand->binding->column.type.family;
}

/* A date counts days. For the others the size tells the unit, and one that two units could well
 * have gives 0. */
static int64_t guess_unit(TypeFamily family, __int128 count)
{
    __int128 size = count < 0 ? -count : count;
    if (family == TYPE_DATE)
        return DAY_NANOS;
    if (family == TYPE_TIME)
        return count < DAY_NANOS / MILLI ? MILLI : MICRO;
    if (size < 7300000000000)
        return MILLI;
    if (size >= 260000000000000 && size <= 7300000000000000)
        return MICRO;
    return size > 260000000000000000;
}

/* From a name such as io.debezium.time.MicroTimestamp; 0 if there is none. */
static int64_t declared_unit(const Operand *operand)
{
    static const struct {
        const char *start;
        int64_t unit;
    } kinds[] = {{".Date", DAY_NANOS}, {".Nano", 1}, {".Micro", MICRO}, {".Time", MILLI}};
    const char *name = value_text(operand->arena, operand_declared(operand, "name"));
    for (size_t i = 0; name && i < COUNT(kinds); i++)
        if (strstr(name, kinds[i].start))
            return kinds[i].unit;
    return 0;
}

/* Avro's own unit counts before `unit`. With neither, the wrapper or the number has to tell. */
static bool read_count(const Operand *operand, const char *text, int64_t unit, __int128 *out)
{
    __int128 billionths;
    if (!convert_numeral(text, NANO_DIGITS, &billionths, &(bool){0}))
        return false;
    if (operand->value->kind == VALUE_NUMBER && operand->value->unit)
        unit = operand->value->unit;
    if (!unit)
        unit = declared_unit(operand);
    if (!unit)
        unit = guess_unit(family_of(operand), billionths / SECOND_NANOS);
    if (!unit || __builtin_mul_overflow(billionths, unit, out))
        return false;
    *out /= SECOND_NANOS;
    return true;
}

static bool read_iso(const Operand *operand, const char *text, __int128 *out)
{
    const size_t date = strlen("2026-01-05");
    size_t length = strlen(text);
    if (family_of(operand) == TYPE_TIME) {
        /* Parquet can say that a time of day is in UTC. */
        if (operand->value->kind == VALUE_MOMENT && text_ends(text, "+00"))
            text = arena_strndup(operand->arena, text, length - strlen("+00"));
        return instant_read_time(text, NULL, out);
    }
    if (operand->pipeline->write.cdc.traits & CDC_COLON_TIMES && length > date && text[date] == ':')
        text = arena_printf(operand->arena, "%.*s %s", (int)date, text, text + date + 1);
    return instant_read(text, NULL, out);
}

static bool read_any(const Operand *operand, const char *text, __int128 *out)
{
    const Pipeline *pipeline = operand->pipeline;
    const Column *column = &operand->binding->column;
    if (operand->value->kind == VALUE_MOMENT)
        return read_iso(operand, text, out);
    if (column->encoding == ENCODING_PATTERN)
        return (family_of(operand) == TYPE_TIME ? instant_read_time
                                                : instant_read)(text, column->format, out);
    if (column->encoding != ENCODING_NONE)
        return read_count(operand, text, encoding_nanoseconds(column->encoding), out);
    bool counts =
        pipeline->source.format.type == FORMAT_AVRO || pipeline->write.cdc.traits & CDC_CONNECT;
    return read_iso(operand, text, out) || (counts && read_count(operand, text, 0, out));
}

static bool read_between(const Operand *operand, __int128 first, __int128 last, __int128 *out)
{
    const char *text = operand->value->kind == VALUE_BYTES ? NULL : operand_text(operand);
    return text && read_any(operand, text, out) && *out >= first && *out <= last;
}

/* Rounds to the column's scale, but never past `last`. */
static Scalar in_micros(const Operand *operand, __int128 first, __int128 last)
{
    __int128 nanos, step = power_of_ten(NANO_DIGITS - operand->binding->column.type.size);
    if (!read_between(operand, first, last, &nanos))
        return misfit;
    nanos += step / 2;
    nanos = nanos > last ? last : nanos;
    return (Scalar){true, .whole = (nanos - (nanos - first) % step) / MICRO};
}

Scalar convert_timestamp(const Operand *operand)
{
    return in_micros(operand, FIRST_NANO, LAST_NANO);
}

Scalar convert_time(const Operand *operand)
{
    return in_micros(operand, 0, DAY_NANOS - 1);
}

/* A time of day would be cut off, so only midnight passes. */
Scalar convert_date(const Operand *operand)
{
    __int128 nanos;
    if (!read_between(operand, FIRST_NANO, LAST_NANO, &nanos) || nanos % DAY_NANOS != 0)
        return misfit;
    return (Scalar){true, .whole = nanos / DAY_NANOS};
}
