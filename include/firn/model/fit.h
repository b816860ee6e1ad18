/* What every target asks of a record, and the words in which it turns one down. */
#pragma once

#include "firn/model/pipeline.h"

#define REASON_SURPLUS "the row has more fields than there are columns"
#define REASON_NO_VALUE "the row has no value for any column; check the header and the delimiter"
#define REASON_NO_OBJECT "the record is not an object"
#define REASON_NO_COLUMN "none of the record's fields is a column"
#define REASON_NO_KIND "the kind of change is missing or unknown"
#define REASON_NO_POSITION "the change's position is missing, or is not a whole number"
#define REASON_NO_KEY "the key is missing"
#define REASON_NO_ORDER "the delete has no place in the order, so it could never win"
#define REASON_BYSTANDER "another row of this file is bad, and on_error is fail"
#define REASON_REQUIRED "the value is missing, and the column is NOT NULL"

const char *fit_value_reason(Arena *arena, const Cdc *cdc, const Column *column);
const char *fit_mask_reason(Arena *arena, size_t letters);

/* Whether changes sort by something before `order_by`: a position, or full loads first. */
bool fit_is_ranked(const Cdc *cdc);

/* DMS names the files of a full load so. */
#define FULL_LOAD_PATTERN "(.*/)?LOAD[0-9A-F]{8}[.][^/]*"

/* Debezium's `source.snapshot` in the rows of a first snapshot, whose `op` may be that of inserts.
 */
extern const TextList fit_snapshot_marks;

/* The place of the column's letter in a mask, from 1; 0 if it has none. */
size_t fit_mask_place(TextList mask_columns, const Column *column);

/* The format's placeholder for an unsent value, as a field of this type could hold it. */
TextList fit_placeholders(Arena *arena, const Cdc *cdc, Type type);
