/* What Prometheus scrapes. It calls no warehouse. */
#include "firn/store/metrics.h"

#include "firn/base/tally.h"
#include "firn/base/text.h"
#include "handlers.h"

static const char *statements_metric(Arena *arena, const Service *service)
{
    StatementCounts sum = {0};
    for (size_t type = 0; type < CONNECTION_TYPES; type++) {
        if (!service->targets[type] || !service->targets[type]->statements)
            continue;
        StatementCounts sent = service->targets[type]->statements();
        sum.billed += sent.billed;
        sum.free += sent.free;
    }
    Buf out = {.arena = arena};
    const Metric metric = {"firn_statements_total", "Statements that this process has sent."};
    metric_begin(&out, metric);
    metric_add(&out, metric.name,
               JSON(arena, "{s:s, s:I}", "cost", "billed", "value", (json_int_t)sum.billed));
    metric_add(&out, metric.name,
               JSON(arena, "{s:s, s:I}", "cost", "free", "value", (json_int_t)sum.free));
    return buf_text(&out);
}

/* One at a time, as it needs no token and is large for a large fleet. */
Status get_metrics(Ctx *cx, const Request *request, Reply *reply)
{
    CTX_SCOPE(turn, cx);
    TextList texts = {0};
    TRY(tally_take(turn, "metrics", 1));
    PUSH(turn->arena, texts, statements_metric(turn->arena, request->service));
    TRY(metrics_write(turn, request->db, &texts));
    reply->type = METRICS_TYPE;
    reply->text = text_join(cx->arena, texts, "");
    return OK;
}
