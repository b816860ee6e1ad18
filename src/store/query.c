#include "query.h"

#include <inttypes.h>
#include <string.h>

#include "firn/base/text.h"
#include "pool.h"

DESTRUCTOR(clear_result, PGresult, PQclear)

/* Fixed in Postgres's catalog. */
enum { BOOL = 16, INT8 = 20, INT4 = 23, JSON_TEXT = 114, TIMESTAMPTZ = 1184, JSONB = 3802 };

/* Classes of SQLSTATE that a later try may get past: a lost connection, a read-only standby, a
 * deadlock, a lack of resources, a lock not granted, a shutdown or timeout, a failing disk. */
static const char *const transient_states[] = {"08", "25006", "25P03", "40",
                                               "53", "55P03", "57",    "58"};

static Status check(Ctx *cx, const Session *session, PGresult *result)
{
    arena_defer(cx->arena, clear_result, result);
    if (PQresultStatus(result) == PGRES_COMMAND_OK || PQresultStatus(result) == PGRES_TUPLES_OK)
        return OK;

    const char *state = PQresultErrorField(result, PG_DIAG_SQLSTATE);
    if (!state)
        return db_unavailable(cx, PQerrorMessage(session->conn));
    /* The other fields may quote a row. */
    const char *message = PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY);
    for (size_t i = 0; i < COUNT(transient_states); i++)
        if (text_starts(state, transient_states[i]))
            return db_unavailable(cx, message);
    error_set(cx, ERR_INTERNAL, "firn's database refused a statement; the log has the reason.");
    error_detail(cx, "%s: %s", state, message);
    return ERR_INTERNAL;
}

static Status prepare(Ctx *cx, Session *session, const char *sql, const char **name)
{
    size_t slot = 0;
    while (slot < session->prepared_count && session->prepared[slot] != sql)
        slot++;
    *name = arena_printf(cx->arena, "firn_%zu", slot);
    if (slot < session->prepared_count)
        return OK;
    if (slot == MAX_PREPARED)
        bug("there are more statements than MAX_PREPARED");
    TRY(check(cx, session, PQprepare(session->conn, *name, sql, 0, NULL)));
    session->prepared[session->prepared_count++] = sql;
    return OK;
}

static Status execute(Ctx *cx, Session *session, Statement statement, PGresult **result)
{
    const char *sql = statement.parts[0], *const *values = statement.parts + 1, *name;
    int count = (int)statement.count - 1;
    if (statement.is_planned_anew) {
        *result = PQexecParams(session->conn, sql, count, NULL, values, NULL, NULL, 0);
    } else {
        TRY(prepare(cx, session, sql, &name));
        *result = PQexecPrepared(session->conn, name, count, values, NULL, NULL, 0);
    }
    return check(cx, session, *result);
}

/* From "2026-01-05 09:30:00.12345+00", where the fraction has any length or is left out. */
static json_t *time_value(const char *text)
{
    enum { DATE = 10, WHOLE_SECONDS = 19 };
    char time[] = "0000-00-00T00:00:00.000Z";
    size_t length = WHOLE_SECONDS + strcspn(text + WHOLE_SECONDS, "+");
    memcpy(time, text, length < sizeof time - 2 ? length : sizeof time - 2);
    time[DATE] = 'T';
    return json_string(time);
}

static json_t *cell_value(const PGresult *result, int row, int column)
{
    const char *text = PQgetvalue(result, row, column);
    if (PQgetisnull(result, row, column))
        return json_null();
    switch (PQftype(result, column)) {
    case BOOL:
        return json_boolean(*text == 't');
    case INT4:
    case INT8:
        return json_integer(strtoll(text, NULL, 10));
    case JSON_TEXT:
    case JSONB:
        return json_loads(text, JSON_DECODE_ANY | JSON_ALLOW_NUL, NULL);
    case TIMESTAMPTZ:
        return time_value(text);
    default:
        return json_string_nocheck(text); /* Postgres has checked it */
    }
}

static json_t *row_value(const PGresult *result, int row)
{
    json_t *object = json_object();
    for (int column = 0; column < PQnfields(result); column++)
        json_object_set_new_nocheck(object, PQfname(result, column),
                                    cell_value(result, row, column));
    return object;
}

