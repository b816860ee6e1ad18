/* Which duckdb program to run, and what to tell someone who has none that fits. */
#pragma once

#include "firn/base/ctx.h"

/* Once, before any thread starts. `given` is a path or a name, and must outlive all use. */
void duckdb_program_choose(const char *given);

/* Gives an absolute path, or ERR_CONFLICT with advice. Only a success is remembered, and only while
 * the file is unchanged, so a program can be installed or replaced under a running firn. */
MUST Status duckdb_program(Ctx *cx, const char **out);
