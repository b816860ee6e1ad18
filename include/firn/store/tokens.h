/* Bearer tokens, of which only a hash is kept. */
#pragma once

#include "firn/model/role.h"
#include "firn/store/db.h"

typedef struct {
    const char *name;
    Role role;
} Actor;

const char *token_generate(Arena *arena);
const char *token_digest(Arena *arena, const char *secret);

/* Leaves the role ROLE_NONE if no token has that secret. */
MUST Status token_identify(Ctx *cx, Db *db, const char *secret, Actor *out);

/* ERR_CONFLICT if the name is taken. `shown` does not hold the secret. */
MUST Status token_create(Ctx *cx, Db *db, Actor actor, const char *secret, json_t **shown);

/* Creates the token, or gives it that role and secret. */
MUST Status token_set(Ctx *cx, Db *db, Actor actor, const char *secret);

MUST Status token_get(Ctx *cx, Db *db, const char *name, json_t **shown);
MUST Status token_list(Ctx *cx, Db *db, const Listing *listing, json_t **page);

/* Holds off others who count tokens until the transaction ends. */
MUST Status token_count(Ctx *cx, Db *tx, Role role, int64_t *count);

/* ERR_CONFLICT for the last admin token. */
MUST Status token_delete(Ctx *cx, Db *tx, const char *name);
