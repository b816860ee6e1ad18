/* How to reach an outside service. */
#pragma once

#include "firn/model/resource.h"

typedef enum {
    CONNECTION_SNOWFLAKE = 1,
    CONNECTION_S3,
    CONNECTION_GCS,
    CONNECTION_ICEBERG,
    CONNECTION_TYPES
} ConnectionType;

/* Indexed by ConnectionType, and NULL-terminated. */
extern const char *const connection_type_names[];

/* Ambient credentials are those of the machine that firn runs on. */
typedef enum { CREDENTIALS_GIVEN, CREDENTIALS_AMBIENT } Credentials;

/* In a connection that the store has opened, every secret is its plain value. */
typedef struct {
    const char *account; /* as given */
    const char *user;
    const char *role;        /* as stored; may be NULL */
    const char *warehouse;   /* as stored; may be NULL */
    const char *url;         /* derived from the account if not given; no trailing "/" */
    const char *private_key; /* either this, */
    const char *passphrase;  /* perhaps with this, */
    const char *token;       /* or this */
    int64_t max_concurrency;
    int64_t history_interval; /* milliseconds */
} SnowflakeConnection;

typedef struct {
    const char *region;
    const char *endpoint; /* no trailing "/"; NULL for AWS's own */
    Credentials credentials;
    const char *access_key_id;
    const char *secret_access_key;
    const char *session_token; /* may be NULL */
} S3Connection;

typedef struct {
    const char *endpoint; /* no trailing "/"; NULL for Google's own */
    Credentials credentials;
    const char *service_account_key; /* the text of its JSON file */
    const char *access_token;        /* one that a catalog has vended, in place of the rest */
} GcsConnection;

typedef struct Connection Connection;
typedef struct Host Host;

/* What the service does for a target. */
struct Host {
    /* Opens another connection. */
    Status (*connect)(Ctx *cx, const Host *host, const char *name, const Connection **out);
    /* Waits for one of `limit` places that all replicas share, and keeps it with the arena. */
    Status (*take_place)(Ctx *cx, const Host *host, const char *name, int64_t limit);
    /* The local catalog: for each table of a warehouse, where its metadata is. NULL for none. */
    Status (*pointer)(Ctx *cx, const Host *host, const char *warehouse, const char *table,
                      const char **out);
    /* ERR_STALE, changing nothing, unless the pointer is `from`, which is NULL for a new table. */
    Status (*move_pointer)(Ctx *cx, const Host *host, const char *warehouse, const char *table,
                           const char *from, const char *to);
    /* Those that have a pointer, in order. */
    Status (*tables)(Ctx *cx, const Host *host, const char *warehouse, TextList *out);
    int64_t memory_mb; /* for each duckdb child that moves rows */
    const void *data;
};

typedef enum { CATALOG_LOCAL = 1, CATALOG_REST } CatalogKind;

typedef struct {
    const char *client_id; /* NULL if OAuth2 is not used */
    const char *client_secret, *scope;
    const char *token_url; /* NULL for the catalog's own */
} Oauth2;

typedef struct {
    CatalogKind catalog;
    const char *warehouse; /* local: a folder's URL, ending in "/"; rest: as given, or NULL */
    const char *storage;   /* a connection's name; NULL for file:// and for vended credentials */
    const char *state_url; /* a folder for side files; NULL keeps them with each table */
    /* The rest is for CATALOG_REST, which signs in by at most one of the last three. */
    const char *uri; /* no trailing "/" */
    json_t *headers; /* may be NULL */
    const char *token;
    Oauth2 oauth2;
    bool has_google;
    GcsConnection google;
} IcebergConnection;

struct Connection {
    const char *name;
    ConnectionType type;
    const char *description; /* may be NULL */
    SnowflakeConnection snowflake;
    S3Connection s3;
    GcsConnection gcs;
    IcebergConnection iceberg;
    const Host *host; /* set by whoever opens the connection */
};

/* Decodes into a Connection. */
extern const ResourceKind connection_kind;
