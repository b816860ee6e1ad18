/* Secrets: sealed under the master key, or kept outside where the operator allows. */
#pragma once

#include "firn/base/crypto.h"
#include "firn/base/list.h"
#include "firn/store/db.h"

typedef struct {
    Bytes key;
    Bytes next_key;         /* may be empty */
    const char *env_prefix; /* of the variables that {"env"} may name; NULL for none */
    const char *dir;        /* under which {"file"} may point; NULL for nowhere */
    TextList own_variables; /* out of reach whatever the prefix */
    const char *data_dir;   /* out of reach too, but for a `dir` inside it */
} Vault;

/* Whether a master key has been used with this database. */
MUST Status vault_has_key(Ctx *cx, Db *db, bool *has);

/* Ties a new database to the key. ERR_CONFLICT if it is tied to another. */
MUST Status vault_unlock(Ctx *cx, Db *db, const Vault *vault);

/* Text that opens only with the same label, and the key that the database is tied to. Whatever
 * column holds it needs a row in `sealed_columns`. */
MUST Status vault_seal(Ctx *cx, Db *tx, const Vault *vault, const char *label, const json_t *value,
                       const char **out);
MUST Status vault_open(Ctx *cx, const Vault *vault, const char *label, const char *sealed,
                       json_t **out);

/* For presence_start(): stands for the newest key. */
const char *vault_badge(Arena *arena, const Vault *vault);

/* Ties the database to the next key, and seals everything anew. ERR_CONFLICT unless every replica
 * has that key. */
MUST Status vault_rotate(Ctx *cx, Db *tx, const Vault *vault, int64_t *count);

/* The same members with every {"env"} and {"file"} replaced by its text. ERR_INVALID, pointing at
 * the member, for one that is missing or out of reach. */
MUST Status vault_resolve(Ctx *cx, const Vault *vault, json_t *secrets, json_t **out);
