#include "firn/store/service.h"

#include "firn/store/resources.h"

Status service_open(Ctx *cx, const Service *service, const char *name, const Connection **out)
{
    Connection *opened = NEW(cx->arena, Connection);
    TRY(connection_open(cx, service->db, &service->vault, name, opened));
    opened->host = &service->host;
    *out = opened;
    return OK;
}

Status service_connect(Ctx *cx, const Service *service, const char *name,
                       const Connection **connection, const Target **target)
{
    TRY(service_open(cx, service, name, connection));
    *target = service->targets[(*connection)->type];
    return *target ? OK : FAIL(cx, ERR_CONFLICT, "The connection \"%s\" holds no tables.", name);
}

Deployment service_deployment(Ctx *cx, const Service *service, const Pipeline *pipeline,
                              json_t *memo)
{
    int64_t attempts = pipeline->task.rerun_attempts;
    return (Deployment){
        .pipeline = pipeline,
        .rerun_attempts = attempts == RERUN_ATTEMPTS_UNSET ? service->rerun_attempts : attempts,
        .memo = memo,
        .checkpoint = JSON(cx->arena, "{}"),
    };
}
