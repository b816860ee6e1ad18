/* Pipelines and their revisions. */
#pragma once

#include "firn/base/buf.h"
#include "firn/model/state.h"
#include "firn/model/target.h"
#include "firn/store/db.h"

typedef struct {
    int64_t id; /* 0 if there is no such pipeline */
    const char *name;
    int64_t revision;
    json_t *definition;         /* of that revision, the latest */
    int64_t published_revision; /* 0 if none */
    State state;                /* as shown */
    State resting_state;
    bool failed;
    const char *deletion;   /* the id of the operation that is to delete it, or NULL */
    const char *connection; /* where its objects are; NULL while the memo is empty */
    json_t *memo;
    json_t *status; /* as Deployed has it */
} StoredPipeline;

MUST Status pipeline_find(Ctx *cx, Db *db, const char *name, StoredPipeline *out);

/* Finds it, and keeps others from changing it or taking its name until the transaction ends. */
MUST Status pipeline_lock(Ctx *cx, Db *tx, const char *name, StoredPipeline *out);

typedef struct {
    int64_t id; /* 0 if there is no such pipeline */
    int64_t revision;
} PipelineVersion;

/* Adds it to `text` as JSON, if it exists: the definition, `revision` and `status`. */
MUST Status pipeline_show(Ctx *cx, Db *db, const char *name, Buf *text, PipelineVersion *out);

/* Adds a page of those. */
MUST Status pipeline_list(Ctx *cx, Db *db, const Listing *listing, Buf *text);

/* The published revision, or else the latest: a first publish that ended part way has left objects,
 * and no published revision. */
int64_t pipeline_deployed_revision(const StoredPipeline *stored);

/* The name of its target's. */
const char *pipeline_connection(const StoredPipeline *stored);

/* The functions that change a pipeline bring `stored` up to date. */

/* Adds a revision, creating the pipeline if there is none. */
MUST Status pipeline_revise(Ctx *cx, Db *tx, StoredPipeline *stored, const Pipeline *pipeline,
                            const char *actor);
MUST Status pipeline_set_state(Ctx *cx, Db *tx, StoredPipeline *stored, State resting, bool failed);
MUST Status pipeline_set_published(Ctx *cx, Db *tx, StoredPipeline *stored, int64_t revision,
                                   const Deployed *deployed);
MUST Status pipeline_save_memo(Ctx *cx, Db *tx, StoredPipeline *stored, const char *connection,
                               const json_t *memo);
MUST Status pipeline_delete(Ctx *cx, Db *tx, const StoredPipeline *stored);

/* ERR_INVALID if the definition would leave the pipeline's objects behind in another account. */
MUST Status pipeline_check_connection(Ctx *cx, const StoredPipeline *stored,
                                      const Pipeline *pipeline);

MUST Status revision_load(Ctx *cx, Db *db, const StoredPipeline *stored, int64_t revision,
                          Pipeline *out);
MUST Status revision_list(Ctx *cx, Db *db, const StoredPipeline *stored, const Listing *listing,
                          json_t **page);
