/* Column types, spelt as Snowflake spells them. */
#pragma once

#include "firn/base/fields.h"
#include "firn/base/sql.h"
#include "firn/model/dialect.h"

typedef enum {
    TYPE_NONE,
    TYPE_NUMBER,
    TYPE_FLOAT,
    TYPE_VARCHAR,
    TYPE_BINARY,
    TYPE_BOOLEAN,
    TYPE_DATE,
    TYPE_TIME,
    TYPE_TIMESTAMP_NTZ,
    TYPE_TIMESTAMP_LTZ,
    TYPE_TIMESTAMP_TZ,
    TYPE_VARIANT,
    TYPE_OBJECT,
    TYPE_ARRAY,
    TYPE_UUID, /* for Iceberg targets only */
} TypeFamily;

typedef struct {
    TypeFamily family;
    int size;  /* a number's precision, a text's or binary's length, a time's fraction digits */
    int scale; /* NUMBER only */
} Type;

/* The widest of its family that needs no size in a definition. */
Type type_plain(TypeFamily family);

/* The widest NUMBER of that scale, or text for a decimal that no NUMBER holds. */
Type type_decimal(int64_t precision, int64_t scale);

/* Takes the usual synonyms. False for a type that firn cannot load. */
bool type_parse(Arena *arena, const char *text, Type *out);

FieldReader field_type; /* Type */

Sql type_sql(Arena *arena, Type type);
const char *type_text(Arena *arena, Type type);

/* Whether a column of type `column` holds every value of type `value` unchanged. */
bool type_fits(Type value, Type column);

/* NUMBER or FLOAT. */
bool type_is_numeric(Type type);

/* DATE, TIME or a TIMESTAMP. */
bool type_is_temporal(Type type);

/* VARIANT, OBJECT or ARRAY. */
bool type_is_nested(Type type);

/* Whether version 2 of Iceberg has a type for it, and the column that then holds it: texts and
 * bytes of any length, and times in microseconds. */
bool type_suits_iceberg(Type type);
Type type_in_iceberg(Type type);
