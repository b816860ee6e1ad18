#include "change.h"

#include <string.h>

#include "firn/base/text.h"
#include "firn/model/fit.h"
#include "tables.h"

static const Sql kind_letters[CHANGE_KINDS] = {
    SQL_INIT("'I'"), SQL_INIT("'U'"), SQL_INIT("'D'"), SQL_INIT("'T'"), SQL_INIT("'S'"),
};

static const Sql is_full_load = SQL_INIT("REGEXP_LIKE(FIRN_FILE_NAME, '" FULL_LOAD_PATTERN "')");

static Sql event(const Cdc *cdc)
{
    return cdc->traits & CDC_CONNECT ? SQL("FIRN_EVENT") : SQL("FIRN_RECORD");
}

/* A member of the event, as a VARIANT. */
static Sql member(const Blueprint *blueprint, const char *path)
{
    Arena *arena = blueprint->arena;
    const Cdc *cdc = blueprint_cdc(blueprint);
    Sql value = event(cdc);
    for (size_t length; *path; path += length + (path[length] == '.')) {
        length = strcspn(path, ".");
        Sql key = sql_literal(arena, arena_strndup(arena, path, length));
        value = cdc->traits & CDC_EXACT_NAMES ? SQLF(arena, "{}[{}]", value, key)
                                              : SQLF(arena, "GET_IGNORE_CASE({}, {})", value, key);
    }
    return value;
}

/* The text of the first of these fields that has any. */
static Sql first_text(const Blueprint *blueprint, TextList names)
{
    Arena *arena = blueprint->arena;
    SqlList texts = {0};
    EACH (name, names) {
        if (!blueprint_reads_csv(blueprint))
            PUSH(arena, texts, SQLF(arena, "{}::VARCHAR", member(blueprint, *name)));
        else if (landing_has_change_field(blueprint, *name))
            PUSH(arena, texts, working_name(arena, "IN", text_upper(arena, *name)));
    }
    return texts.count == 0   ? SQL("NULL::VARCHAR")
           : texts.count == 1 ? texts.items[0]
                              : SQLF(arena, "COALESCE({})", sql_join(arena, texts, SQL(", ")));
}

/* A whole number behind its length, so that text of any length sorts as numbers do. */
static Sql sortable(const Blueprint *blueprint, Sql digits)
{
    return RENDER(blueprint, "position_number", {"n", digits});
}

static Sql log_number(const Blueprint *blueprint, const char *path)
{
    return sortable(blueprint, SQLF(blueprint->arena, "{}::VARCHAR", member(blueprint, path)));
}

/* Connectors are told by the members that they write. A snapshot comes before every change. */
static Sql log_position(const Blueprint *blueprint)
{
    Sql file = SQLF(blueprint->arena, "REGEXP_SUBSTR({}::VARCHAR, '[0-9]+$')",
                    member(blueprint, "source.file"));
    SqlList marks = {0};
    EACH (mark, fit_snapshot_marks)
        PUSH(blueprint->arena, marks, sql_literal(blueprint->arena, *mark));
    return RENDER(
        blueprint, "position_log", {"event", event(blueprint_cdc(blueprint))},
        {"snapshot_marks", sql_commas(blueprint->arena, marks)},
        {"source", member(blueprint, "source")}, {"file", sortable(blueprint, file)},
        {"pos", log_number(blueprint, "source.pos")}, {"row", log_number(blueprint, "source.row")},
        {"serial", log_number(blueprint, "source.event_serial_no")},
        {"commit_scn", log_number(blueprint, "source.commit_scn")},
        {"scn", log_number(blueprint, "source.scn")}, {"ssn", log_number(blueprint, "source.ssn")},
        {"lsn", log_number(blueprint, "source.lsn")});
}

static Sql position(const Blueprint *blueprint)
{
    const Cdc *cdc = blueprint_cdc(blueprint);
    if (!cdc_has_position(cdc))
        return SQLF(blueprint->arena, "IFF(FIRN_OP IS NULL OR {}, '0', '1')", is_full_load);
    return SQLF(blueprint->arena, "COALESCE(FIRN_TRUNCATE_AT, {})",
                cdc->traits & CDC_LOG_POSITION ? log_position(blueprint)
                                               : sortable(blueprint, SQL("FIRN_PLACE")));
}

