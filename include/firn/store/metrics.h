/* What the database can say of the service and its pipelines. It is the same on every replica. */
#pragma once

#include "firn/model/metric.h"
#include "firn/store/db.h"

/* Adds a text for each metric. */
MUST Status metrics_write(Ctx *cx, Db *db, TextList *out);
