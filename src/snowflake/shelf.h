/* What a schema holds of one kind, listed once for all who ask. */
#pragma once

#include "observe.h"

/* The most rows that a SHOW is documented to give. */
enum { SHOW_LIMIT = 10000 };

typedef struct {
    RowList rows;
    json_t *places; /* from a name to the index of its first row */
    bool is_cut;    /* something may exist that has no place */
} Shelf;

/* Each of these three fills a shelf in the context's arena. */
MUST Status shelf_list(Ctx *cx, const Client *client, Kind kind, ObjectName schema, Shelf *out);

/* The rows of SHOW COLUMNS. A table has a place only if all of its rows follow it. */
MUST Status shelf_list_columns(Ctx *cx, const Client *client, ObjectName schema, Shelf *out);

/* One row of SYSTEM$PIPE_STATUS, in which a pipe's place is its cell. */
MUST Status shelf_list_statuses(Ctx *cx, const Client *client, ObjectName schema, TextList pipes,
                                Shelf *out);

/* False if the name has no place. */
bool shelf_place(const Shelf *shelf, const char *name, size_t *out);

Found shelf_find(Arena *arena, const Shelf *shelf, const char *name);
