/* The members of a Deployment's memo that every target keeps. They are stored, so their meaning is
 * fixed. Times are by the target's clock. */
#pragma once

#include "firn/model/target.h"

#define MEMO_COLUMNS "columns"    /* of the last publish, as in a definition */
#define MEMO_FILE_FIELDS "fields" /* the last Deployment.file_fields that had any */
#define MEMO_UNUSED "unused"      /* fields of the files that the pipeline is known not to read */
#define MEMO_SINCE "since"        /* when publishing first began */
#define MEMO_STARTED_AT "started_at" /* the first start */
#define MEMO_STATUS "status"         /* members for `status` that change between publishes */

/* In the checkpoint of a publish whose steps are done, and whose objects are yet to be looked at.
 * The source's files need not be read again. */
#define CHECKPOINT_UNCONFIRMED "unconfirmed"

MUST Status memo_columns(Ctx *cx, const json_t *memo, ColumnList *out);

/* Files last modified at or before this time are history that the pipeline does not want. */
int64_t memo_history_until(const Deployment *deployment);
