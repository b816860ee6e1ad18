/* Who changed what. */
#include "firn/store/audit.h"

#include <string.h>

#include "firn/base/text.h"
#include "handlers.h"

/* NOLINTNEXTLINE(misc-no-recursion): JSON_MAX_DEPTH bounds it */
void audit_compare(Arena *arena, const char *at, const json_t *from, const json_t *to, Reply *reply)
{
    if (!reply->changed)
        reply->changed = JSON(arena, "[]");
    if (!json_is_object(from) || !json_is_object(to)) {
        if (*at && !json_equal(from, to))
            json_array_append_new(reply->changed, json_string(at));
        return;
    }
    json_t *either = json_own(arena, json_copy((json_t *)to)), *value;
    const char *name;
    json_object_update_missing(either, (json_t *)from);
    json_object_foreach (either, name, value)
        audit_compare(arena, arena_printf(arena, "%s%s%s", at, *at ? "." : "", name),
                      json_object_get(from, name), json_object_get(to, name), reply);
}

/* The list that the route is under, and the member of it. */
static const char *subject_of(Arena *arena, const Request *request)
{
    const char *list = request->route->path + strlen("/v1/");
    const char *name = request->name ? request->name : request_body_name(request);
    return arena_printf(arena, "%.*s%s%s", (int)strcspn(list, "/"), list, *name ? "/" : "", name);
}

Status audit_request(Ctx *cx, const Request *request, const Reply *reply)
{
    Arena *arena = cx->arena;
    json_t *details =
        JSON(arena, "{s:s, s:s, s:s, s:s, s:s, s:O*, s:s*, s:O*}", "role",
             role_names[request->actor.role], "address", request->address, "request_id",
             cx->request_id, "method", request->method, "path", text_valid(arena, request->path),
             "changed", reply->changed, "operation", reply->operation, "revision", reply->revision);
    if (json_object_size(request->arguments))
        json_object_set(details, "query", request->arguments);
    return audit_record(cx, request->db, request->actor.name, subject_of(arena, request), details);
}

Status list_audit(Ctx *cx, const Request *request, Reply *reply)
{
    return audit_list(cx, request->db, &request->query.listing, &reply->body);
}
