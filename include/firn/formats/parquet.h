/* A Parquet file's columns and records, by DuckDB's account. */
#pragma once

#include "firn/formats/duckdb.h"
#include "firn/formats/records.h"

typedef struct {
    int64_t start, size, rows;
} ParquetChunk;

typedef struct {
    SampleField field;
    const char *read_as;       /* DuckDB's type; NULL for a nested or unreadable one */
    LIST(ParquetChunk) chunks; /* in the first row group, one for each leaf */
    bool repeats;              /* a row may have several values */
} ParquetColumn;

typedef LIST(ParquetColumn) ParquetColumnList;

Sql parquet_footer_sql(Arena *arena, Sql file);

/* `footer` is the rows that it gives. */
MUST Status parquet_schema_read(Ctx *cx, const json_t *footer, ParquetColumnList *out);

typedef struct {
    Duckdb *duckdb;
    const char *folder, *name; /* the child's folder, and the file's name in it */
    /* The rest is filled in. */
    ParquetColumnList columns;
    Sql rows; /* a relation with file_row_number, and parquet_column_sql() for each column */
} ParquetFile;

/* These fail as duckdb_query() does. */
MUST Status parquet_open(Ctx *cx, ParquetFile *file);

/* The records of the rows that meet `condition`. */
MUST Status records_of_parquet(Ctx *cx, const ParquetFile *file, Sql condition, RecordSink sink);

Sql parquet_column_sql(Arena *arena, const ParquetFile *file, const ParquetColumn *column);
