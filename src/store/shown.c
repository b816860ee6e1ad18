/* Pipelines as the API gives them, spliced from stored JSON that nobody has to parse. */
#include <string.h>

#include "firn/base/buf.h"
#include "firn/store/pipelines.h"
#include "pool.h"
#include "query.h"

#define PARTS                                                                                  \
    "definition::text, revision, state, published_revision, health, conditions, status::text," \
    " later_status FROM pipelines_now"

/* The members of `status` that the target has given, as an object. */
static const char *targets_status(Ctx *cx, const json_t *row)
{
    json_t *later = json_object_get(row, "later_status");
    if (!json_is_object(later))
        return json_get_text(row, "status");
    json_t *status = json_try(cx->arena, json_get_text(row, "status"));
    json_object_update(status, later);
    return db_json(cx, status);
}

static void splice(Ctx *cx, const json_t *row, Buf *out)
{
    const char *definition = json_get_text(row, "definition"), *rest = targets_status(cx, row) + 1;
    int64_t published = json_get_int(row, "published_revision");
    const char *const parts[] = {
        ",\"revision\":",
        db_int(cx, json_get_int(row, "revision")),
        ",\"status\":{\"state\":\"",
        json_get_text(row, "state"),
        "\",\"published_revision\":",
        published ? db_int(cx, published) : "null",
        ",\"health\":\"",
        json_get_text(row, "health"),
        "\",\"conditions\":",
        json_get_text(row, "conditions"),
        *rest == '}' ? "" : ",",
        rest,
    };
    buf_add(out, definition, strlen(definition) - 1);
    for (size_t i = 0; i < COUNT(parts); i++)
        buf_puts(out, parts[i]);
    buf_putc(out, '}');
}

static Status fetch(Ctx *cx, Db *db, TextList names, json_t **rows)
{
    if (names.count == 1)
        return DB_ALL(cx, db, rows, "SELECT name AS key, id, " PARTS " WHERE name = $1",
                      names.items[0]);
    /* OFFSET keeps it to one look in the index for each name, however few pipelines there are. */
    return DB_ALL(cx, db, rows,
                  "SELECT * FROM json_array_elements_text($1) AS wanted (key),"
                  " LATERAL (SELECT id, " PARTS " WHERE name = key OFFSET 0) AS found",
                  db_json(cx, texts_json(cx->arena, names)));
}

Status pipeline_show(Ctx *cx, Db *db, const char *name, Buf *text, PipelineVersion *out)
{
    json_t *row;
    TRY(carpool_ride(cx, db->showings, db, fetch, name, &row));
    *out = (PipelineVersion){json_get_int(row, "id"), json_get_int(row, "revision")};
    if (row)
        splice(cx, row, text);
    return OK;
}

Status pipeline_list(Ctx *outer, Db *db, const Listing *listing, Buf *text)
{
    CTX_SCOPE(cx, outer);
    json_t *page, *row;
    TRY(DB_PAGE(cx, db, listing, &page,
                "SELECT name AS cursor, " PARTS " WHERE name > coalesce($1, '')"
                "  AND ($3::text IS NULL OR state = $3) AND ($4::text IS NULL OR health = $4)"
                "  AND ($5::jsonb IS NULL OR labels @> $5)"
                " ORDER BY name LIMIT $2",
                listing->cursor, db_limit(cx, listing), listing->state, listing->health,
                db_json(cx, listing->labels)));
    size_t i;
    buf_puts(text, "{\"items\":[");
    json_array_foreach (json_object_get(page, "items"), i, row) {
        buf_puts(text, i ? "," : "");
        splice(cx, row, text);
    }
    buf_printf(text, "],\"next\":%s}", db_json(cx, json_object_get(page, "next")));
    return OK;
}
