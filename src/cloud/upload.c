#include "firn/cloud/upload.h"

#include <stdatomic.h>

#include "driver.h"
#include "firn/base/log.h"

enum { PART_SIZE = UPLOAD_PART_MB << 20, MAX_UPLOADS = 32, ATTEMPTS = 4 };

struct Upload {
    Storage storage;
    Transfer transfer;
    const char *path, *request_id;
    unsigned char *part;
    size_t held;
    bool ending; /* the part at hand is the last */
};

static _Atomic int under_way;

typedef Status Call(Ctx *cx, Upload *upload);

static Status put_whole(Ctx *cx, Upload *upload)
{
    return upload->storage.driver->put(cx, &upload->transfer, (Bytes){upload->part, upload->held});
}

static Status send_part(Ctx *cx, Upload *upload)
{
    const StorageDriver *driver = upload->storage.driver;
    if (!upload->transfer.session)
        TRY(driver->begin(cx, &upload->transfer));
    return driver->send(cx, &upload->transfer, (Bytes){upload->part, upload->held}, upload->ending);
}

static Status complete(Ctx *cx, Upload *upload)
{
    const StorageDriver *driver = upload->storage.driver;
    return driver->complete ? driver->complete(cx, &upload->transfer) : OK;
}

static Status drop_parts(Ctx *cx, Upload *upload)
{
    return upload->storage.driver->abort(cx, &upload->transfer);
}

/* The sender would have to start again from its first byte, so a passing fault is waited out. */
static Status persist(Ctx *outer, Call *call, Upload *upload)
{
    for (int attempt = 1;; attempt++) {
        CTX_SCOPE(cx, outer);
        Status status = call(cx, upload);
        if (status == ERR_STALE && attempt > 1)
            error_hint(cx,
                       "Look at the file: a try whose reply was lost may have stored this one.");
        if (status != ERR_UNAVAILABLE || attempt == ATTEMPTS)
            return status;
        TRY(ctx_sleep(cx, backoff(attempt, 250, SECONDS(2))));
    }
}

void upload_abort(Upload *upload)
{
    if (!upload->transfer.session)
        return;
    /* In a context of its own: the caller's holds an error, and may have been told to stop. */
    CTX_ROOT(cx, upload->request_id);
    if (persist(cx, drop_parts, upload) != OK)
        log_failure(cx, "the parts of a broken upload are left in the bucket");
    upload->transfer.session = NULL;
}

static void release(void *upload)
{
    upload_abort(upload);
    under_way--;
}

Status upload_begin(Ctx *cx, const Storage *storage, const char *path, Upload **out)
{
    if (under_way++ >= MAX_UPLOADS) {
        under_way--;
        return FAIL_HINT(cx, ERR_UNAVAILABLE, "Try again when one has ended.",
                         "%d uploads are under way already.", MAX_UPLOADS);
    }
    Upload *upload = *out = arena_defer(cx->arena, release, NEW(cx->arena, Upload));
    *upload = (Upload){
        .storage = *storage,
        .transfer = {cx->arena, &upload->storage, storage_key(cx->arena, storage, path)},
        .path = path,
        .request_id = cx->request_id,
        .part = arena_alloc(cx->arena, PART_SIZE),
    };
    return OK;
}

Status upload_pin(Ctx *cx, Upload *upload, const char **version)
{
    /* Of the keys that start with this one, it comes first itself. */
    Storage narrowed = upload->storage;
    narrowed.folder.prefix = upload->transfer.key;
    FilePage page = {0};
    do
        TRY(storage_list_page(cx, &narrowed, (PageRequest){page.next, "/", 1}, &page));
    while (!page.files.count && page.next);

    *version = page.files.count && !*page.files.items->path ? page.files.items->version : NULL;
    upload->transfer.replaces = arena_strdup(upload->transfer.arena, *version);
    return OK;
}

Status upload_write(Ctx *cx, Upload *upload, Bytes bytes)
{
    while (bytes.length) {
        /* A full part waits for the next byte, as only that shows that it is not the last. */
        if (upload->held == PART_SIZE) {
            TRY(persist(cx, send_part, upload));
            upload->transfer.sent += PART_SIZE;
            upload->held = 0;
        }
        size_t room = PART_SIZE - upload->held;
        size_t taken = bytes.length < room ? bytes.length : room;
        memcpy(upload->part + upload->held, bytes.data, taken);
        upload->held += taken;
        bytes = (Bytes){bytes.data + taken, bytes.length - taken};
    }
    return OK;
}

Status upload_finish(Ctx *cx, Upload *upload, File *out)
{
    Transfer *transfer = &upload->transfer;
    upload->ending = true;
    if (transfer->session) {
        TRY(persist(cx, send_part, upload));
        TRY(persist(cx, complete, upload));
    } else {
        TRY(persist(cx, put_whole, upload));
    }
    transfer->session = NULL;
    *out = (File){upload->path, transfer->sent + (int64_t)upload->held,
                  .checksum = transfer->checksum, .version = transfer->version};
    return OK;
}
