#include "routes.h"

#include <string.h>

#include "firn/base/text.h"
#include "firn/model/channel.h"
#include "handlers.h"
#include "query.h"

enum { READS = 0, WRITES = ROUTE_WRITES, SAVES = ROUTE_WRITES | ROUTE_BODY };

// clang-format off
static const Route routes[] = {
    {"GET",    "/",                              ROLE_NONE,     get_console},
    {"GET",    "/console/{name}",                ROLE_NONE,     get_console},
    {"GET",    "/healthz",                       ROLE_NONE,     get_health},
    {"GET",    "/readyz",                        ROLE_NONE,     get_readiness},
    {"GET",    "/openapi.json",                  ROLE_NONE,     get_document},
    {"GET",    "/pipeline.schema.json",          ROLE_NONE,     get_document},
    {"GET",    "/metrics",                       ROLE_NONE,     get_metrics},

    {"GET",    "/v1/connections",                ROLE_VIEWER,   list_resources,   READS,  query_resources, &connection_kind},
    {"POST",   "/v1/connections",                ROLE_ADMIN,    save_resource,    SAVES,  .kind = &connection_kind},
    {"GET",    "/v1/connections/{name}",         ROLE_VIEWER,   get_resource,     READS,  .kind = &connection_kind},
    {"PUT",    "/v1/connections/{name}",         ROLE_ADMIN,    save_resource,    SAVES,  .kind = &connection_kind},
    {"DELETE", "/v1/connections/{name}",         ROLE_ADMIN,    delete_resource,  WRITES, .kind = &connection_kind},
    {"POST",   "/v1/connections/{name}/test",    ROLE_OPERATOR, test_connection},
    {"POST",   "/v1/connections/{name}/infer",   ROLE_OPERATOR, infer_columns,    ROUTE_BODY},

    {"GET",    "/v1/connections/{name}/warehouses",           ROLE_OPERATOR, browse_warehouse, READS, query_browse,  .subject = SUBJECT_WAREHOUSES},
    {"GET",    "/v1/connections/{name}/databases",            ROLE_OPERATOR, browse_warehouse, READS, query_browse,  .subject = SUBJECT_DATABASES},
    {"GET",    "/v1/connections/{name}/schemas",              ROLE_OPERATOR, browse_warehouse, READS, query_schemas, .subject = SUBJECT_SCHEMAS},
    {"GET",    "/v1/connections/{name}/tables",               ROLE_OPERATOR, browse_warehouse, READS, query_tables,  .subject = SUBJECT_TABLES},
    {"GET",    "/v1/connections/{name}/storage-integrations", ROLE_OPERATOR, browse_warehouse, READS, query_at_url,  .subject = SUBJECT_STORAGE_INTEGRATIONS},
    {"GET",    "/v1/connections/{name}/files",                ROLE_OPERATOR, browse_files,     READS, query_at_url},

    {"GET",    "/v1/channels",                   ROLE_VIEWER,   list_resources,   READS,  query_resources, &channel_kind},
    {"POST",   "/v1/channels",                   ROLE_ADMIN,    save_resource,    SAVES,  .kind = &channel_kind},
    {"GET",    "/v1/channels/{name}",            ROLE_VIEWER,   get_resource,     READS,  .kind = &channel_kind},
    {"PUT",    "/v1/channels/{name}",            ROLE_ADMIN,    save_resource,    SAVES,  .kind = &channel_kind},
    {"DELETE", "/v1/channels/{name}",            ROLE_ADMIN,    delete_resource,  WRITES, .kind = &channel_kind},
    {"POST",   "/v1/channels/{name}/test",       ROLE_OPERATOR, test_channel},

    {"GET",    "/v1/pipelines",                  ROLE_VIEWER,   list_pipelines,   READS,  query_pipelines},
    {"POST",   "/v1/pipelines",                  ROLE_OPERATOR, save_pipeline,    SAVES},
    {"GET",    "/v1/pipelines/{name}",           ROLE_VIEWER,   get_pipeline},
    {"PUT",    "/v1/pipelines/{name}",           ROLE_OPERATOR, save_pipeline,    SAVES},
    {"PATCH",  "/v1/pipelines/{name}",           ROLE_OPERATOR, patch_pipeline,   SAVES},
    {"DELETE", "/v1/pipelines/{name}",           ROLE_OPERATOR, create_operation, WRITES, query_delete, .action = ACTION_DELETE},
    {"POST",   "/v1/pipelines/{name}/publish",   ROLE_OPERATOR, create_operation, WRITES, query_wait,   .action = ACTION_PUBLISH},
    {"POST",   "/v1/pipelines/{name}/start",     ROLE_OPERATOR, create_operation, WRITES, query_wait,   .action = ACTION_START},
    {"POST",   "/v1/pipelines/{name}/stop",      ROLE_OPERATOR, create_operation, WRITES, query_wait,   .action = ACTION_STOP},
    {"POST",   "/v1/pipelines/{name}/run",       ROLE_OPERATOR, create_operation, WRITES, query_wait,   .action = ACTION_RUN},
    {"POST",   "/v1/pipelines/{name}/backfill",  ROLE_OPERATOR, create_operation, WRITES, query_wait,   .action = ACTION_BACKFILL},
    {"POST",   "/v1/pipelines/{name}/repair",    ROLE_OPERATOR, create_operation, WRITES, query_wait,   .action = ACTION_REPAIR},
    {"POST",   "/v1/pipelines/{name}/rebuild",   ROLE_OPERATOR, create_operation, WRITES, query_wait,   .action = ACTION_REBUILD},
    {"POST",   "/v1/pipelines/{name}/check",     ROLE_OPERATOR, create_operation, WRITES, query_wait,   .action = ACTION_CHECK},
    {"GET",    "/v1/pipelines/{name}/setup",     ROLE_OPERATOR, get_setup},
    {"GET",    "/v1/pipelines/{name}/revisions", ROLE_VIEWER,   list_revisions,   READS,  query_revisions},
    {"GET",    "/v1/pipelines/{name}/runs",      ROLE_VIEWER,   list_runs,        READS,  query_runs},
    {"GET",    "/v1/pipelines/{name}/files",     ROLE_VIEWER,   list_files,       READS,  query_files},
    {"GET",    "/v1/pipelines/{name}/rejects",   ROLE_OPERATOR, list_rejects,     READS,  query_rejects},
    {"GET",    "/v1/pipelines/{name}/diagnosis", ROLE_VIEWER,   get_diagnosis},
    {"PUT",    "/v1/pipelines/{name}/files/{path}", ROLE_OPERATOR, finish_upload, ROUTE_UPLOAD, query_upload},
    {"POST",   "/v1/plan",                       ROLE_VIEWER,   plan_pipelines,   ROUTE_BODY, query_plan},
    {"GET",    "/v1/fleet",                      ROLE_VIEWER,   list_fleet,       READS,  query_fleet},

    {"POST",   "/v1/drafts/validate",            ROLE_OPERATOR, validate_draft,        ROUTE_BODY},
    {"POST",   "/v1/drafts/setup",               ROLE_OPERATOR, get_draft_setup,       ROUTE_BODY},
    {"POST",   "/v1/drafts/messages",            ROLE_OPERATOR, sample_draft_messages, ROUTE_BODY},

    {"GET",    "/v1/operations",                 ROLE_VIEWER,   list_operations,  READS,  query_operations},
    {"GET",    "/v1/operations/{id}",            ROLE_VIEWER,   get_operation,    READS,  query_wait},
    {"POST",   "/v1/operations/{id}/cancel",     ROLE_OPERATOR, cancel_operation, WRITES, query_wait},

    {"GET",    "/v1/events",                     ROLE_VIEWER,   list_events,      READS,  query_events},
    {"GET",    "/v1/deliveries",                 ROLE_VIEWER,   list_deliveries,  READS,  query_deliveries},
    {"GET",    "/v1/deliveries/{id}",            ROLE_VIEWER,   get_delivery},
    {"POST",   "/v1/deliveries/{id}/retry",      ROLE_OPERATOR, retry_delivery,   WRITES},

    {"GET",    "/v1/me",                         ROLE_VIEWER,   get_own_token},
    {"GET",    "/v1/tokens",                     ROLE_VIEWER,   list_tokens,      READS,  query_tokens},
    {"POST",   "/v1/tokens",                     ROLE_ADMIN,    create_token,     SAVES},
    {"GET",    "/v1/tokens/{name}",              ROLE_VIEWER,   get_token},
    {"DELETE", "/v1/tokens/{name}",              ROLE_ADMIN,    delete_token,     WRITES},

    {"GET",    "/v1/audit",                      ROLE_ADMIN,    list_audit,       READS,  query_audit},
    {"POST",   "/v1/master-key/rotate",          ROLE_ADMIN,    rotate_master_key, WRITES},
};
// clang-format on

