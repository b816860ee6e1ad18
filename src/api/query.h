/* Query parameters, read by the same walker as bodies. */
#pragma once

#include "request.h"

extern const Field query_none[], query_wait[], query_delete[], query_plan[], query_upload[];
extern const Field query_tokens[], query_resources[], query_pipelines[], query_revisions[];
extern const Field query_runs[], query_operations[], query_events[], query_deliveries[];
extern const Field query_fleet[], query_files[], query_rejects[], query_audit[];
extern const Field query_browse[], query_schemas[], query_tables[], query_at_url[];

/* Problems point at /query/NAME. */
MUST Status query_decode(Ctx *cx, const Field *parameters, Dialect dialect, json_t *arguments,
                         Query *out);