static Sql kind(const Blueprint *blueprint)
{
    Arena *arena = blueprint->arena;
    const Cdc *cdc = blueprint_cdc(blueprint);
    SqlList branches = {0};
    if (cdc_has_position(cdc))
        PUSH(arena, branches, SQL("WHEN FIRN_TRUNCATE_AT IS NOT NULL THEN 'T'"));
    if (cdc->traits & CDC_CONNECT)
        PUSH(arena, branches, SQL("WHEN STRIP_NULL_VALUE(FIRN_EVENT) IS NULL THEN 'S'"));
    if (cdc->traits & CDC_FULL_LOADS)
        PUSH(arena, branches, SQL("WHEN FIRN_OP IS NULL THEN 'I'"));
    for (size_t i = 0; i < CHANGE_KINDS; i++) {
        SqlList codes = {0};
        EACH (code, cdc->codes[i])
            PUSH(arena, codes, sql_literal(arena, text_upper(arena, *code)));
        if (codes.count)
            PUSH(arena, branches,
                 SQLF(arena, "WHEN FIRN_OP IN ({}) THEN {}", sql_commas(arena, codes),
                      kind_letters[i]));
    }
    return SQLF(arena, "CASE\n    {}\nEND", sql_join(arena, branches, SQL("\n")));
}

/* With no header, only a row's width shows whether it starts with an operation: a full load's does
 * if DMS was told to write one. A change from before a column was added is one field short. */
static Sql shifted_op(const Blueprint *blueprint)
{
    Arena *arena = blueprint->arena;
    return SQLF(arena, "IFF({} IS NOT NULL OR ({} IN ('I', 'U', 'D')\n    AND NOT {}), {}, NULL)",
                sql_identifier(arena, landing_place(arena, blueprint->columns.count)),
                sql_identifier(arena, landing_place(arena, 0)), is_full_load,
                sql_identifier(arena, landing_place(arena, 0)));
}

Sql change_shifted_field(const Blueprint *blueprint, size_t place)
{
    Arena *arena = blueprint->arena;
    Sql field = SQLF(arena, "IFF(FIRN_OP IS NULL, {}, {})",
                     sql_identifier(arena, landing_place(arena, place)),
                     sql_identifier(arena, landing_place(arena, place + 1)));
    EACH (text, blueprint->pipeline->source.format.null_if)
        field = SQLF(arena, "NULLIF({}, {})", field, sql_literal(arena, *text));
    return field;
}

void change_add_kind(Layers *layers)
{
    const Blueprint *blueprint = layers->blueprint;
    Arena *arena = blueprint->arena;
    const Cdc *cdc = blueprint_cdc(blueprint);
    SqlList unwrapped = {0}, told = {0}, kinds = {0};
    if (cdc->traits & CDC_CONNECT)
        push_as(arena, &unwrapped, SQL("COALESCE(FIRN_RECORD['payload'], FIRN_RECORD)"),
                SQL("FIRN_EVENT"));
    layers_add(layers, SQL("UNWRAPPED"), SQL_NONE, unwrapped);

    Sql op = landing_shifts(blueprint) ? shifted_op(blueprint) : first_text(blueprint, cdc->op);
    push_as(arena, &told, SQLF(arena, "UPPER({})", op), SQL("FIRN_OP"));
    if (cdc->position.count)
        push_as(arena, &told, first_text(blueprint, cdc->position), SQL("FIRN_PLACE"));
    const char *mask = cdc->mask;
    if (mask)
        push_as(arena, &told, first_text(blueprint, (TextList){&mask, 1}), SQL("FIRN_MASK"));
    layers_add(layers, SQL("TOLD"), SQL_NONE, told);

    push_as(arena, &kinds, kind(blueprint), SQL("FIRN_KIND"));
    if (change_is_ranked(blueprint))
        push_as(arena, &kinds, position(blueprint), SQL("FIRN_POSITION"));
    layers_add(layers, SQL("KINDS"),
               SQL("-- Insert, update, delete, truncate or skip; and a text that sorts as the "
                   "changes do."),
               kinds);
}

void change_add_images(Layers *layers)
{
    const Blueprint *blueprint = layers->blueprint;
    Arena *arena = blueprint->arena;
    const Cdc *cdc = blueprint_cdc(blueprint);
    if (!change_has_images(blueprint))
        return;
    Sql row = member(blueprint, cdc->after);
    if (cdc->before)
        row = SQLF(arena, "IFF(FIRN_KIND = 'D', {}, {})", member(blueprint, cdc->before), row);
    row = SQLF(arena, "AS_OBJECT({})", row);
    if (cdc->traits & CDC_MAY_BE_FLAT)
        row = SQLF(arena, "COALESCE({}, AS_OBJECT(FIRN_RECORD))", row);

    SqlList images = {0};
    push_as(arena, &images, row, SQL("FIRN_ROW"));
    if (cdc->before)
        push_as(arena, &images, SQLF(arena, "AS_OBJECT({})", member(blueprint, cdc->before)),
                SQL("FIRN_BEFORE"));
    layers_add(layers, SQL("IMAGES"), SQL_NONE, images);
}

bool change_has_images(const Blueprint *blueprint)
{
    return blueprint_cdc(blueprint)->after && !blueprint_reads_csv(blueprint);
}

bool change_is_ranked(const Blueprint *blueprint)
{
    return fit_is_ranked(blueprint_cdc(blueprint));
}
