/* The whole database as one file, by pg_dump and pg_restore. They report on standard error. */
#pragma once

#include "firn/base/ctx.h"

/* A consistent copy, while replicas go on. ERR_CONFLICT if firn has never used the database. */
MUST Status dump_write(Ctx *cx, const char *url, int file);

/* All or nothing. ERR_CONFLICT if firn has used the database. */
MUST Status dump_restore(Ctx *cx, const char *url, int file);
