/* Which pipeline owns which warehouse object. */
#pragma once

#include "firn/store/pipelines.h"

/* ERR_INVALID, pointing at the field, if another pipeline has an object of this one's. */
MUST Status claims_check(Ctx *cx, Db *db, const Pipeline *pipeline);

/* Whether another has one of them, rightly or not. */
MUST Status claims_are_shared(Ctx *cx, Db *db, const Pipeline *pipeline, bool *out);

/* Checks, then takes the objects of a revision. Those of earlier revisions stay taken. */
MUST Status claims_take(Ctx *cx, Db *tx, const StoredPipeline *stored, int64_t revision,
                        const Pipeline *pipeline);

/* Frees the objects of all revisions but the published one. */
MUST Status claims_trim(Ctx *cx, Db *tx, const StoredPipeline *stored);
