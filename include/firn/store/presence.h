/* This process's standing connection to Postgres. It holds a lock that tells the other replicas
 * that the process is alive, and hears what any of them announces. */
#pragma once

#include "firn/store/bell.h"
#include "firn/store/db.h"

typedef enum {
    TOPIC_OPERATION_DUE,
    TOPIC_DELIVERY_DUE,
    TOPIC_WATCH_DUE,
    TOPIC_SURVEY_DUE,
    TOPIC_TIMER_DUE,
    TOPIC_JOB_CANCELLED,
    TOPIC_OPERATION_ENDED,
    TOPIC_EVENT_RAISED, /* also when a token is deleted, which may end a stream of events */
    TOPIC_TOKEN_REVOKED,
    TOPICS,
} Topic;

typedef struct Presence Presence;

/* Starts a thread that keeps the connection up until the context's arena is freed. A process that
 * hangs for twice `lease_ms` loses it. The others can tell whether it has a certain `badge`. */
MUST Status presence_start(Ctx *cx, Db *db, int64_t lease_ms, const char *badge, Presence **out);

/* What the process's claims go by. It is 0 while Postgres is out of reach and new after that,
 * because others were free to take its jobs meanwhile. */
int presence_number(const Presence *presence);

/* Rung for each announcement, and whenever one may have been missed. */
Bell *presence_bell(const Presence *presence, Topic topic);

/* Rings the topic's bell in every process, when the transaction commits. */
MUST Status presence_announce(Ctx *cx, Db *db, Topic topic);

/* How many of the processes that are present have another badge. */
MUST Status presence_count_without(Ctx *cx, Db *db, const char *badge, int64_t *count);
