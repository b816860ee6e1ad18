/* The trail of the changes that were asked for through the API. */
#pragma once

#include "firn/store/db.h"

/* `subject` is such as "pipelines/orders". An entry is shown as `details`, with the rest added. */
MUST Status audit_record(Ctx *cx, Db *db, const char *actor, const char *subject,
                         const json_t *details);

MUST Status audit_list(Ctx *cx, Db *db, const Listing *listing, json_t **page);
