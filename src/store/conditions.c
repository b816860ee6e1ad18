#include "firn/store/conditions.h"

#include "firn/base/crypto.h"
#include "firn/base/text.h"
#include "firn/store/events.h"
#include "query.h"

/* The rows that summarise() makes, given as $1. */
#define GIVEN                                                                                   \
    "json_to_recordset($1) AS given (pipeline_id bigint, type text, status text, reason text, " \
    "message text, faults jsonb, whole boolean)"

static const char *const status_names[] = {
    [VERDICT_GOOD] = "True",
    [VERDICT_UNKNOWN] = "Unknown",
    [VERDICT_BAD] = "False",
};

static const EventType drift_events[CONDITION_TYPES] = {
    [CONDITION_OBJECTS] = EVENT_OBJECTS_DRIFTED,
    [CONDITION_SCHEMA] = EVENT_SCHEMA_DRIFTED,
};

/* Each drift is news by itself, so it is told from the others by all that is known of it. */
static const char *fault_key(Arena *arena, const Finding *finding)
{
    if (!drift_events[finding->condition])
        return finding->reason;
    json_t *known = JSON(arena, "[s, O?]", finding->reason, finding->evidence);
    Bytes hash = crypto_sha256(arena, bytes_of(json_write(arena, known, JSON_SORT_KEYS)));
    return hex_encode(arena, (Bytes){hash.data, 8});
}

/* The reason is that of the first of the worst findings, and the message tells of every fault. A
 * condition is `whole` if no look failed. NULL if no finding speaks of it. */
static json_t *summarise(Arena *arena, int64_t pipeline_id, FindingList findings,
                         ConditionType type)
{
    const Finding *worst = NULL;
    json_t *faults = JSON(arena, "{}");
    TextList messages = {0};
    bool whole = true;
    EACH (finding, findings) {
        if (finding->condition != type)
            continue;
        if (!worst || finding->verdict > worst->verdict)
            worst = finding;
        whole = whole && finding->verdict != VERDICT_UNKNOWN;
        if (finding->verdict == VERDICT_BAD) {
            json_object_set(faults, fault_key(arena, finding), json_true());
            PUSH(arena, messages, finding->message);
        }
    }
    if (!worst)
        return NULL;
    const char *message = messages.count ? text_join(arena, messages, " ") : worst->message;
    return JSON(arena, "{s:I, s:s, s:s, s:s, s:s, s:O, s:b}", "pipeline_id",
                (json_int_t)pipeline_id, "type", condition_names[type], "status",
                status_names[worst->verdict], "reason", worst->reason, "message",
                text_valid(arena, message), "faults", faults, "whole", whole);
}

static void add_conditions(Arena *arena, json_t *rows, int64_t pipeline_id, FindingList findings)
{
    for (ConditionType type = 0; type < CONDITION_TYPES; type++) {
        json_t *row = summarise(arena, pipeline_id, findings, type);
        if (row)
            json_array_append(rows, row);
    }
}

static Status announce(Ctx *cx, Db *tx, const StoredPipeline *stored, EventType type,
                       TextList messages, json_t *patch)
{
    json_t *row;
    TRY(DB_ONE(cx, tx, &row, "SELECT conditions_of($1) AS conditions", db_int(cx, stored->id)));
    if (messages.count)
        json_object_set_new(
            row, "error", json_string(text_valid(cx->arena, text_join(cx->arena, messages, " "))));
    json_object_set(row, "patch", patch);
    return event_raise(cx, tx, stored, type, row);
}

static Status announce_drift(Ctx *cx, Db *tx, const StoredPipeline *stored, FindingList findings,
                             const json_t *known)
{
    for (ConditionType type = 0; type < CONDITION_TYPES; type++) {
        const json_t *faults = json_object_get(known, condition_names[type]);
        TextList news = {0};
        json_t *patch = NULL;
        EACH (finding, findings) {
            if (!drift_events[type] || finding->condition != type ||
                finding->verdict != VERDICT_BAD ||
                json_object_get(faults, fault_key(cx->arena, finding)))
                continue;
            PUSH(cx->arena, news, finding->message);
            patch = patch ? patch : finding->fix.patch;
        }
        if (news.count)
            TRY(announce(cx, tx, stored, drift_events[type], news, patch));
    }
    return OK;
}

