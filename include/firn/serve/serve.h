/* `firn serve`: puts the layers together, and runs them until SIGTERM or SIGINT. */
#pragma once

#include "firn/base/ctx.h"

/* `arguments` are those after the command, and end in NULL. Everything is stopped, in the reverse
 * of the order that it was started in, when the context's arena is freed. */
MUST Status serve(Ctx *cx, char *const *arguments);

/* For both, `arguments` are a file, and then the same as for serve(). */
MUST Status backup(Ctx *cx, char *const *arguments);
MUST Status restore(Ctx *cx, char *const *arguments);
