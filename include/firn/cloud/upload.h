/* Writes a file of any length, holding one part of it in memory. Nothing shows at its path until
 * upload_finish() succeeds. */
#pragma once

#include "firn/cloud/storage.h"

enum {
    UPLOAD_PART_MB = 8,
    UPLOAD_MAX_MB = UPLOAD_PART_MB * 10000, /* S3 takes no more parts than that */
};

typedef struct Upload Upload;

/* Makes no call. Unless it is finished, it is aborted when the context's arena is freed.
 * ERR_UNAVAILABLE if the process has too many under way. */
MUST Status upload_begin(Ctx *cx, const Storage *storage, const char *path, Upload **out);

/* Gives the version of the file that is at the path now, or NULL. If another has taken its place
 * by the end, the upload fails with ERR_STALE. */
MUST Status upload_pin(Ctx *cx, Upload *upload, const char **version);

/* These two ride out a short outage. After a failure the upload can only be aborted. */
MUST Status upload_write(Ctx *cx, Upload *upload, Bytes bytes);

/* Gives the file's path, size, checksum and version. */
MUST Status upload_finish(Ctx *cx, Upload *upload, File *out);

/* Drops what the cloud has taken of an upload that was not finished. A failure is only logged. */
void upload_abort(Upload *upload);
