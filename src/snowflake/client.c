#include "client.h"

#include <stdatomic.h>

#include "auth.h"
#include "failure.h"
#include "firn/base/clock.h"
#include "firn/base/log.h"
#include "firn/base/text.h"
#include "gate.h"

/* A few quick tries here; a longer outage is the queue's business. */
enum { ATTEMPTS = 5, FIRST_RETRY_MS = 100, MAX_RETRY_MS = 5000 };

enum { FIRST_POLL_MS = 10, MAX_POLL_MS = 2000 };

/* Snowflake holds a submit for up to 45 seconds before it answers 202. */
enum { REQUEST_TIMEOUT_MS = 75000, MAX_REPLY = 256 << 20 };

/* A statement on its way. */
typedef struct {
    const Client *client;
    const char *handle; /* NULL until Snowflake has said */
    bool finished;
    json_t *answer;
} Statement;

static _Atomic int64_t sent[BILLED + 1];

StatementCounts client_statements(void)
{
    return (StatementCounts){.billed = sent[BILLED], .free = sent[FREE]};
}

Status client_open(Ctx *cx, const Connection *connection, const char *warehouse, Client *out)
{
    const SnowflakeConnection *settings = &connection->snowflake;
    *out = (Client){connection, settings->warehouse ? settings->warehouse : warehouse};
    if (!settings->private_key)
        return OK;

    const char *problem;
    out->key = rsa_read(cx->arena, settings->private_key, settings->passphrase, &problem);
    if (!out->key)
        return FAIL_HINT(cx, ERR_CONFLICT, "Give the connection the key as PKCS#8 PEM.",
                         "The private key of connection \"%s\" cannot be used: %s.",
                         connection->name, problem);
    return OK;
}

static Status send_once(Ctx *cx, const Client *client, const char *path, const char *body,
                        HttpReply *reply)
{
    HttpRequest request = {
        .method = body ? "POST" : "GET",
        .url = arena_printf(cx->arena, "%s/api/v2/statements%s", client->connection->snowflake.url,
                            path),
        .headers = auth_headers(cx->arena, client),
        .body = bytes_of(body ? body : ""),
        .peer = "Snowflake",
        .timeout_ms = REQUEST_TIMEOUT_MS,
        .max_reply = MAX_REPLY,
    };
    TRY(http_send(cx, &request, reply));
    return reply->status == 200 || reply->status == 202 ? OK : failure_report(cx, reply);
}

/* Sends `path`, then `again` while the answer is "not now". */
static Status exchange(Ctx *cx, Statement *statement, const char *path, const char *again,
                       const char *body)
{
    HttpReply reply;
    for (int attempt = 1;; attempt++) {
        reply = (HttpReply){0};
        Status status = send_once(cx, statement->client, attempt == 1 ? path : again, body, &reply);
        if (status == OK)
            break;
        /* To a poll, 429 may just mean that the statement is still running. */
        if (reply.status == 429 && statement->handle && !statement->finished)
            return ctx_sleep(cx, backoff(attempt, FIRST_RETRY_MS, MAX_RETRY_MS));

        if (reply.status == 429)
            gate_narrow(statement->client->connection);
        bool sign_again = reply.status == 401 && statement->client->key && attempt == 1;
        int64_t wait = backoff(attempt, FIRST_RETRY_MS, MAX_RETRY_MS);
        if ((status != ERR_UNAVAILABLE && !sign_again) || attempt == ATTEMPTS ||
            reply.retry_after_ms > MAX_RETRY_MS)
            return status;
        TRY(ctx_sleep(cx, reply.retry_after_ms > wait ? reply.retry_after_ms : wait));
    }

    statement->finished = reply.status == 200;
    statement->answer = json_try(cx->arena, reply.body);
    const char *handle = json_get_text(statement->answer, "statementHandle");
    if (handle)
        statement->handle = url_encode(cx->arena, handle, "");
    if (!statement->handle)
        return FAIL_HINT(cx, ERR_UPSTREAM, "Check the connection's `url`.",
                         "The answer did not come from Snowflake's SQL API.");
    return OK;
}

static Status submit(Ctx *cx, Statement *statement, Cost cost, const char *text)
{
    const Client *client = statement->client;
    json_t *body = JSON(cx->arena, "{s:s, s:s*, s:s*, s:{s:s, s:s}}", "statement", text, "role",
                        client->connection->snowflake.role, "warehouse",
                        cost == BILLED ? client->warehouse : NULL, "parameters", "timezone", "UTC",
                        "query_tag", "firn");

    /* What needs a warehouse may be slow, and only a statement with a handle can be cancelled. */
    const char *path = arena_printf(cx->arena, "?requestId=%s%s", crypto_uuid(cx->arena),
                                    cost == BILLED ? "&async=true" : "");
    return exchange(cx, statement, path, arena_printf(cx->arena, "%s&retry=true", path),
                    json_write(cx->arena, body, 0));
}

