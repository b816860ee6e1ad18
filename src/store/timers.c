#include "firn/store/timers.h"

#include "firn/base/crypto.h"
#include "firn/model/refusal.h"
#include "firn/store/queue.h"
#include "query.h"

Status timer_set(Ctx *cx, Db *tx, const StoredPipeline *stored)
{
    const char *id = crypto_uuid(cx->arena);
    TRY(DB_RUN(cx, tx,
               "INSERT INTO timers (pipeline_id, id) VALUES ($1, $2)"
               " ON CONFLICT (pipeline_id) DO UPDATE SET id = $2, ticked_at = now()",
               db_int(cx, stored->id), id));
    return queue_add(cx, tx, JOB_TIMER, id, id, pipeline_connection(stored));
}

Status timer_load(Ctx *cx, Db *db, const char *id, Timer *out)
{
    json_t *row;
    TRY(DB_ONE(cx, db, &row,
               "SELECT name, floor(extract(epoch FROM ticked_at) * 1000)::bigint AS ticked_at,"
               "  floor(extract(epoch FROM now()) * 1000)::bigint AS now, EXISTS ("
               "  SELECT FROM operations WHERE operations.pipeline_id = pipelines.id"
               "    AND finished_at IS NULL AND kind = 'run') AS is_busy"
               " FROM timers JOIN pipelines ON pipelines.id = timers.pipeline_id"
               " WHERE timers.id = $1 AND resting_state = 'running'",
               id));
    *out = (Timer){json_get_text(row, "name"), json_get_int(row, "ticked_at"),
                   json_get_int(row, "now"), json_get_bool(row, "is_busy")};
    return OK;
}

Status timer_tick(Ctx *cx, Db *tx, const char *id, int64_t time)
{
    return DB_RUN(cx, tx, "UPDATE timers SET ticked_at = to_timestamp($2 / 1000.0) WHERE id = $1",
                  id, db_int(cx, time));
}

Status timer_check_zone(Ctx *cx, Db *db, const char *zone)
{
    json_t *known;
    TRY(DB_ONE(cx, db, &known, "SELECT FROM pg_timezone_names WHERE name = $1", zone));
    return known ? OK
                 : REFUSE(cx, "/task/interval", "Name one such as UTC or Europe/Berlin.",
                          "has the time zone %s, which is not known", zone);
}

Status timer_minutes(Ctx *cx, Db *db, const Timer *timer, const char *zone, json_t **out)
{
    json_t *row;
    TRY(DB_ONE(cx, db, &row,
               "SELECT json_agg(1000 *"
               "  extract(epoch FROM to_timestamp(minute * 60) AT TIME ZONE $3)::bigint) AS minutes"
               " FROM generate_series("
               "  greatest($1::bigint / 60000 + 1, $2::bigint / 60000 - 31 * 1440),"
               "  $2::bigint / 60000) AS minute",
               db_int(cx, timer->ticked_at), db_int(cx, timer->now), zone));
    *out = json_object_get(row, "minutes");
    return OK;
}
