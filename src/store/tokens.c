#include "firn/store/tokens.h"

#include "firn/base/crypto.h"
#include "firn/store/presence.h"
#include "query.h"

#define SHOWN "name, role, created_at"

const char *token_generate(Arena *arena)
{
    return arena_printf(arena, "firn_%s", base64url_encode(arena, crypto_random(arena, 32)));
}

/* Tokens are long and random, so a fast hash with no salt is enough. */
const char *token_digest(Arena *arena, const char *secret)
{
    return hex_encode(arena, crypto_sha256(arena, bytes_of(secret)));
}

Status token_identify(Ctx *cx, Db *db, const char *secret, Actor *out)
{
    json_t *row;
    TRY(DB_ONE(cx, db, &row, "SELECT name, role FROM tokens WHERE sha256 = $1",
               token_digest(cx->arena, secret)));
    *out =
        (Actor){json_get_text(row, "name"), row ? db_choice(row, "role", role_names) : ROLE_NONE};
    return OK;
}

Status token_create(Ctx *cx, Db *db, Actor actor, const char *secret, json_t **shown)
{
    TRY(DB_ONE(cx, db, shown,
               "INSERT INTO tokens (name, role, sha256) VALUES ($1, $2, $3)"
               " ON CONFLICT DO NOTHING RETURNING " SHOWN,
               actor.name, role_names[actor.role], token_digest(cx->arena, secret)));
    return *shown ? OK : FAIL(cx, ERR_CONFLICT, "A token named \"%s\" already exists.", actor.name);
}

Status token_set(Ctx *cx, Db *db, Actor actor, const char *secret)
{
    return DB_RUN(cx, db,
                  "INSERT INTO tokens (name, role, sha256) VALUES ($1, $2, $3)"
                  " ON CONFLICT (name) DO UPDATE SET role = $2, sha256 = $3",
                  actor.name, role_names[actor.role], token_digest(cx->arena, secret));
}

Status token_get(Ctx *cx, Db *db, const char *name, json_t **shown)
{
    TRY(DB_ONE(cx, db, shown, "SELECT " SHOWN " FROM tokens WHERE name = $1", name));
    return *shown ? OK : FAIL(cx, ERR_NOT_FOUND, "There is no token named \"%s\".", name);
}

Status token_list(Ctx *cx, Db *db, const Listing *listing, json_t **page)
{
    return DB_PAGE(cx, db, listing, page,
                   "SELECT name AS cursor, " SHOWN " FROM tokens WHERE name > coalesce($1, '')"
                   " ORDER BY name LIMIT $2",
                   listing->cursor, db_limit(cx, listing));
}

Status token_count(Ctx *cx, Db *tx, Role role, int64_t *count)
{
    json_t *row;
    TRY(db_lock(cx, tx, "tokens", role_names[role]));
    TRY(DB_ONE(cx, tx, &row, "SELECT count(*) FROM tokens WHERE role = $1", role_names[role]));
    *count = json_get_int(row, "count");
    return OK;
}

Status token_delete(Ctx *cx, Db *tx, const char *name)
{
    int64_t admins;
    TRY(DB_RUN(cx, tx, "DELETE FROM tokens WHERE name = $1", name));
    TRY(token_count(cx, tx, ROLE_ADMIN, &admins));
    if (admins == 0)
        return FAIL_HINT(cx, ERR_CONFLICT, "Make another admin token first.",
                         "\"%s\" is the last admin token.", name);
    TRY(presence_announce(cx, tx, TOPIC_TOKEN_REVOKED));
    return presence_announce(cx, tx, TOPIC_EVENT_RAISED);
}
