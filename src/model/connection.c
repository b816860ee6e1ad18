#include "firn/model/connection.h"

#include <string.h>

#include "connection_iceberg.h"
#include "firn/base/clock.h"
#include "firn/base/crypto.h"
#include "firn/base/text.h"
#include "firn/model/service_account.h"
#include "resource_fields.h"

#define AT(member) offsetof(Connection, member)

const char *const connection_type_names[] = {"", "snowflake", "s3", "gcs", "iceberg", NULL};
static const char *const credentials_names[] = {"", "ambient", NULL};

/* "org.account" is written "org-account" in a host name; "locator.us-east-1" keeps its dots. */
static const char *account_url(Arena *arena, const char *account)
{
    char *host = text_lower(arena, account);
    char *dot = strchr(host, '.');
    if (dot && !strpbrk(dot + 1, ".-") && !text_equal(dot + 1, "privatelink") &&
        !text_equal(dot + 1, "global"))
        *dot = '-';
    for (char *underscore; (underscore = strchr(host, '_'));)
        *underscore = '-';
    return arena_printf(arena, "https://%s.snowflakecomputing.com", host);
}

static void check_address(Decoder *decoder, SnowflakeConnection *snowflake)
{
    Arena *arena = decoder_arena(decoder);
    const char *account = snowflake->account;
    if (account && (!text_only(account, ALPHANUMERIC "._-") || !strchr(ALPHANUMERIC, *account) ||
                    strstr(text_lower(arena, account), "snowflakecomputing")))
        decoder_problem(decoder, "/account", "Write it like \"myorg-myaccount\", with no domain.",
                        "is not an account identifier");
    else if (account && !snowflake->url)
        snowflake->url = account_url(arena, account);
    secret_check_encrypted(decoder, "/url", snowflake->url);
}

static void check_snowflake(Decoder *decoder, const json_t *given, void *out)
{
    SnowflakeConnection *snowflake = &((Connection *)out)->snowflake;
    check_address(decoder, snowflake);
    secret_check_word(decoder, "/token", snowflake->token);

    bool has_key = fields_given(given, "private_key");
    if (has_key == fields_given(given, "token"))
        decoder_problem(decoder, has_key ? "/token" : "/private_key",
                        "Give either \"private_key\" or \"token\".",
                        has_key ? "cannot be used with a private key" : "is required");
    if (!has_key && fields_given(given, "passphrase"))
        decoder_problem(decoder, "/passphrase", "Leave it out.", "is only for a private key");

    const char *problem;
    bool readable = snowflake->passphrase || !fields_given(given, "passphrase");
    if (snowflake->private_key && readable &&
        !rsa_read(decoder_arena(decoder), snowflake->private_key, snowflake->passphrase, &problem))
        decoder_problem(decoder, "/private_key",
                        "Give an RSA key in PEM form, with its \"passphrase\" if it has one.", "%s",
                        problem);
}

static const Field snowflake_fields[] = {
    RESOURCE_FIELDS(Connection, connection_type_names),
    {"account", field_text, AT(snowflake.account), .flags = FIELD_REQUIRED, .max = 255,
     .hint = "Give the account identifier, such as \"myorg-myaccount\"."},
    {"user", field_text, AT(snowflake.user), .flags = FIELD_REQUIRED, .max = 255,
     .hint = "Give the user's login name."},
    {"role", field_identifier, .offset = AT(snowflake.role)},
    {"warehouse", field_identifier, .offset = AT(snowflake.warehouse)},
    {"url", field_base_url, AT(snowflake.url), .hint = "Leave it out to use the account's own."},
    {"private_key", field_secret, AT(snowflake.private_key), .flags = FIELD_SECRET},
    {"passphrase", field_secret, AT(snowflake.passphrase), .flags = FIELD_SECRET},
    {"token", field_secret, AT(snowflake.token), .flags = FIELD_SECRET},
    {"max_concurrency", field_int, AT(snowflake.max_concurrency), .fallback = "8", .min = 1,
     .max = 256},
    {"history_interval", field_duration, AT(snowflake.history_interval), .fallback = "\"5m\"",
     .min = SECONDS(1), .max = DAYS(1)},
    {0},
};

/* A secret that ambient credentials take the place of. */
static void check_key(Decoder *decoder, const json_t *given, const char *name, bool required)
{
    const char *path = arena_printf(decoder_arena(decoder), "/%s", name);
    bool ambient = fields_given(given, "credentials");
    if (ambient && fields_given(given, name))
        decoder_problem(decoder, path, "Leave out this or \"credentials\".",
                        "cannot be used with ambient credentials");
    if (!ambient && required && !fields_given(given, name))
        decoder_problem(decoder, path, "Add it, or set \"credentials\" to \"ambient\".",
                        "is required");
}

static void check_s3(Decoder *decoder, const json_t *given, void *out)
{
    const S3Connection *s3 = &((Connection *)out)->s3;
    if (s3->region && !text_only(s3->region, LOWER_CASE DIGITS "-"))
        decoder_problem(decoder, "/region", "Write it like \"eu-west-1\".", "is not a region");
    check_key(decoder, given, "access_key_id", true);
    check_key(decoder, given, "secret_access_key", true);
    check_key(decoder, given, "session_token", false);
    secret_check_word(decoder, "/access_key_id", s3->access_key_id);
    secret_check_word(decoder, "/session_token", s3->session_token);
}

