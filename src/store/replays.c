#include "firn/store/replays.h"

#include "firn/base/text.h"
#include "firn/model/refusal.h"
#include "query.h"

static const char *label_of(Arena *arena, const Replay *replay)
{
    return arena_printf(arena, "replay/%s/%s", replay->actor, replay->key);
}

static const char *digest_of(Arena *arena, const Replay *replay)
{
    return hex_encode(arena, crypto_sha256(arena, bytes_of(replay->request)));
}

Status replay_find(Ctx *cx, Db *tx, const Vault *vault, const Replay *replay, json_t **reply)
{
    const char *label = label_of(cx->arena, replay);
    json_t *row, *kept;
    *reply = NULL;
    TRY(db_lock(cx, tx, "replay", label));
    TRY(DB_ONE(cx, tx, &row,
               "SELECT reply FROM replays"
               " WHERE actor = $1 AND key = $2 AND expires_at > now()",
               replay->actor, replay->key));
    if (!row)
        return OK;
    TRY(vault_open(cx, vault, label, json_get_text(row, "reply"), &kept));
    if (!text_equal(json_get_text(kept, "request"), digest_of(cx->arena, replay)))
        return REFUSE(cx, "/headers/Idempotency-Key", "Use a new key for each new request.",
                      "was already used for a different request");
    *reply = json_object_get(kept, "reply");
    return OK;
}

Status replay_keep(Ctx *cx, Db *tx, const Vault *vault, const Replay *replay, const json_t *reply)
{
    const char *sealed;
    json_t *kept =
        JSON(cx->arena, "{s:s, s:O}", "request", digest_of(cx->arena, replay), "reply", reply);
    TRY(vault_seal(cx, tx, vault, label_of(cx->arena, replay), kept, &sealed));
    TRY(DB_RUN(cx, tx,
               "INSERT INTO replays VALUES ($1, $2, $3, now() + interval '1 day')"
               " ON CONFLICT (actor, key) DO UPDATE"
               " SET reply = $3, expires_at = excluded.expires_at",
               replay->actor, replay->key, sealed));
    /* Each new row clears away a few old ones, so the table needs no sweeper. */
    return DB_RUN(cx, tx,
                  "DELETE FROM replays WHERE (actor, key) IN (SELECT actor, key FROM replays"
                  " WHERE expires_at < now() LIMIT 8 FOR UPDATE SKIP LOCKED)");
}
