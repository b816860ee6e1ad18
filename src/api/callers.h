/* What this process remembers of each token: whose it is, and how often it has been used. */
#pragma once

#include "firn/store/service.h"
#include "firn/store/tokens.h"

typedef struct Callers Callers;

/* `rate` is in requests a second, and 0 for no limit. */
Callers *callers_new(Arena *arena, const Service *service, int64_t rate);

/* As token_identify(), but asks Postgres only now and then, or after a token was revoked. */
MUST Status caller_identify(Ctx *cx, Callers *callers, const char *secret, Actor *out);

/* Counts a request. ERR_THROTTLED, with Error.retry_after_ms, if it is one too many. */
MUST Status caller_charge(Ctx *cx, Callers *callers, const char *name);
