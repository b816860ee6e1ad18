/* Prometheus's text format. */
#pragma once

#include "firn/base/buf.h"
#include "firn/base/json.h"

#define METRICS_TYPE "text/plain; version=0.0.4; charset=utf-8"

/* It is a counter if its name ends in _total, and otherwise a gauge. */
typedef struct {
    const char *name, *help;
} Metric;

void metric_begin(Buf *out, Metric metric);

/* A sample is an object: a whole number called `value`, and a text for each label. */
void metric_add(Buf *out, const char *name, json_t *sample);
