#include "handlers.h"

static const Shape token_shape = {(const Field[]){
    {"name", field_resource_name, offsetof(Actor, name), FIELD_REQUIRED},
    {"role", field_choice, offsetof(Actor, role), FIELD_REQUIRED, .choices = role_names,
     .hint = "Use viewer, operator or admin."},
    {0},
}};

Status list_tokens(Ctx *cx, const Request *request, Reply *reply)
{
    return token_list(cx, request->db, &request->query.listing, &reply->body);
}

Status get_token(Ctx *cx, const Request *request, Reply *reply)
{
    return token_get(cx, request->db, request->name, &reply->body);
}

Status get_own_token(Ctx *cx, const Request *request, Reply *reply)
{
    return token_get(cx, request->db, request->actor.name, &reply->body);
}

Status create_token(Ctx *cx, const Request *request, Reply *reply)
{
    Actor actor = {0};
    TRY(fields_decode(cx, &token_shape, request->body, "", &actor, NULL));
    const char *secret = token_generate(cx->arena);
    TRY(token_create(cx, request->db, actor, secret, &reply->body));
    json_object_set_new(reply->body, "token", json_string(secret));
    reply->status = 201;
    reply->location = arena_printf(cx->arena, "/v1/tokens/%s", actor.name);
    return OK;
}

Status delete_token(Ctx *cx, const Request *request, Reply *reply)
{
    json_t *shown;
    TRY(token_get(cx, request->db, request->name, &shown));
    reply->status = 204;
    reply->revokes = true;
    return token_delete(cx, request->db, request->name);
}
