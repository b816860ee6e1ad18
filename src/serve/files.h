/* The service's own files. */
#pragma once

#include "firn/base/ctx.h"

/* Up to 64 KB of text. */
MUST Status file_read(Ctx *cx, const char *path, const char **out);

/* Leaves `line` NULL if there is no such file. */
MUST Status file_read_line(Ctx *cx, const char *path, const char **line);

typedef Status FileFiller(Ctx *cx, int fd, const void *data);

/* Both put the file in place whole or not at all, for its owner alone, and make its folders. */
MUST Status file_write(Ctx *cx, const char *path, FileFiller *fill, const void *data);
MUST Status file_write_line(Ctx *cx, const char *path, const char *line);
