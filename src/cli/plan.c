/* `plan` and `apply`. Every definition is planned before any is applied. */
#include "definition.h"
#include "diff.h"
#include "firn/base/text.h"
#include "firn/model/pipeline.h"
#include "operation.h"

typedef struct {
    const Definition *definition;
    const char *path; /* of the pipeline, in the API */
    const char *etag; /* of the revision that the plan was made against; NULL for a new one */
    bool has_work;
    json_t *shown; /* name, file, action, changes and steps; and once applied, operation */
} Change;

typedef LIST(Change) ChangeList;

/* With its defaults, as it would be stored. One that only a newer server can read stays as it is.
 */
static json_t *normal_form(Ctx *cx, json_t *given)
{
    Pipeline pipeline;
    bool is_read = pipeline_decode(cx, given, "", NULL, &pipeline) == OK;
    return definition_of(cx->arena, is_read ? pipeline.document : given);
}

static const char *action_for(const Call *call, const json_t *stored, const json_t *changes,
                              const json_t *steps)
{
    const char *state = json_string_value(value_at(stored, "status.state"));
    if (!stored)
        return "create";
    if (json_array_size(changes))
        return "update";
    if (flag_on(call, "draft"))
        return "none";
    if (flag_on(call, "start") && !text_equal(state, "running"))
        return "start";
    bool is_published =
        json_equal(value_at(stored, "revision"), value_at(stored, "status.published_revision"));
    return json_array_size(steps) || !is_published || text_equal(state, "failed") ? "publish"
                                                                                  : "none";
}

/* A draft has no steps, and is saved before the role has the rights to look at the account. */
static Status ask_plans(Ctx *cx, const Call *call, DefinitionList definitions, json_t **plans)
{
    json_t *given = JSON(cx->arena, "[]");
    *plans = JSON(cx->arena, "[]");
    EACH (each, definitions) {
        const char *name = json_get_text(each->json, "name");
        json_array_append(given, each->json);
        if (flag_on(call, "draft") && name)
            json_array_append(*plans, JSON(cx->arena, "{s:s, s:[]}", "name", name, "steps"));
    }
    if (json_array_size(*plans) == definitions.count)
        return OK;
    Ask ask = {"POST", "/v1/plan", .body = JSON(cx->arena, "{s:O}", "pipelines", given)};
    Answer planned;
    TRY(api_ask(cx, &call->server, &ask, &planned));
    *plans = json_object_get(planned.body, "pipelines");
    return OK;
}

static Status compare(Ctx *cx, const Call *call, const Definition *definition, json_t *plan,
                      Change *out)
{
    Arena *arena = cx->arena;
    Answer stored;
    const char *path = api_path(arena, "/v1/pipelines/{}", text_at(arena, plan, "name"));
    TRY(api_find(cx, &call->server, path, &stored));

    json_t *changes = diff_make(arena, stored.body ? definition_of(arena, stored.body) : NULL,
                                normal_form(cx, definition->json));
    const char *action = action_for(call, stored.body, changes, value_at(plan, "steps"));
    *out = (Change){definition, path, stored.etag, !text_equal(action, "none"),
                    JSON(arena, "{s:O?, s:s, s:s, s:O}", "name", value_at(plan, "name"), "file",
                         definition->path, "action", action, "changes", changes)};
    json_object_update_missing(out->shown, plan);
    return OK;
}

/* Definitions that are planned together share their looks at the warehouse. A request that fails is
 * halved, until it is known whose fault that is. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static Status plan_some(Ctx *cx, const Call *call, DefinitionList some, Bar *bar, ChangeList *out)
{
    json_t *plans;
    Status status = ask_plans(cx, call, some, &plans);
    if (status == ERR_UNAUTHORIZED || status == ERR_UNAVAILABLE)
        return status;
    if (status != OK && some.count > 1) {
        size_t half = some.count / 2;
        TRY(plan_some(cx, call, (DefinitionList){some.items, half}, bar, out));
        return plan_some(cx, call, (DefinitionList){some.items + half, some.count - half}, bar,
                         out);
    }
    bar->done += (int64_t)some.count;
    if (status != OK) {
        definition_report(cx, some.items, "/pipelines/0");
        return OK;
    }
    for (size_t i = 0; i < some.count; i++) {
        Change change;
        TRY(compare(cx, call, &some.items[i], json_array_get(plans, i), &change));
        PUSH(cx->arena, *out, change);
    }
    return OK;
}

static Status plan_all(Ctx *cx, const Call *call, ChangeList *out)
{
    DefinitionList all;
    TRY(definitions_read(cx, call->arguments, &all));
    Bar *bar = bar_start(cx, "Planning", all.count > 1 ? (int64_t)all.count : 0);
    TRY(plan_some(cx, call, all, bar, out));
    return definitions_refuse(cx, all.count - out->count);
}

/* Returns the number of its risks. */
static int64_t show_change(Arena *arena, const Call *call, const json_t *shown)
{
    put(stdout, BOLD, "%s: %s", text_at(arena, shown, "name"), text_at(arena, shown, "action"));
    say(stdout, DIM, "  (%s)", text_at(arena, shown, "file"));
    diff_show(arena, value_at(shown, "changes"));

    int64_t risks = 0;
    json_t *step;
    size_t i;
    json_array_foreach (value_at(shown, "steps"), i, step) {
        if (i == 0 || !flag_on(call, "brief"))
            say_blank(stdout);
        say(stdout, CYAN, "  -- %s", text_at(arena, step, "reason"));
        if (value_at(step, "risk")) {
            say(stdout, RED, "  -- Risk: %s", text_at(arena, step, "risk"));
            risks++;
        }
        if (!flag_on(call, "brief"))
            say_lines(stdout, PLAIN, 2, arena_printf(arena, "%s;", text_at(arena, step, "sql")));
    }
    say_blank(stdout);
    return risks;
}

