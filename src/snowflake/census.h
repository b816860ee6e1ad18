/* Looks at the objects of many pipelines, with free statements that they all share. A look that
 * Snowflake fails gives a Trouble; the functions fail only when the work has to end. */
#pragma once

#include "shelf.h"

typedef struct {
    const char *message, *hint;
    bool is_outage;
    bool is_denial; /* what was named is missing, or closed to the role */
} Trouble;

typedef struct Stock Stock;

typedef struct {
    Ctx *cx;
    Client client;
    int64_t now;          /* by Snowflake's clock */
    const char *role;     /* the one that firn works as */
    const Trouble *fatal; /* once set, nothing more is asked */
    LIST(Stock *) stocks;
} Census;

/* One object. With `trouble`, nothing is known of it. */
typedef struct {
    ObjectName name;
    Found found;
    const Trouble *trouble;
} Sight;

/* A question about a pipe, and its answer: one of `status` and `trouble`. */
typedef struct {
    ObjectName name;
    json_t *status;
    const Trouble *trouble;
} PipeProbe;

typedef LIST(PipeProbe *) PipeProbeList;

MUST Status census_open(Ctx *cx, const Connection *connection, Census *out);

/* Turns the context's error into a Trouble, unless it ends the work. */
MUST Status census_excuse(Census *census, Status status, const Trouble **out);

MUST Status census_ask(Census *census, Sql statement, RowList *rows, const Trouble **trouble);

/* Lists a kind in a schema the first time that it is wanted. */
MUST Status census_find(Census *census, Kind kind, ObjectName name, Sight *out);

MUST Status census_probe(Census *census, PipeProbeList probes);
