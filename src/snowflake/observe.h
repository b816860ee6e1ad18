/* What is in the account. Looking is free, and a look that fails is an error, never "absent". */
#pragma once

#include "client.h"
#include "firn/model/review.h"

typedef enum { KIND_TABLE, KIND_FILE_FORMAT, KIND_STAGE, KIND_STREAM, KIND_PIPE, KIND_TASK } Kind;

/* "FILE FORMAT" */
Sql kind_sql(Kind kind);

typedef struct {
    bool exists;
    Row row;        /* of SHOW */
    json_t *marker; /* NULL unless its comment says that it is firn's */
    TableColumnList columns;
} Found;

typedef struct {
    const char *state; /* executionState */
    bool has_queue;
    int64_t queued_since, heard_at; /* of its oldest file and its last message; 0 if it has none */
} PipeStatus;

/* Zeroed, this is an empty account. */
typedef struct {
    Found files, runs, rejects;
    Found target, changes, landing;
    Found file_format, stage, stream, pipe, task;
    Found old_pipe;         /* the one that the pipeline had before it changed to load: copy */
    PipeStatus pipe_status; /* zeroed if there is no pipe of firn's */
    /* For tables that are yet to be made, the `ledger` and `generation` to carry on; or NULL. */
    const json_t *lineage;
} Observed;

MUST Status observe_table(Ctx *cx, const Client *client, ObjectName name, Found *out);

MUST Status observe_columns(Ctx *cx, const Client *client, ObjectName table, TableColumnList *out);

/* Without a table's columns. */
MUST Status observe_object(Ctx *cx, const Client *client, Kind kind, ObjectName name, Found *out);

MUST Status observe_pipe(Ctx *cx, const Client *client, ObjectName pipe, PipeStatus *out);

/* For asking about up to PIPES_AT_ONCE pipes in one SELECT, each in a cell of its own. */
enum { PIPES_AT_ONCE = 100 };
Sql pipe_status_sql(Arena *arena, ObjectName pipe, size_t cell);
const char *pipe_status_cell(Arena *arena, Row row, size_t cell);

/* Has no state unless the text, which may be NULL, gives one. */
PipeStatus pipe_status_read(Arena *arena, const char *text);

/* From a row of SHOW COLUMNS. */
TableColumn column_as_shown(Arena *arena, Row row);

/* A stream can claim rows that it does not have, but never hides any. */
MUST Status observe_stream_has_data(Ctx *cx, const Client *client, ObjectName stream, bool *out);

/* NULL if the table has none of that name. */
const TableColumn *found_column(const Found *table, const char *name);

/* An object's name as the argument of a SYSTEM$ function. */
Sql name_literal(Arena *arena, ObjectName name);