static const Field s3_fields[] = {
    RESOURCE_FIELDS(Connection, connection_type_names),
    {"region", field_text, AT(s3.region), .fallback = "\"us-east-1\"", .min = 1, .max = 64},
    {"endpoint", field_base_url, AT(s3.endpoint), .hint = "Leave it out to use AWS's own."},
    {"access_key_id", field_secret, AT(s3.access_key_id), .flags = FIELD_SECRET},
    {"secret_access_key", field_secret, AT(s3.secret_access_key), .flags = FIELD_SECRET},
    {"session_token", field_secret, AT(s3.session_token), .flags = FIELD_SECRET},
    {"credentials", field_choice, AT(s3.credentials), .choices = credentials_names},
    {0},
};

static void check_account(Decoder *decoder, const json_t *given, const GcsConnection *gcs)
{
    Arena *arena = decoder_arena(decoder);
    secret_check_encrypted(decoder, "/endpoint", gcs->endpoint);
    check_key(decoder, given, "service_account_key", true);

    const char *problem;
    ServiceAccount account;
    if (gcs->service_account_key &&
        !service_account_read(arena, gcs->service_account_key, &account, &problem))
        decoder_problem(decoder, "/service_account_key",
                        "Give the JSON key file that Google made, whole.", "%s", problem);
}

static void check_gcs(Decoder *decoder, const json_t *given, void *out)
{
    check_account(decoder, given, &((Connection *)out)->gcs);
}

static void check_google(Decoder *decoder, const json_t *given, void *out)
{
    IcebergConnection *iceberg = &((Connection *)out)->iceberg;
    iceberg->has_google = true;
    check_account(decoder, given, &iceberg->google);
}

/* The key file is JSON, so it may also stand in the document as it is. */
static json_t *read_key_file(Decoder *decoder, const Field *field, json_t *value, void *out)
{
    Arena *arena = decoder_arena(decoder);
    if (fields_given(value, "type"))
        value = JSON(arena, "s", json_write(arena, value, 0));
    return field_secret(decoder, field, value, out);
}

// clang-format off
#define GCS_FIELDS(at)                                                                              \
    {"endpoint", field_base_url, (at) + offsetof(GcsConnection, endpoint),                          \
     .hint = "Leave it out to use Google's own."},                                                  \
    {"service_account_key", read_key_file, (at) + offsetof(GcsConnection, service_account_key),     \
     .flags = FIELD_SECRET},                                                                        \
    {"credentials", field_choice, (at) + offsetof(GcsConnection, credentials),                      \
     .choices = credentials_names}
// clang-format on

static const Field gcs_fields[] = {
    RESOURCE_FIELDS(Connection, connection_type_names),
    GCS_FIELDS(AT(gcs)),
    {0},
};

static const Shape google_shape = {(const Field[]){GCS_FIELDS(AT(iceberg.google)), {0}},
                                   check_google};

static const Field iceberg_fields[] = {
    RESOURCE_FIELDS(Connection, connection_type_names),
    {"catalog", field_choice, AT(iceberg.catalog), .flags = FIELD_REQUIRED,
     .choices = (const char *const[]){"", "local", "rest", NULL},
     .hint = "Use local, which firn keeps itself, or rest."},
    {"warehouse", field_text, AT(iceberg.warehouse), .min = 1},
    {"storage", field_resource_name, .offset = AT(iceberg.storage)},
    {"state_url", field_text, AT(iceberg.state_url), .min = 1},
    {"uri", field_base_url, AT(iceberg.uri), .hint = "Give the catalog's URL, up to before /v1."},
    {"headers", field_headers, .offset = AT(iceberg.headers)},
    {"token", field_secret, AT(iceberg.token), .flags = FIELD_SECRET},
    {"oauth2", field_object, AT(iceberg.oauth2), .shape = &oauth2_shape},
    {"google", field_object, .shape = &google_shape},
    {0},
};

static const ResourceType types[] = {
    {"snowflake", &(const Shape){snowflake_fields, check_snowflake},
     .destination = {"account", "url"},
     .supersedes = {{"token", "private_key"}, {"token", "passphrase"}, {"private_key", "token"}}},
    {"s3", &(const Shape){s3_fields, check_s3}, .destination = {"endpoint"},
     .supersedes = {{"secret_access_key", "session_token"},
                    {"credentials", "access_key_id"},
                    {"credentials", "secret_access_key"},
                    {"credentials", "session_token"}}},
    {"gcs", &(const Shape){gcs_fields, check_gcs}, .destination = {"endpoint"},
     .supersedes = {{"credentials", "service_account_key"}}},
    {"iceberg", &(const Shape){iceberg_fields, check_iceberg},
     .destination = {"uri", "oauth2/token_url", "google/endpoint"},
     .supersedes = {{"oauth2", "token"},
                    {"google", "token"},
                    {"google/credentials", "google/service_account_key"}}},
    {0},
};

const ResourceKind connection_kind = {"connection", types, sizeof(Connection)};
