#include "workshop.h"

#include <unistd.h>

#include "firn/base/clock.h"

enum { MAX_ANSWER = 256 << 20 };

/* Each thread has buffers of its own, so a small limit cannot feed many. */
enum { MB_A_THREAD = 128 };

Status workshop_open(Ctx *cx, const Connection *connection, Workshop *out)
{
    const Host *host = connection->host;
    int64_t cores = sysconf(_SC_NPROCESSORS_ONLN), fed = host->memory_mb / MB_A_THREAD;
    *out = (Workshop){0};
    TRY(duckdb_folder(cx, &out->folder));
    DuckdbLimits limits = {.folder = out->folder,
                           .memory_mb = host->memory_mb,
                           .timeout = HOURS(6),
                           .max_output = MAX_ANSWER,
                           .threads = cores < fed ? cores : fed,
                           .bulk_for = connection->name};
    return duckdb_open(cx, &limits, &out->duckdb);
}

Scratch workshop_scratch(Arena *arena, Workshop *workshop, const char *suffix)
{
    const char *name = arena_printf(arena, "%d%s", ++workshop->names, suffix);
    return (Scratch){sql_standard_literal(arena, name),
                     arena_printf(arena, "%s/%s", workshop->folder, name), name};
}

Status workshop_run(Ctx *cx, Workshop *workshop, Sql script, json_t **rows)
{
    return duckdb_query(cx, workshop->duckdb, script, rows ? rows : &(json_t *){0});
}

Sql workshop_template(Arena *arena, const char *name)
{
    return sql_file(arena, arena_printf(arena, "src/iceberg/sql/%s.sql", name));
}
