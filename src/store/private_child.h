/* Postgres's programs, run as children that cannot outlive firn. */
#pragma once

#include <sys/types.h>

#include "firn/base/ctx.h"

typedef struct {
    const char *programs; /* the folder that holds initdb and postgres */
    uid_t user;           /* taken on only when firn runs as root */
    gid_t group;
    int home; /* a folder that the child inherits under the same number */
    int log;  /* for its output */
} ChildSetup;

typedef struct {
    pid_t pid; /* 0 once it has ended */
    bool succeeded;
} Child;

/* Where the program of major version `wanted` is if Debian's folder has it, else a newer one there,
 * else the one on PATH, else an older one; or NULL. `wanted` may be NULL. */
const char *child_find_folder(Arena *arena, const char *program, const char *wanted);

/* Likewise for the server's programs. */
MUST Status child_find_programs(Ctx *cx, const char *wanted, const char **folder);

/* `arguments` start with the program's name and end with NULL. The child is stopped when the
 * context's arena is freed. */
MUST Status child_start(Ctx *cx, const ChildSetup *setup, const char *const *arguments,
                        Child **out);

/* Does not wait. */
bool child_has_ended(Child *child);