/* The alarm lasts until every fault was seen mended, so a time of not knowing changes nothing. */
static Status announce_health(Ctx *cx, Db *tx, const StoredPipeline *stored, FindingList findings)
{
    json_t *changed;
    TRY(DB_ONE(cx, tx, &changed,
               "UPDATE pipelines SET alarmed = NOT alarmed WHERE id = $1 AND alarmed <> EXISTS ("
               "  SELECT FROM conditions WHERE pipeline_id = $1 AND faults <> '{}')"
               " RETURNING alarmed",
               db_int(cx, stored->id)));
    if (!changed)
        return OK;
    TextList faults = {0};
    EACH (finding, findings)
        if (finding->verdict == VERDICT_BAD && !text_among(faults, finding->message))
            PUSH(cx->arena, faults, finding->message);
    bool alarmed = json_get_bool(changed, "alarmed");
    return announce(cx, tx, stored, alarmed ? EVENT_PIPELINE_DEGRADED : EVENT_PIPELINE_RECOVERED,
                    faults, NULL);
}

Status conditions_report(Ctx *cx, Db *tx, const StoredPipeline *stored, FindingList findings,
                         int64_t good_for_ms)
{
    json_t *rows = JSON(cx->arena, "[]"), *before;
    add_conditions(cx->arena, rows, stored->id, findings);
    TRY(DB_ONE(cx, tx, &before,
               "SELECT json_object_agg(type, faults) AS faults FROM conditions"
               " WHERE pipeline_id = $1",
               db_int(cx, stored->id)));
    TRY(DB_RUN(
        cx, tx,
        "INSERT INTO conditions"
        " SELECT pipeline_id, type, given.status, given.reason, given.message,"
        "  given.faults || CASE WHEN whole THEN '{}' ELSE coalesce(kept.faults, '{}') END,"
        "  now(), CASE WHEN kept.status = given.status"
        "      AND (kept.good_until > now() OR kept.status = 'Unknown') THEN kept.changed_at"
        "    WHEN given.status = 'Unknown' THEN least(kept.good_until, now()) ELSE now() END,"
        "  now() + $2::bigint * interval '1 ms'"
        " FROM " GIVEN " LEFT JOIN conditions AS kept USING (pipeline_id, type)"
        " ON CONFLICT (pipeline_id, type) DO UPDATE SET"
        "  (status, reason, message, faults, checked_at, changed_at, good_until) ="
        "  (excluded.status, excluded.reason, excluded.message, excluded.faults,"
        "   excluded.checked_at, excluded.changed_at, excluded.good_until)",
        db_json(cx, rows), db_int(cx, good_for_ms)));
    TRY(announce_drift(cx, tx, stored, findings, json_object_get(before, "faults")));
    return announce_health(cx, tx, stored, findings);
}

Status conditions_renew(Ctx *cx, Db *db, ReportList reports, int64_t good_for_ms)
{
    json_t *rows = JSON(cx->arena, "[]"), *result;
    EACH (report, reports)
        add_conditions(cx->arena, rows, report->pipeline_id, report->findings);
    TRY(DB_ONE(cx, db, &result,
               "WITH given AS (SELECT * FROM " GIVEN "),"
               " same AS ("
               "  SELECT pipeline_id, type FROM conditions AS kept"
               "   JOIN given USING (pipeline_id, type, status, reason, message)"
               "   JOIN standings USING (pipeline_id)"
               "  WHERE kept.good_until > now() AND kept.faults @> given.faults"
               "   AND (given.faults @> kept.faults OR NOT whole)"
               "  FOR UPDATE OF kept, standings SKIP LOCKED),"
               " renewed AS ("
               "  UPDATE conditions"
               "  SET checked_at = now(), good_until = now() + $2::bigint * interval '1 ms'"
               "  WHERE (pipeline_id, type) IN (TABLE same))"
               " SELECT jsonb_object_agg(pipeline_id, true) AS news"
               " FROM (SELECT pipeline_id, type FROM given EXCEPT TABLE same) AS others",
               db_json(cx, rows), db_int(cx, good_for_ms)));
    const json_t *news = json_object_get(result, "news");
    EACH (report, reports)
        report->is_news = json_get_bool(news, db_int(cx, report->pipeline_id));
    return OK;
}
