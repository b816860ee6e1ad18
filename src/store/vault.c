/* The database is sealed with one key at a time, which the row of `master_key` proves. */
#include "firn/store/vault.h"

#include "firn/store/presence.h"
#include "query.h"

static const char proof_label[] = "master key";

static const char *seal_with(Arena *arena, Bytes key, const char *label, const json_t *value)
{
    Bytes plain = bytes_of(json_write(arena, value, 0));
    return base64_encode(arena, crypto_seal(arena, key, label, plain));
}

/* Gives the key that opens it; NULL if neither does. */
static const Bytes *try_keys(Arena *arena, const Vault *vault, const char *label,
                             const char *sealed, json_t **out)
{
    const Bytes *keys[] = {&vault->key, &vault->next_key};
    Bytes bytes, plain;
    if (!base64_decode(arena, sealed, &bytes))
        return NULL;
    for (size_t i = 0; i < COUNT(keys); i++) {
        if (keys[i]->length && crypto_open(arena, *keys[i], label, bytes, &plain)) {
            *out = json_try(arena, (const char *)plain.data);
            return keys[i];
        }
    }
    return NULL;
}

/* Holds off a rotation until the transaction ends. */
static Status key_in_use(Ctx *cx, Db *tx, const Vault *vault, const Bytes **out)
{
    json_t *row;
    TRY(DB_ONE(cx, tx, &row, "SELECT proof FROM master_key FOR SHARE"));
    *out = try_keys(cx->arena, vault, proof_label, json_get_text(row, "proof"), &row);
    if (!*out)
        return FAIL_HINT(cx, ERR_CONFLICT,
                         "Set FIRN_MASTER_KEY to the key that it was first started with, or last "
                         "rotated to.",
                         "The master key is not the one that this database's secrets are "
                         "encrypted with.");
    return OK;
}

Status vault_seal(Ctx *cx, Db *tx, const Vault *vault, const char *label, const json_t *value,
                  const char **out)
{
    const Bytes *key;
    TRY(key_in_use(cx, tx, vault, &key));
    *out = seal_with(cx->arena, *key, label, value);
    return OK;
}

Status vault_open(Ctx *cx, const Vault *vault, const char *label, const char *sealed, json_t **out)
{
    if (!try_keys(cx->arena, vault, label, sealed, out))
        return FAIL(cx, ERR_INTERNAL, "A stored secret does not open with the master key.");
    return OK;
}

Status vault_has_key(Ctx *cx, Db *db, bool *has)
{
    json_t *row;
    TRY(DB_ONE(cx, db, &row, "SELECT FROM master_key"));
    *has = row != NULL;
    return OK;
}

Status vault_unlock(Ctx *cx, Db *db, const Vault *vault)
{
    TRY(DB_RUN(cx, db, "INSERT INTO master_key (proof) VALUES ($1) ON CONFLICT DO NOTHING",
               seal_with(cx->arena, vault->key, proof_label, json_true())));
    return key_in_use(cx, db, vault, &(const Bytes *){NULL});
}

const char *vault_badge(Arena *arena, const Vault *vault)
{
    Bytes newest = vault->next_key.length ? vault->next_key : vault->key;
    return hex_encode(arena, crypto_hmac_sha256(arena, newest, bytes_of("badge")));
}

static Status require_everywhere(Ctx *cx, Db *tx, const Vault *vault)
{
    int64_t without;
    if (!vault->next_key.length)
        return FAIL_HINT(cx, ERR_CONFLICT, "Restart every replica with FIRN_NEXT_MASTER_KEY set.",
                         "This replica has no key to rotate to.");
    TRY(presence_count_without(cx, tx, vault_badge(cx->arena, vault), &without));
    if (without)
        return FAIL_HINT(cx, ERR_CONFLICT, "Give all of them the same FIRN_NEXT_MASTER_KEY.",
                         "%lld of the replicas could not read secrets under the next key.",
                         (long long)without);
    return OK;
}

/* All that is sealed. Each UPDATE takes an object from labels to what is now to stand there. */
static const struct {
    const char *select, *update;
} sealed_columns[] = {
    {"SELECT kind || '/' || name AS label, secrets AS sealed FROM resources",
     "UPDATE resources SET secrets = value FROM json_each_text($1) WHERE key = kind || '/' || "
     "name"},
    {"SELECT 'replay/' || actor || '/' || key AS label, reply AS sealed FROM replays",
     "UPDATE replays SET reply = new.value FROM json_each_text($1) AS new"
     " WHERE new.key = 'replay/' || actor || '/' || replays.key"},
};

Status vault_rotate(Ctx *cx, Db *tx, const Vault *vault, int64_t *count)
{
    Arena *arena = cx->arena;
    TRY(require_everywhere(cx, tx, vault));
    TRY(DB_RUN(cx, tx, "UPDATE master_key SET proof = $1",
               seal_with(arena, vault->next_key, proof_label, json_true())));
    *count = 0;
    for (size_t i = 0; i < COUNT(sealed_columns); i++) {
        json_t *rows, *row, *value, *resealed = JSON(arena, "{}");
        size_t at;
        TRY(db_all(cx, tx, (Statement){&sealed_columns[i].select, 1}, &rows));
        json_array_foreach (rows, at, row) {
            const char *label = json_get_text(row, "label");
            TRY(vault_open(cx, vault, label, json_get_text(row, "sealed"), &value));
            json_object_set_new(resealed, label,
                                json_string(seal_with(arena, vault->next_key, label, value)));
        }
        const char *update[] = {sealed_columns[i].update, db_json(cx, resealed)};
        TRY(db_each(cx, tx, (Statement){update, COUNT(update)}, NULL, NULL));
        *count += (int64_t)json_array_size(rows);
    }
    return OK;
}
