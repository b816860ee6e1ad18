/* What each kind of catalog does its own way. catalog.h has the contracts. */
#pragma once

#include "catalog.h"
#include "firn/base/json.h"

/* The table properties by which a catalog lets go of old metadata files. */
#define METADATA_KEPT "write.metadata.previous-versions-max"
#define METADATA_DELETED "write.metadata.delete-after-commit.enabled"

typedef struct {
    Status (*load)(Ctx *cx, Catalog *catalog, ObjectName name, Loaded *out);
    Status (*create)(Ctx *cx, Catalog *catalog, ObjectName name, json_t *request, Loaded *out);
    /* `change` is {"requirements", "updates"}. */
    Status (*commit)(Ctx *cx, Catalog *catalog, ObjectName name, json_t *change, Loaded *out);
    Status (*test)(Ctx *cx, Catalog *catalog, json_t **out);
    Status (*list)(Ctx *cx, Catalog *catalog, ObjectName within, bool tables, TextList *out);
} CatalogDriver;

extern const CatalogDriver local_catalog, rest_catalog;

struct Catalog {
    Arena *arena; /* outlasts the context of any one call */
    const CatalogDriver *driver;
    const IcebergConnection *settings;
    const Host *host;
    const Connection *storage; /* may be NULL */
    /* What a REST catalog has told. */
    json_t *config; /* NULL until it is asked for */
    json_t *vended; /* by the path of each table */
};

/* Those of a name's namespace. */
TextList catalog_levels(Arena *arena, ObjectName name);
