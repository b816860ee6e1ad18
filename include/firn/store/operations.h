/* Operations: what users have asked of pipelines, and how it went. */
#pragma once

#include "firn/store/pipelines.h"

typedef enum {
    OPERATION_QUEUED,
    OPERATION_RUNNING,
    OPERATION_SUCCEEDED,
    OPERATION_FAILED,
    OPERATION_CANCELLED,
} OperationState;

/* Indexed by OperationState, and NULL-terminated. */
extern const char *const operation_state_names[];

typedef struct {
    const char *id;
    Action action;
    OperationState state;
    const char *pipeline;
    int64_t pipeline_id;
    int64_t revision; /* the pipeline's latest when this was asked for */
    json_t *options;
    const char *actor;
    const char *request_id;
    json_t *checkpoint;
    json_t *steps;
    json_t *shown;
} Operation;

/* Queues it behind the pipeline's others; a deletion shows at once. The pipeline must be locked. */
MUST Status operation_create(Ctx *cx, Db *tx, const StoredPipeline *stored, Action action,
                             const json_t *options, const char *actor, Operation *out);

/* Queues a sweep in firn's own name, unless one has yet to begin. The pipeline must be locked. */
MUST Status operation_queue_sweep(Ctx *cx, Db *tx, const StoredPipeline *stored);

/* Sends firn's own operations to the back, so that an outage keeps nobody from stopping a pipeline:
 * sweeps, and a catch_up that has had to wait, if no worker holds them. The pipeline must be
 * locked. */
MUST Status operation_defer_chores(Ctx *cx, Db *tx, const StoredPipeline *stored);

/* ERR_NOT_FOUND if there is none. */
MUST Status operation_get(Ctx *cx, Db *db, const char *id, Operation *out);
MUST Status operation_list(Ctx *cx, Db *db, const Listing *listing, json_t **page);
MUST Status operation_any_open(Ctx *cx, Db *db, const StoredPipeline *stored, bool *any);

/* The set of paths that the pipeline's other open operations are to load. */
MUST Status operation_awaited_files(Ctx *cx, Db *db, const Operation *own, json_t **out);

typedef struct {
    int64_t publishing; /* the pipelines of its connection that are due for that, up to 100 */
    int64_t waited_ms;  /* since it was asked for, and since anything was done to its pipeline */
} Company;

MUST Status operation_company(Ctx *cx, Db *db, const Operation *operation, Company *out);

bool operation_has_ended(const Operation *operation);

/* Ends it at once if it has not begun; else its worker will. ERR_CONFLICT if it has ended. */
MUST Status operation_cancel(Ctx *cx, Db *tx, const char *id, Operation *out);

MUST Status operation_begin(Ctx *cx, Db *tx, const char *id, Operation *out);

/* Saves the checkpoint and the steps, with the error that it will be tried again after, if any. */
MUST Status operation_save(Ctx *cx, Db *tx, const Operation *operation, const json_t *error);

/* `result` and `error` may be NULL. A pipeline that it was to delete is no longer `deleting`. */
MUST Status operation_end(Ctx *cx, Db *tx, const Operation *operation, OperationState state,
                          const json_t *result, const json_t *error);
