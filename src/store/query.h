/* Statements. The SQL is a constant, every value is bound, and a row comes back as a JSON object
 * keyed by column name, with times in RFC 3339. */
#pragma once

#include "firn/store/db.h"

/* The SQL, then the text of $1, $2 and so on; NULL binds NULL. */
typedef struct {
    const char *const *parts;
    size_t count;
    bool is_planned_anew; /* for its values, and so not prepared */
} Statement;

#define STATEMENT(...) \
    ((Statement){(const char *[]){"" __VA_ARGS__}, COUNT(((const char *[]){__VA_ARGS__}))})

#define DB_RUN(cx, db, ...) db_each(cx, db, STATEMENT(__VA_ARGS__), NULL, NULL)

/* Gives an array of rows. */
#define DB_ALL(cx, db, rows, ...) db_all(cx, db, STATEMENT(__VA_ARGS__), rows)

/* Gives the first row, or NULL if there is none. */
#define DB_ONE(cx, db, row, ...) db_one(cx, db, STATEMENT(__VA_ARGS__), row)

/* Gives a page of a list. The statement takes the cursor and db_limit(), and selects each item's
 * `cursor` beside its members, or beside the whole of it as `item`. */
#define DB_PAGE(cx, db, listing, page, ...) db_page(cx, db, listing, STATEMENT(__VA_ARGS__), page)

MUST Status db_all(Ctx *cx, Db *db, Statement statement, json_t **rows);
MUST Status db_one(Ctx *cx, Db *db, Statement statement, json_t **row);
MUST Status db_page(Ctx *cx, Db *db, const Listing *listing, Statement statement, json_t **page);

/* For more rows than should be in memory as JSON: each is lent to `take`, which may be NULL. */
MUST Status db_each(Ctx *cx, Db *db, Statement statement, void (*take)(json_t *row, void *data),
                    void *data);

/* Any number of statements, with no values. */
MUST Status db_script(Ctx *cx, Db *tx, const char *sql);

/* Values to bind. */
const char *db_int(Ctx *cx, int64_t value);
const char *db_bool(bool value);
const char *db_json(Ctx *cx, const json_t *value);
const char *db_limit(Ctx *cx, const Listing *listing);

/* The index in `names` of a row's text. */
unsigned db_choice(const json_t *row, const char *column, const char *const *names);
