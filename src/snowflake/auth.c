#include "auth.h"

#include <string.h>

#include "firn/base/clock.h"
#include "firn/base/text.h"

/* In a token, "org.account" is ORG-ACCOUNT, and a locator loses its region and cloud. A region has
 * a hyphen and an account's name never does, which tells the two forms apart. An old
 * "locator-id.global" keeps only its locator. */
static const char *token_account(Arena *arena, const char *account)
{
    char *name = text_upper(arena, account);
    char *dot = strchr(name, '.');
    if (text_ends(name, ".GLOBAL")) {
        name[strcspn(name, "-.")] = '\0';
    } else if (dot) {
        bool organization =
            !strchr(name, '-') && !strchr(dot + 1, '.') && !text_equal(dot, ".PRIVATELINK");
        *dot = organization ? '-' : '\0';
    }
    return name;
}

static const char *signed_token(Arena *arena, const Client *client)
{
    const SnowflakeConnection *settings = &client->connection->snowflake;
    const char *subject = arena_printf(arena, "%s.%s", token_account(arena, settings->account),
                                       text_upper(arena, settings->user));
    const char *fingerprint = base64_encode(arena, rsa_fingerprint(arena, client->key));
    json_int_t now = clock_now() / SECONDS(1);
    return rsa_sign_jwt(arena, client->key,
                        JSON(arena, "{s:s++, s:s, s:I, s:I}", "iss", subject, ".SHA256:",
                             fingerprint, "sub", subject, "iat", now, "exp", now + 600));
}

HeaderList auth_headers(Arena *arena, const Client *client)
{
    const char *token =
        client->key ? signed_token(arena, client) : client->connection->snowflake.token;
    HeaderList headers = {0};
    PUSH(arena, headers, (Header){"Authorization", arena_printf(arena, "Bearer %s", token)});
    PUSH(arena, headers,
         (Header){"X-Snowflake-Authorization-Token-Type",
                  client->key ? "KEYPAIR_JWT" : "PROGRAMMATIC_ACCESS_TOKEN"});
    PUSH(arena, headers, (Header){"Accept", "application/json"});
    PUSH(arena, headers, (Header){"Content-Type", "application/json"});
    return headers;
}
