/* What the API and the workers of one process both stand on. */
#pragma once

#include "firn/model/target.h"
#include "firn/store/places.h"
#include "firn/store/vault.h"

typedef struct {
    Db *db;
    Presence *presence;
    Places *places;
    Vault vault;
    const Target *targets[CONNECTION_TYPES]; /* NULL for a type that holds no tables */
    Host host;
    int64_t rerun_attempts;                 /* for pipelines that do not say */
    int64_t max_upload;                     /* bytes */
    int64_t monitor_interval, missed_after; /* milliseconds */
} Service;

/* For Service.host. `memory_mb` is for each run that firn does itself. */
Host service_host(const Service *service, int64_t memory_mb);

/* Opens a connection of any type, ready for use. */
MUST Status service_open(Ctx *cx, const Service *service, const char *name, const Connection **out);

/* The same for one that holds tables, with the functions that work with it. */
MUST Status service_connect(Ctx *cx, const Service *service, const char *name,
                            const Connection **connection, const Target **target);

/* With no connection, progress or checkpoint to go on from. */
Deployment service_deployment(Ctx *cx, const Service *service, const Pipeline *pipeline,
                              json_t *memo);
