/* Where one run's rows are worked on: a duckdb child, and the folder that it is confined to. */
#pragma once

#include "firn/formats/duckdb.h"
#include "table.h"

typedef struct {
    Duckdb *duckdb;
    const char *folder;
    int names; /* given out so far */
} Workshop;

/* It ends with the context's arena. */
MUST Status workshop_open(Ctx *cx, const Connection *connection, Workshop *out);

/* A file in the folder, as a literal for SQL and as a path for firn. */
typedef struct {
    Sql name;
    const char *path;
    const char *base; /* the last part of the path */
} Scratch;

Scratch workshop_scratch(Arena *arena, Workshop *workshop, const char *suffix);

/* `rows` may be NULL. */
MUST Status workshop_run(Ctx *cx, Workshop *workshop, Sql script, json_t **rows);

/* The template src/iceberg/sql/<name>.sql. */
Sql workshop_template(Arena *arena, const char *name);
