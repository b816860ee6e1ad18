/* The threads that work through the queue. */
#pragma once

#include "firn/store/expiry.h"
#include "firn/store/service.h"

/* Durations are in milliseconds. */
typedef struct {
    int64_t threads; /* for each kind of job and each party, unless the job has a width */
    int64_t lease;
    int64_t retry_delay; /* the first one */
    int64_t delivery_attempts;
    int64_t monitor_interval;
    int64_t drain_timeout;
    Retention retention;
} WorkerOptions;

typedef struct Workers Workers;

/* They are stopped when the context's arena is freed, if not before. */
MUST Status workers_start(Ctx *cx, const Service *service, const WorkerOptions *options,
                          Workers **out);

/* Takes no more jobs, gives those in hand `drain_timeout` to end, and hands back the rest. */
void workers_stop(Workers *workers);
