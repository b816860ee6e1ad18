#include "firn/store/deliveries.h"

#include "firn/store/queue.h"
#include "query.h"
#include "totals.h"

#define SHOWN "id, event, type, pipeline, channel, state, attempts, error, created_at, finished_at"

const char *const delivery_state_names[] = {"pending", "delivered", "failed", NULL};

static Status enqueue(Ctx *cx, Db *tx, const char *id, const char *channel, const char *pipeline)
{
    return queue_add(cx, tx, JOB_DELIVERY, id, arena_printf(cx->arena, "%s/%s", channel, pipeline),
                     channel);
}

Status delivery_create(Ctx *cx, Db *tx, const Delivery *delivery, const char *event)
{
    TRY(DB_RUN(cx, tx,
               "INSERT INTO deliveries (id, event, type, pipeline, channel, message_id, body)"
               " SELECT $1, id, type, pipeline, $3, $4, $5 FROM events WHERE id = $2",
               delivery->id, event, delivery->channel, delivery->message_id, delivery->body));
    return enqueue(cx, tx, delivery->id, delivery->channel, delivery->pipeline);
}

Status delivery_load(Ctx *cx, Db *db, const char *id, Delivery *out)
{
    json_t *row;
    TRY(DB_ONE(cx, db, &row,
               "SELECT pipeline, channel, message_id, body FROM deliveries WHERE id = $1", id));
    *out = (Delivery){id, json_get_text(row, "pipeline"), json_get_text(row, "channel"),
                      json_get_text(row, "message_id"), json_get_text(row, "body")};
    return row ? OK : FAIL(cx, ERR_INTERNAL, "A job has no delivery.");
}

Status delivery_record(Ctx *cx, Db *tx, const char *id, DeliveryState state, const json_t *error)
{
    json_t *row;
    TRY(DB_ONE(cx, tx, &row,
               "UPDATE deliveries SET state = $2, error = $3, attempts = attempts + 1,"
               " finished_at = CASE WHEN $2 <> 'pending' THEN now() END WHERE id = $1"
               " RETURNING channel",
               id, delivery_state_names[state], db_json(cx, error)));
    return totals_add_outcome(cx, tx, JOB_DELIVERY, json_get_text(row, "channel"),
                              state == DELIVERY_PENDING ? "retried" : delivery_state_names[state]);
}

Status delivery_retry(Ctx *cx, Db *tx, const char *id, json_t **shown)
{
    TRY(DB_ONE(cx, tx, shown,
               "UPDATE deliveries SET state = 'pending', finished_at = NULL"
               " WHERE id = $1 AND state = 'failed' RETURNING " SHOWN,
               id));
    if (*shown)
        return enqueue(cx, tx, id, json_get_text(*shown, "channel"),
                       json_get_text(*shown, "pipeline"));
    TRY(delivery_get(cx, tx, id, shown));
    return FAIL(cx, ERR_CONFLICT, "Only a failed delivery can be retried, and this one is %s.",
                json_get_text(*shown, "state"));
}

Status delivery_get(Ctx *cx, Db *db, const char *id, json_t **shown)
{
    TRY(DB_ONE(cx, db, shown, "SELECT " SHOWN " FROM deliveries WHERE id = $1", id));
    return *shown ? OK : FAIL(cx, ERR_NOT_FOUND, "There is no delivery with that id.");
}

Status delivery_list(Ctx *cx, Db *db, const Listing *listing, json_t **page)
{
    return DB_PAGE(cx, db, listing, page,
                   "SELECT seq::text AS cursor, " SHOWN " FROM deliveries"
                   " WHERE ($1::bigint IS NULL OR seq < $1) AND ($3::text IS NULL OR pipeline = $3)"
                   "  AND ($4::text IS NULL OR channel = $4) AND ($5::text IS NULL OR state = $5)"
                   " ORDER BY seq DESC LIMIT $2",
                   listing->cursor, db_limit(cx, listing), listing->pipeline, listing->channel,
                   listing->state);
}
