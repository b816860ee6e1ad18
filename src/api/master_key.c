#include "handlers.h"

Status rotate_master_key(Ctx *cx, const Request *request, Reply *reply)
{
    int64_t count;
    TRY(vault_rotate(cx, request->db, &request->service->vault, &count));
    reply->body = JSON(cx->arena, "{s:I}", "resealed", (json_int_t)count);
    return OK;
}