static Status await(Ctx *cx, Statement *statement)
{
    const char *path = arena_printf(cx->arena, "/%s", statement->handle);
    for (int poll = 1; !statement->finished; poll++) {
        TRY(ctx_sleep(cx, backoff(poll, FIRST_POLL_MS, MAX_POLL_MS)));
        TRY(exchange(cx, statement, path, path, NULL));
    }
    return OK;
}

/* In a context of its own, as the caller's has been interrupted and holds the error to report. */
static void cancel(const Ctx *caller, const Statement *statement)
{
    CTX_ROOT(cx, caller->request_id);
    HttpReply reply;
    const char *path = arena_printf(cx->arena, "/%s/cancel", statement->handle);
    if (send_once(cx, statement->client, path, "{}", &reply) != OK)
        log_failure(cx, "could not cancel a statement");
}

static Status pass_partition(Ctx *outer, Statement statement, size_t partition, RowSink sink,
                             int64_t *count)
{
    CTX_SCOPE(cx, outer);
    const json_t *types =
        json_object_get(json_object_get(statement.answer, "resultSetMetaData"), "rowType");
    const char *path = arena_printf(cx->arena, "/%s?partition=%zu", statement.handle, partition);
    if (partition > 0)
        TRY(exchange(cx, &statement, path, path, NULL));

    size_t i;
    const json_t *cells;
    RowList rows = {0};
    json_array_foreach (json_object_get(statement.answer, "data"), i, cells)
        PUSH(cx->arena, rows, (Row){types, cells});
    *count += (int64_t)rows.count;
    return sink.take(cx, rows, sink.data);
}

static Status pass_rows(Ctx *cx, const Statement *statement, RowSink sink)
{
    if (text_equal(json_get_text(statement->answer, "code"), "391908"))
        return FAIL(cx, ERR_UPSTREAM, "The result was too large for Snowflake to send it whole.");

    const json_t *metadata = json_object_get(statement->answer, "resultSetMetaData");
    size_t partitions = json_array_size(json_object_get(metadata, "partitionInfo"));
    int64_t count = 0;
    for (size_t partition = 0; partition == 0 || partition < partitions; partition++)
        TRY(pass_partition(cx, *statement, partition, sink, &count));
    if (count != json_get_int(metadata, "numRows"))
        return FAIL(cx, ERR_UNAVAILABLE, "Snowflake sent only a part of a result.");
    return OK;
}

static Status execute(Ctx *cx, Statement *statement, Cost cost, Sql sql)
{
    CTX_SCOPE(place, cx);
    TRY(ctx_check(cx));
    TRY(gate_enter(place, statement->client->connection, cost == BILLED));

    sent[cost]++;
    TRY(submit(cx, statement, cost, sql_text(cx->arena, sql)));
    Status status = await(cx, statement);
    if (status == ERR_CANCELLED || status == ERR_INTERRUPTED)
        cancel(cx, statement);
    return status;
}

Status client_scan(Ctx *cx, const Client *client, Cost cost, Sql sql, RowSink sink)
{
    Statement statement = {.client = client};
    TRY(execute(cx, &statement, cost, sql));
    return pass_rows(cx, &statement, sink);
}

typedef struct {
    Arena *arena;
    RowList *rows;
    json_t *cells; /* holds on to those of the rows */
} Collection;

static Status collect(Ctx *cx, RowList rows, void *data)
{
    const Collection *collection = data;
    EACH (row, rows) {
        json_array_append(collection->cells, (json_t *)row->cells);
        PUSH(collection->arena, *collection->rows, *row);
    }
    return OK;
}

Status client_query(Ctx *cx, const Client *client, Cost cost, Sql sql, RowList *rows)
{
    if (!rows)
        return execute(cx, &(Statement){.client = client}, cost, sql);
    *rows = (RowList){0};
    Collection collection = {cx->arena, rows, JSON(cx->arena, "[]")};
    return client_scan(cx, client, cost, sql, (RowSink){collect, &collection});
}

Status client_row(Ctx *cx, const Client *client, Cost cost, Sql statement, Row *row)
{
    RowList rows;
    TRY(client_query(cx, client, cost, statement, &rows));
    if (rows.count != 1)
        return FAIL(cx, ERR_UPSTREAM, "Snowflake gave %zu rows where one was due.", rows.count);
    *row = rows.items[0];
    return OK;
}

Status client_now(Ctx *cx, const Client *client, int64_t *now)
{
    Row row;
    TRY(client_row(cx, client, FREE, SQL("SELECT CURRENT_TIMESTAMP() AS NOW"), &row));
    *now = row_time(row, "now");
    return OK;
}
