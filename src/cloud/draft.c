#include "draft.h"

#include <fcntl.h>
#include <sys/sendfile.h>
#include <unistd.h>

enum { COPY_STEP = 1 << 30 };

bool fd_copy(int from, int to)
{
    ssize_t sent = 1;
    while (sent > 0)
        sent = sendfile(to, from, NULL, COPY_STEP);
    return sent == 0;
}

void draft_discard(Draft *draft)
{
    if (draft->name)
        unlinkat(draft->place.folder, draft->name, 0);
    draft->name = NULL;
}

static void discard(void *draft)
{
    draft_discard(draft);
}

Status draft_begin(Ctx *cx, const char *key, const char *path, Draft **out)
{
    Arena *arena = cx->arena;
    Draft *draft = *out = NEW(arena, Draft);
    TRY(place_find(cx, key, true, &draft->place));
    draft->name = arena_printf(arena, DRAFT_PREFIX "%s", crypto_uuid(arena));
    arena_defer(arena, discard, draft);

    int folder = draft->place.folder;
    int from = path ? fd_own(arena, open(path, O_RDONLY | O_CLOEXEC)) : -1;
    if (from >= 0 && linkat(AT_FDCWD, path, folder, draft->name, 0) == 0) {
        draft->fd = from;
        return OK;
    }
    if (path && from < 0)
        return disk_fail(cx, "read what is to become", key);
    draft->fd =
        fd_own(arena, openat(folder, draft->name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    return draft->fd >= 0 && (!path || fd_copy(from, draft->fd)) ? OK : disk_fail(cx, "write", key);
}

Status draft_write(Ctx *cx, const Draft *draft, int64_t offset, Bytes bytes)
{
    for (size_t done = 0; done < bytes.length;) {
        ssize_t written =
            pwrite(draft->fd, bytes.data + done, bytes.length - done, offset + (int64_t)done);
        if (written < 0)
            return disk_fail(cx, "write", draft->place.key);
        done += (size_t)written;
    }
    return OK;
}

Status draft_publish(Ctx *cx, const Draft *draft)
{
    const Place *place = &draft->place;
    if (fsync(draft->fd) != 0 ||
        renameat(place->folder, draft->name, place->folder, place->name) != 0 ||
        fsync(place->folder) != 0)
        return disk_fail(cx, "write", place->key);
    return OK;
}
