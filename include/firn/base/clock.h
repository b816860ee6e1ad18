/* Times and durations, all in milliseconds. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <time.h>

#include "firn/base/arena.h"

#define SECONDS(n) ((int64_t)(n)*1000)
#define MINUTES(n) (SECONDS(n) * 60)
#define HOURS(n) (MINUTES(n) * 60)
#define DAYS(n) (HOURS(n) * 24)

/* Since 1970. */
int64_t clock_now(void);
int64_t clock_from_timespec(struct timespec time);

/* Since some start; never steps back. For deadlines. */
int64_t clock_steady(void);

/* So long from now, for a wait on CLOCK_MONOTONIC. */
struct timespec clock_deadline(int64_t ms);

void clock_sleep(int64_t ms);

/* "2026-01-05T09:30:00.000Z" */
const char *clock_rfc3339(Arena *arena, int64_t time);

/* Reads "Mon, 11 Sep 2019 16:57:43 GMT". */
bool clock_parse_http(const char *text, int64_t *time);

/* Reads "2026-01-05T09:30:00.123Z" or the same with an offset, to the second. */
bool clock_parse_rfc3339(const char *text, int64_t *time);

/* Reads a whole number and a unit: ms, s, m, h or d. */
bool duration_parse(const char *text, int64_t *ms);

/* The wait before retry number `attempt` (from 1): `first`, doubling up to `limit`, less a random
 * part of up to half, so that callers who failed together do not return together. */
int64_t backoff(int attempt, int64_t first, int64_t limit);
