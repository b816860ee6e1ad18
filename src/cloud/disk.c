/* Single files on local disk: for a table, and as a storage driver. */
#include "firn/cloud/disk.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "disk_list.h"
#include "draft.h"
#include "firn/base/text.h"

typedef struct {
    Place place;
    int fd;
    struct stat state;
} Opened;

/* O_NONBLOCK, as opening a named pipe would wait for its writer. */
static Status open_file(Ctx *cx, const char *key, Opened *out)
{
    TRY(place_find(cx, key, false, &out->place));
    out->fd = fd_own(cx->arena, openat(out->place.folder, out->place.name,
                                       O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
    if ((out->fd < 0 && errno != ELOOP) || (out->fd >= 0 && fstat(out->fd, &out->state) != 0))
        return disk_fail(cx, "read", key);
    if (out->fd < 0 || !S_ISREG(out->state.st_mode))
        return FAIL(cx, ERR_NOT_FOUND, LOCAL_SCHEME "%s is not an ordinary file.", key);
    return OK;
}

/* `out` lives in `arena`, and is short where the file ends. */
static Status read_part(Ctx *cx, Arena *arena, const Opened *file, int64_t offset, size_t length,
                        Bytes *out)
{
    unsigned char *data = arena_alloc(arena, length + 1);
    *out = (Bytes){data};
    for (ssize_t got = 1; got > 0 && out->length < length; out->length += (size_t)got) {
        got = pread(file->fd, data + out->length, length - out->length,
                    offset + (int64_t)out->length);
        if (got < 0)
            return disk_fail(cx, "read", file->place.key);
    }
    return OK;
}

static Status write_whole(Ctx *outer, const char *key, const char *path, Bytes content)
{
    CTX_SCOPE(cx, outer);
    Draft *draft;
    TRY(draft_begin(cx, key, path, &draft));
    TRY(draft_write(cx, draft, 0, content));
    return draft_publish(cx, draft);
}

/* Other writers also spell it "file:/path". */
static const char *key_of(const char *url)
{
    const char *path = text_starts(url, "file:") ? url + strlen("file:") : url;
    return path + strspn(path, "/");
}

Status disk_read(Ctx *outer, const char *url, Bytes *out)
{
    CTX_SCOPE(cx, outer);
    Opened file;
    TRY(open_file(cx, key_of(url), &file));
    return read_part(cx, outer->arena, &file, 0, (size_t)file.state.st_size, out);
}

Status disk_write(Ctx *cx, const char *url, Bytes content)
{
    return write_whole(cx, key_of(url), NULL, content);
}

Status disk_fetch(Ctx *outer, const char *url, const char *path)
{
    CTX_SCOPE(cx, outer);
    Opened file;
    TRY(open_file(cx, key_of(url), &file));
    /* By its descriptor, since the name could have become a link meanwhile. */
    const char *opened = arena_printf(cx->arena, "/proc/self/fd/%d", file.fd);
    if (linkat(AT_FDCWD, opened, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0)
        return OK;
    int to = fd_own(cx->arena, open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
    return to >= 0 && fd_copy(file.fd, to) ? OK : disk_fail(cx, "copy", file.place.key);
}

Status disk_send(Ctx *cx, const char *path, const char *url)
{
    return write_whole(cx, key_of(url), path, (Bytes){0});
}

/* Any version will do for NULL. */
static Status require_version(Ctx *cx, const Opened *file, const char *version)
{
    struct stat now;
    if (fstat(file->fd, &now) != 0)
        return disk_fail(cx, "read", file->place.key);
    bool holds = !version || text_equal(version, disk_version(cx->arena, &now));
    return holds ? OK : storage_fail_stale(cx, file->place.key);
}

static Status open_listed(Ctx *cx, const char *key, Opened *out)
{
    Status status = open_file(cx, key, out);
    return status == ERR_NOT_FOUND ? storage_fail_stale(cx, key) : status;
}

static Status read_file(Ctx *outer, const Storage *storage, const char *key, const char *version,
                        int64_t offset, size_t length, Bytes *out)
{
    CTX_SCOPE(cx, outer);
    Opened file;
    TRY(open_listed(cx, key, &file));
    TRY(read_part(cx, outer->arena, &file, offset, length, out));
    return require_version(cx, &file, version);
}

/* Until the context ends, no other thread or replica replaces or sweeps a file in the key's folder.
 * A file system that has no locks goes without. */
static Status lock_folder(Ctx *cx, const char *key)
{
    Place place;
    Status status = place_find(cx, key, false, &place);
    if (status == OK)
        flock(place.folder, LOCK_EX);
    return status == ERR_NOT_FOUND ? storage_fail_stale(cx, key) : status;
}

static Status remove_file(Ctx *outer, const Storage *storage, const char *key, const char *version)
{
    CTX_SCOPE(cx, outer);
    Opened file;
    if (version)
        TRY(lock_folder(cx, key));
    TRY(open_listed(cx, key, &file));
    TRY(require_version(cx, &file, version));
    if (unlinkat(file.place.folder, file.place.name, 0) == 0)
        return OK;
    return errno == ENOENT ? storage_fail_stale(cx, key) : disk_fail(cx, "delete", key);
}

Status disk_delete(Ctx *cx, const char *url)
{
    Status status = remove_file(cx, NULL, key_of(url), NULL);
    return status == ERR_STALE ? OK : status;
}

static Status publish(Ctx *outer, Transfer *transfer)
{
    CTX_SCOPE(cx, outer);
    const Draft *draft = transfer->handle;
    struct stat state;
    /* The slow part comes before the lock. */
    if (fsync(draft->fd) != 0)
        return disk_fail(cx, "write", transfer->key);
    TRY(lock_folder(cx, transfer->key));
    if (transfer->replaces) {
        Opened present;
        TRY(open_listed(cx, transfer->key, &present));
        TRY(require_version(cx, &present, transfer->replaces));
    }
    TRY(draft_publish(cx, draft));
    if (fstat(draft->fd, &state) != 0)
        return disk_fail(cx, "read", transfer->key);
    transfer->version = disk_version(transfer->arena, &state);
    return OK;
}

static Status begin(Ctx *cx, Transfer *transfer)
{
    Ctx lasting = *cx;
    lasting.arena = transfer->arena;
    Draft *draft;
    TRY(draft_begin(&lasting, transfer->key, NULL, &draft));
    transfer->session = draft->name;
    transfer->handle = draft;
    return OK;
}

static Status send_part(Ctx *cx, Transfer *transfer, Bytes part, bool last)
{
    TRY(draft_write(cx, transfer->handle, transfer->sent, part));
    return last ? publish(cx, transfer) : OK;
}

static Status put(Ctx *cx, Transfer *transfer, Bytes whole)
{
    TRY(begin(cx, transfer));
    return send_part(cx, transfer, whole, true);
}

static Status drop_draft(Ctx *cx, const Transfer *transfer)
{
    draft_discard(transfer->handle);
    return OK;
}

const StorageDriver disk_driver = {
    .cloud = CLOUD_LOCAL,
    .list = disk_list,
    .read = read_file,
    .remove = remove_file,
    .put = put,
    .begin = begin,
    .send = send_part,
    .abort = drop_draft,
};
