/* A local file that is being written, under a name that no listing shows. */
#pragma once

#include "roots.h"

typedef struct {
    Place place; /* where it is to be */
    const char *name;
    int fd;
} Draft;

/* Unless it is published, it is removed when the context's arena is freed. With a `path`, it starts
 * with that file's content, and may be a link to it. */
MUST Status draft_begin(Ctx *cx, const char *key, const char *path, Draft **out);
MUST Status draft_write(Ctx *cx, const Draft *draft, int64_t offset, Bytes bytes);

/* Makes it durable, and then gives it its name. */
MUST Status draft_publish(Ctx *cx, const Draft *draft);

/* Removes it now. A second call does nothing, so its folder may be closed by then. */
void draft_discard(Draft *draft);

/* From the present offset of one to that of the other. False, with errno set, on failure. */
bool fd_copy(int from, int to);
