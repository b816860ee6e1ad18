#include "credentials.h"

#include "files.h"
#include "firn/store/tokens.h"

static const Actor admin = {"admin", ROLE_ADMIN};

static Status key_from_folder(Ctx *cx, Db *tx, const char *path, const char **text)
{
    bool is_taken;
    TRY(file_read_line(cx, path, text));
    TRY(vault_has_key(cx, tx, &is_taken));
    if (*text)
        return OK;
    if (is_taken)
        return FAIL_HINT(cx, ERR_CONFLICT, "Set FIRN_MASTER_KEY to that key, or put the file back.",
                         "This database's secrets are encrypted with a master key, and there is no "
                         "%s.",
                         path);
    *text = base64_encode(cx->arena, crypto_random(cx->arena, CRYPTO_KEY_SIZE));
    return file_write_line(cx, path, *text);
}

static Status decode_key(Ctx *cx, const char *source, const char *text, Bytes *out)
{
    if (!base64_decode(cx->arena, text, out) || out->length != CRYPTO_KEY_SIZE)
        return FAIL_HINT(cx, ERR_INVALID, "Make one with: openssl rand -base64 32",
                         "%s is not the base64 of %d bytes.", source, CRYPTO_KEY_SIZE);
    return OK;
}

Status credentials_open_vault(Ctx *cx, Db *db, const Settings *settings, Vault *out)
{
    *out = (Vault){
        .env_prefix = settings->secret_env_prefix,
        .dir = settings->secret_dir,
        .own_variables = settings_variables(cx->arena),
        .data_dir = settings->data_dir,
    };
    PUSH(cx->arena, out->own_variables, "FIRN_TOKEN"); /* a client's, often in the same shell */

    /* Replicas that start together on a new database must not each make a key. */
    TRANSACTION(tx, cx, db);
    TRY(db_lock(cx, tx, "credentials", "master key"));
    const char *text = settings->master_key;
    const char *path = arena_printf(cx->arena, "%s/master.key", settings->data_dir);
    if (!text)
        TRY(key_from_folder(cx, tx, path, &text));
    TRY(decode_key(cx, settings->master_key ? "FIRN_MASTER_KEY" : path, text, &out->key));
    if (settings->next_master_key)
        TRY(decode_key(cx, "FIRN_NEXT_MASTER_KEY", settings->next_master_key, &out->next_key));
    TRY(vault_unlock(cx, tx, out));
    return db_commit(cx, tx);
}

Status credentials_ensure_admin(Ctx *cx, Db *db, const Settings *settings, const char **token,
                                const char **path)
{
    int64_t admins;
    TRANSACTION(tx, cx, db);
    TRY(token_count(cx, tx, ROLE_ADMIN, &admins));
    if (settings->admin_token) {
        TRY(token_set(cx, tx, admin, settings->admin_token));
    } else if (admins == 0) {
        *token = token_generate(cx->arena);
        *path = arena_printf(cx->arena, "%s/admin.token", settings->data_dir);
        TRY(token_set(cx, tx, admin, *token));
        TRY(file_write_line(cx, *path, *token));
    }
    return db_commit(cx, tx);
}
