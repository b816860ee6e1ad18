#pragma once

#include "firn/base/ctx.h"

/* A socket that listens on HOST:PORT until the context's arena is freed, and the same with the port
 * that it got. */
MUST Status listener_open(Ctx *cx, const char *address, int *fd, const char **bound);
