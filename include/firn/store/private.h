/* A Postgres of firn's own, for those who have none to give it. */
#pragma once

#include "firn/base/ctx.h"

/* Runs a server as a child process, with its files under `data_dir` (made if missing) and no TCP
 * port, and gives a libpq URL once it takes connections. The server stops when the context's
 * arena is freed or the calling thread ends, however that happens, so call this from the main
 * thread. ERR_CONFLICT if another firn is using the folder. */
MUST Status private_postgres_start(Ctx *cx, const char *data_dir, const char **url);

/* For a server that has been started before: starts it, unless a firn has it running. */
MUST Status private_postgres_reach(Ctx *cx, const char *data_dir, const char **url);
