/* The service's settings. Each is a FIRN_* variable and a flag; the flag wins. */
#pragma once

#include <stdio.h>

#include "firn/api/server.h"
#include "firn/base/log.h"
#include "firn/worker/workers.h"

/* A text is NULL if it was not set and has no default. */
typedef struct {
    ServerOptions server; /* but for what is in these two files */
    const char *tls_cert, *tls_key;
    const char *ready_file;
    const char *database_url, *data_dir;
    int64_t database_connections;
    const char *master_key, *next_master_key, *admin_token;
    WorkerOptions workers;
    int64_t rerun_attempts, missed_after, max_upload_mb, run_memory_mb;
    const char *allow_networks, *secret_env_prefix, *secret_dir;
    const char *duckdb, *file_roots;
    LogLevel log_level;
} Settings;

MUST Status settings_read(Ctx *cx, char *const *arguments, Settings *out);

/* The names of the variables. */
TextList settings_variables(Arena *arena);

void settings_print_help(Arena *arena, FILE *to);