static bool is_uuid(const char *text)
{
    for (const char *form = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx"; *form; form++, text++)
        if (!*text || !strchr(*form == '-' ? "-" : DIGITS "abcdef", *text))
            return false;
    return !*text;
}

typedef struct {
    const char *name, *rest;
} Captures;

static bool path_matches(Arena *arena, const char *pattern, const char *path, Captures *out)
{
    size_t fixed = strcspn(pattern, "{");
    if (strncmp(pattern, path, fixed) != 0)
        return false;
    pattern += fixed;
    path += fixed;
    if (!*pattern)
        return !*path;
    if (text_equal(pattern, "{path}")) {
        out->rest = path;
        return true;
    }

    size_t length = strcspn(path, "/");
    if (!length || !path_matches(arena, strchr(pattern, '}') + 1, path + length, out))
        return false;
    out->name = url_decode(arena, path, length);
    return out->name && (!text_starts(pattern, "{id}") || is_uuid(out->name));
}

Status route_find(Ctx *cx, Request *request, const char **allow)
{
    const char *method = text_equal(request->method, "HEAD") ? "GET" : request->method;
    TextList methods = {0};
    for (const Route *route = routes; route < routes + COUNT(routes); route++) {
        Captures found = {0};
        if (!path_matches(cx->arena, route->path, request->path, &found))
            continue;
        if (text_equal(route->method, method)) {
            request->route = route;
            request->name = found.name;
            request->rest = found.rest;
            return OK;
        }
        PUSH(cx->arena, methods, route->method);
    }
    if (methods.count) {
        *allow = text_join(cx->arena, methods, ", ");
        return FAIL(cx, ERR_METHOD, "This path takes only %s.", *allow);
    }
    return FAIL_HINT(cx, ERR_NOT_FOUND, "/openapi.json lists the routes.",
                     "There is nothing at %s.", text_shorten(cx->arena, request->path, 200));
}
