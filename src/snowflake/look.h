/* All that a plan needs to know of a pipeline's objects. */
#pragma once

#include "observe.h"

/* With `since` 0, each object is looked up by name. Else they are found in listings of their whole
 * schemas, which other pipelines share and which were begun after that time of clock_steady(). */
MUST Status look_at_pipeline(Ctx *cx, const Client *client, const Pipeline *pipeline, int64_t since,
                             Observed *out);

/* The same, and the pipe that it has left from before it changed to load: copy. */
MUST Status look_at_deployment(Ctx *cx, const Client *client, const Deployment *deployment,
                               int64_t since, Observed *out);
