#include "files.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_FILE = 65536 };

Status file_read(Ctx *cx, const char *path, const char **out)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    char *text = arena_alloc(cx->arena, MAX_FILE + 1);
    Status status = OK;
    if (fd < 0 || read(fd, text, MAX_FILE) < 0) {
        Status kind = errno == ENOENT ? ERR_NOT_FOUND : ERR_UNAVAILABLE;
        status = FAIL(cx, kind, "Cannot read %s: %s.", path, strerror(errno));
    }
    if (fd >= 0)
        close(fd);
    *out = text;
    return status;
}

Status file_read_line(Ctx *cx, const char *path, const char **line)
{
    const char *text;
    Status status = file_read(cx, path, &text);
    *line = status == OK ? arena_strndup(cx->arena, text, strcspn(text, "\r\n")) : NULL;
    return status == ERR_NOT_FOUND ? OK : status;
}

/* A failure shows when the file cannot be made. */
static void make_folders_above(Arena *arena, const char *path)
{
    for (const char *slash = path; (slash = strchr(slash + 1, '/'));)
        mkdir(arena_strndup(arena, path, (size_t)(slash - path)), 0755);
}

static bool sync_folder_above(Arena *arena, const char *path)
{
    int fd = open(dirname(arena_strdup(arena, path)), O_RDONLY | O_CLOEXEC);
    bool synced = fd >= 0 && fsync(fd) == 0;
    if (fd >= 0)
        close(fd);
    return synced;
}

static Status fail_to_write(Ctx *cx, const char *path)
{
    return FAIL(cx, ERR_UNAVAILABLE, "Cannot write %s: %s.", path, strerror(errno));
}

Status file_write(Ctx *cx, const char *path, FileFiller *fill, const void *data)
{
    make_folders_above(cx->arena, path);
    char *draft = arena_printf(cx->arena, "%s.XXXXXX", path);
    int fd = mkostemp(draft, O_CLOEXEC);
    if (fd < 0)
        return fail_to_write(cx, path);
    Status status = fill(cx, fd, data);
    if (status == OK &&
        (fsync(fd) != 0 || rename(draft, path) != 0 || !sync_folder_above(cx->arena, path)))
        status = fail_to_write(cx, path);
    close(fd);
    unlink(draft);
    return status;
}

/* `data` is the path and the line. */
static Status put_line(Ctx *cx, int fd, const void *data)
{
    const char *const *texts = data;
    return dprintf(fd, "%s\n", texts[1]) > 0 ? OK : fail_to_write(cx, texts[0]);
}

Status file_write_line(Ctx *cx, const char *path, const char *line)
{
    return file_write(cx, path, put_line, (const char *[]){path, line});
}
