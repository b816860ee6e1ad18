/* The duckdb program, as a child process that can reach one folder and nothing else. */
#pragma once

#include "firn/base/json.h"
#include "firn/base/sql.h"

/* Once, before any thread starts. `given` is a path, or a name to find on PATH; "duckdb" is also
 * looked for where it is usually installed. Logs what it finds, or how to get it. */
void duckdb_init(const char *given);

/* A new, private folder under TMPDIR, which goes with all that it holds when the arena is freed. */
MUST Status duckdb_folder(Ctx *cx, const char **out);

typedef struct {
    const char *folder; /* scripts name their files relative to this */
    int64_t memory_mb;
    int64_t timeout; /* milliseconds, for each script */
    size_t max_output;
    int64_t threads; /* 0 for one */
    /* The connection that bulk work is for, which cannot take every turn; NULL for a quick look.
     * Bulk work may spill into the folder, and takes no turn from the quick looks. */
    const char *bulk_for;
} DuckdbLimits;

typedef struct Duckdb Duckdb;

/* Waits its turn, and starts a child that ends with the context's arena. ERR_CONFLICT, with advice,
 * if there is no duckdb of the right version. */
MUST Status duckdb_open(Ctx *cx, const DuckdbLimits *limits, Duckdb **out);

/* Runs a script, and gives every statement's rows as one list of objects. ERR_MALFORMED with
 * DuckDB's reason if a statement fails: the later ones have still run, and the child takes more.
 * ERR_TOO_LARGE past a limit, ERR_UNAVAILABLE if the child has died or the disk is full, and
 * ERR_CONFLICT if it could not be run. Literals come from sql_standard_literal(). */
MUST Status duckdb_query(Ctx *cx, Duckdb *duckdb, Sql script, json_t **rows);

/* One script in a child of its own, whose death is blamed on what it read: ERR_MALFORMED. */
MUST Status duckdb_run(Ctx *cx, const DuckdbLimits *limits, Sql script, json_t **rows);
