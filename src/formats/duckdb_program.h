/* Which duckdb program to run, and what to tell someone who has none that fits. */
#pragma once

#include "firn/base/ctx.h"

/* Once, before any thread starts. The text must outlive all use. */
void duckdb_program_choose(const char *name_or_path);

/* Gives an absolute path, or ERR_CONFLICT with advice. Only a success is remembered, and only while
 * the file is unchanged, so a program can be installed or replaced under a running firn. */
MUST Status duckdb_program(Ctx *cx, const char **out);