/* Plans, prints for a person, and sets the exit status. `all` gets what --json prints. */
static Status review(Ctx *cx, Call *call, ChangeList *changes, json_t *all)
{
    TRY(plan_all(cx, call, changes));
    int64_t due = 0, risks = 0;
    EACH (change, *changes) {
        json_array_append(all, change->shown);
        due += change->has_work;
        if (change->has_work && !call->json)
            risks += show_change(cx->arena, call, change->shown);
    }
    call->exit_status = due && !flag_on(call, "exit-zero") ? EXIT_CHANGES : EXIT_SUCCESS;

    const char *total = counted(cx->arena, (int64_t)changes->count, "pipeline");
    if (!call->json && due)
        say(stdout, BOLD, "%lld of %s to change, with %s.", (long long)due, total,
            counted(cx->arena, risks, "risk"));
    else if (!call->json)
        say(stdout, GREEN, "No changes to %s.", total);
    return OK;
}

Status cli_plan(Ctx *outer, Call *call)
{
    CTX_SCOPE(cx, outer);
    ChangeList changes = {0};
    json_t *all = JSON(cx->arena, "[]");
    TRY(review(cx, call, &changes, all));
    if (call->json)
        say_json(JSON(cx->arena, "{s:O}", "pipelines", all), JSON_INDENT(2));
    return OK;
}

/* Each request holds only if nobody else has saved the pipeline since it was planned. */
static Status submit(Ctx *outer, const Call *call, const Change *change)
{
    CTX_SCOPE(cx, outer);
    Answer saved, accepted;
    bar_start(cx, change->definition->path, 0);
    Ask save = {change->etag ? "PUT" : "POST", change->etag ? change->path : "/v1/pipelines",
                .body = change->definition->json, .header = {"If-Match", change->etag}};
    TRY(api_ask(cx, &call->server, &save, &saved));
    if (flag_on(call, "draft")) {
        if (!call->json)
            say(stdout, PLAIN, "%s: revision %s is saved", text_at(cx->arena, saved.body, "name"),
                text_at(cx->arena, saved.body, "revision"));
        return OK;
    }

    const char *verb = flag_on(call, "start") ? "start" : "publish";
    Ask publish = {"POST", arena_printf(cx->arena, "%s/%s", change->path, verb),
                   .header = {"If-Match", saved.etag}};
    TRY(api_ask(cx, &call->server, &publish, &accepted));
    json_object_set(change->shown, "operation", accepted.body);
    return OK;
}

static Status await(Ctx *outer, const Call *call, const Change *change)
{
    CTX_SCOPE(cx, outer);
    json_t *operation = json_object_get(change->shown, "operation");
    if (!operation)
        return OK;
    size_t steps = json_array_size(value_at(change->shown, "steps"));
    TRY(operation_wait(cx, call, (int64_t)steps, operation));
    if (!call->json)
        operation_show(cx->arena, operation);
    return OK;
}

/* Returns the number of failures. */
static int64_t for_each_due(Ctx *cx, const Call *call, ChangeList changes,
                            Status (*act)(Ctx *, const Call *, const Change *))
{
    int64_t failed = 0;
    EACH (change, changes)
        if (change->has_work && act(cx, call, change) != OK) {
            definition_report(cx, change->definition, "");
            json_object_set(change->shown, "error", error_problem(cx));
            failed++;
        }
    return failed;
}

Status cli_apply(Ctx *outer, Call *call)
{
    CTX_SCOPE(cx, outer);
    ChangeList changes = {0};
    json_t *all = JSON(cx->arena, "[]");
    if (flag_on(call, "draft") && flag_on(call, "start"))
        return FAIL(cx, ERR_MALFORMED, "Give --draft or --start, and not both.");
    TRY(review(cx, call, &changes, all));

    /* All are asked for first, so that the server can publish them side by side. */
    int64_t failed = for_each_due(cx, call, changes, submit);
    failed += for_each_due(cx, call, changes, await);
    if (call->json)
        say_json(JSON(cx->arena, "{s:O}", "pipelines", all), JSON_INDENT(2));
    if (failed)
        return FAIL_HINT(cx, ERR_UPSTREAM, "Mend the cause and apply again, to do what is left.",
                         "%s could not be applied.", counted(cx->arena, failed, "pipeline"));
    return OK;
}
