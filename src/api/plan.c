/* What publishing would do. It stores and changes nothing. */
#include "firn/base/clock.h"
#include "firn/base/parallel.h"
#include "firn/model/refusal.h"
#include "firn/source/source.h"
#include "firn/store/claims.h"
#include "handlers.h"

enum { MAX_PIPELINES = 10000, MAX_PROBLEMS = 100, THREADS = 8 };

typedef struct {
    LIST(json_t *) definitions;
    const Request *request;
    int64_t asked_at;
    json_t *places;    /* from a name to the first definition that has it */
    json_t **outcomes; /* for each definition, its plan or a list of its problems */
} Fleet;

static const Shape fleet_shape = {(const Field[]){
    {"pipelines", field_list, offsetof(Fleet, definitions), FIELD_REQUIRED, .max = MAX_PIPELINES,
     .item = &(const Field){.read = field_json, .max = INT64_MAX}, .item_size = sizeof(json_t *),
     .hint = "Send {\"pipelines\": [DEFINITION, ...]}."},
    {0},
}};

static Status steps_offline(Ctx *cx, const Request *request, const Pipeline *pipeline,
                            StepList *steps)
{
    const Service *service = request->service;
    Deployment deployment = service_deployment(cx, service, pipeline, JSON(cx->arena, "{}"));
    ConnectionType type = pipeline->target.is_iceberg ? CONNECTION_ICEBERG : CONNECTION_SNOWFLAKE;
    return service->targets[type]->plan(cx, &deployment, false, steps);
}

static Status steps_online(Ctx *cx, const Fleet *fleet, const Pipeline *pipeline, StepList *steps)
{
    const Request *request = fleet->request;
    StoredPipeline stored;
    TRY(pipeline_find(cx, request->db, pipeline->name, &stored));
    TRY(pipeline_check_connection(cx, &stored, pipeline));
    TRY(claims_check(cx, request->db, pipeline));

    const Target *target;
    Deployment deployment = service_deployment(cx, request->service, pipeline, stored.memo);
    deployment.is_one_of_many = fleet->definitions.count > 1;
    deployment.due_since = fleet->asked_at;
    TRY(service_connect(cx, request->service, pipeline->target.connection, &deployment.connection,
                        &target));
    /* A plan can name any folder, so a viewer's goes by what the last publish read. */
    if (request->actor.role >= ROLE_OPERATOR)
        TRY(source_read_fields(cx, request->service, &stored, &deployment));
    return target->plan(cx, &deployment, stored.resting_state == STATE_RUNNING, steps);
}

static Status plan_one(Ctx *cx, const Fleet *fleet, size_t index, json_t **out)
{
    const Request *request = fleet->request;
    json_t *given = fleet->definitions.items[index];
    bool offline = request->query.offline;
    Pipeline pipeline;
    StepList steps = {0};
    TRY(ctx_check(cx));
    TRY(offline ? pipeline_decode(cx, given, "", NULL, &pipeline)
                : read_definition(cx, request->db, given, &pipeline));
    if ((size_t)json_get_int(fleet->places, pipeline.name) != index)
        return REFUSE(cx, "/name", "List each pipeline once.", "is in the list already");
    TRY(offline ? steps_offline(cx, request, &pipeline, &steps)
                : steps_online(cx, fleet, &pipeline, &steps));

    json_t *shown = JSON(cx->arena, "[]");
    EACH (step, steps)
        json_array_append(shown, JSON(cx->arena, "{s:s, s:s, s:s?}", "sql", step->sql, "reason",
                                      step->reason, "risk", step->risk));
    *out = JSON(cx->arena, "{s:s, s:O}", "name", pipeline.name, "steps", shown);
    return OK;
}

/* The refusal of one definition, with pointers into the request. */
static json_t *problems_of(Ctx *cx, size_t index)
{
    if (!cx->error->fields)
        error_field(cx, "", cx->error->message, cx->error->hint);
    json_t *problem;
    size_t i;
    json_array_foreach (cx->error->fields, i, problem) {
        const char *inner = json_get_text(problem, "pointer");
        json_object_set_new(problem, "pointer", json_sprintf("/pipelines/%zu%s", index, inner));
    }
    return cx->error->fields;
}

/* Neighbours in the list tend to wait for the same listings, so turns go round its parts. */
static Status find_outcome(Ctx *cx, size_t turn, void *data)
{
    const Fleet *fleet = data;
    size_t part = fleet->definitions.count / THREADS;
    size_t index = turn < part * THREADS ? turn % THREADS * part + turn / THREADS : turn;
    json_t *outcome = NULL;
    Status status = plan_one(cx, fleet, index, &outcome);
    fleet->outcomes[index] = json_incref(status == ERR_INVALID ? problems_of(cx, index) : outcome);
    return status == ERR_INVALID ? OK : status;
}

static Status refuse_all(Ctx *cx, json_t *problems)
{
    const json_t *first = json_array_get(problems, 0);
    size_t others = json_array_size(problems) - 1;
    error_set(cx, ERR_INVALID, "%s: %s%s", json_get_text(first, "pointer"),
              json_get_text(first, "detail"),
              others ? arena_printf(cx->arena, " (and %zu more)", others) : "");
    cx->error->fields = problems;
    return ERR_INVALID;
}

Status plan_pipelines(Ctx *cx, const Request *request, Reply *reply)
{
    Arena *arena = cx->arena;
    Fleet fleet = {.request = request, .asked_at = clock_steady(), .places = JSON(arena, "{}")};
    TRY(fields_decode(cx, &fleet_shape, request->body, "", &fleet, NULL));
    size_t count = fleet.definitions.count;
    for (size_t i = count; i-- > 0;)
        json_object_set_new(fleet.places, json_get_text(fleet.definitions.items[i], "name"),
                            json_integer((json_int_t)i));

    fleet.outcomes = arena_alloc(arena, count * sizeof(json_t *));
    Status status = parallel_each(cx, count, THREADS, find_outcome, &fleet);
    json_t *plans = JSON(arena, "[]"), *problems = JSON(arena, "[]");
    for (json_t **outcome = fleet.outcomes; outcome < fleet.outcomes + count; outcome++) {
        if (json_is_object(*outcome))
            json_array_append(plans, *outcome);
        else if (json_array_size(problems) < MAX_PROBLEMS)
            json_array_extend(problems, *outcome);
        json_decref(*outcome);
    }
    TRY(status);
    if (json_array_size(problems))
        return refuse_all(cx, problems);
    reply->body = JSON(arena, "{s:O}", "pipelines", plans);
    return OK;
}