Status db_each(Ctx *outer, Db *db, Statement statement, void (*take)(json_t *row, void *data),
               void *data)
{
    CTX_SCOPE(cx, outer);
    Session *session = db->session;
    if (!db->session)
        TRY(pool_take(cx, db->pool, &session));
    PGresult *result = NULL;
    Status status = execute(cx, session, statement, &result);
    if (!db->session)
        pool_give(db->pool, session);
    for (int i = 0; take && i < PQntuples(result); i++) {
        json_t *row = row_value(result, i);
        take(row, data);
        json_decref(row);
    }
    return status;
}

static void keep_row(json_t *row, void *rows)
{
    json_array_append(rows, row);
}

Status db_all(Ctx *cx, Db *db, Statement statement, json_t **rows)
{
    return db_each(cx, db, statement, keep_row, *rows = JSON(cx->arena, "[]"));
}

Status db_one(Ctx *cx, Db *db, Statement statement, json_t **row)
{
    json_t *rows;
    TRY(db_all(cx, db, statement, &rows));
    *row = json_array_get(rows, 0);
    return OK;
}

Status db_page(Ctx *cx, Db *db, const Listing *listing, Statement statement, json_t **page)
{
    json_t *rows, *items = JSON(cx->arena, "[]");
    /* One plan for any filters and any limit would be apt to read and sort the whole table. */
    statement.is_planned_anew = true;
    TRY(db_all(cx, db, statement, &rows));
    *page = JSON(cx->arena, "{s:O, s:n}", "items", items, "next");

    size_t limit = (size_t)listing->limit;
    if (json_array_size(rows) > limit)
        json_object_set(*page, "next", json_object_get(json_array_get(rows, limit - 1), "cursor"));
    for (size_t i = 0; i < limit && i < json_array_size(rows); i++) {
        json_t *row = json_array_get(rows, i), *item = json_object_get(row, "item");
        json_object_del(row, "cursor");
        json_array_append(items, item ? item : row);
    }
    return OK;
}

Status db_script(Ctx *cx, Db *tx, const char *sql)
{
    return check(cx, tx->session, PQexec(tx->session->conn, sql));
}

Status db_begin(Ctx *cx, Db *db, Db **tx)
{
    if (db->session)
        bug("transactions do not nest");
    *tx = NEW(cx->arena, Db);
    (*tx)->pool = db->pool;
    TRY(pool_take(cx, db->pool, &(*tx)->session));
    return db_script(cx, *tx, "BEGIN");
}

Status db_commit(Ctx *cx, Db *tx)
{
    /* Postgres answers the COMMIT of a failed transaction with a rollback, and no error. */
    if (PQtransactionStatus(tx->session->conn) != PQTRANS_INTRANS)
        return db_unavailable(cx, "the transaction had already failed");
    TRY(db_script(cx, tx, "COMMIT"));
    db_end(&tx);
    return OK;
}

void db_end(Db **tx)
{
    Session *session = *tx ? (*tx)->session : NULL;
    if (!session)
        return;
    if (PQtransactionStatus(session->conn) != PQTRANS_IDLE)
        PQclear(PQexec(session->conn, "ROLLBACK"));
    pool_give((*tx)->pool, session);
    (*tx)->session = NULL;
}

Status db_ping(Ctx *cx, Db *db)
{
    return DB_RUN(cx, db, "SELECT");
}

Status db_lock(Ctx *cx, Db *tx, const char *space, const char *name)
{
    return DB_RUN(cx, tx, "SELECT pg_advisory_xact_lock(hashtextextended($1 || '/' || $2, 0))",
                  space, name);
}

const char *db_int(Ctx *cx, int64_t value)
{
    return arena_printf(cx->arena, "%" PRId64, value);
}

const char *db_bool(bool value)
{
    return value ? "true" : "false";
}

const char *db_json(Ctx *cx, const json_t *value)
{
    return value ? json_write(cx->arena, value, 0) : NULL;
}

/* The extra row shows whether there is another page. */
const char *db_limit(Ctx *cx, const Listing *listing)
{
    return db_int(cx, listing->limit + 1);
}

unsigned db_choice(const json_t *row, const char *column, const char *const *names)
{
    for (unsigned i = 0; names[i]; i++)
        if (text_equal(names[i], json_get_text(row, column)))
            return i;
    bug("the database holds an unknown %s", column);
}
