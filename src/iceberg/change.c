#include "change.h"

#include <strings.h>

#include "firn/base/regex.h"
#include "firn/base/text.h"
#include "firn/model/fit.h"

typedef struct {
    Arena *arena;
    const ChangeReader *reader;
    const Cdc *cdc;
    const Value *event;
} Envelope;

ChangeReader change_reader(Arena *arena, const Pipeline *pipeline, BindingList bindings,
                           const char *path)
{
    ChangeReader reader = {pipeline, bindings};
    if (pipeline->write.cdc.traits & CDC_FULL_LOADS)
        reader.is_full_load =
            regex_match(regex_compile(arena, FULL_LOAD_PATTERN, &(const char *){0}), path) ==
            REGEX_YES;
    return reader;
}

/* A header may be in any letter case, unless that would make a column's field the change's. */
static const Value *csv_member(const Envelope *envelope, const char *name)
{
    if (envelope->cdc->traits & CDC_EXACT_NAMES)
        EACH (binding, envelope->reader->bindings)
            if (strcasecmp(binding->column.from, name) == 0)
                return value_get(envelope->event, name);
    return value_find(envelope->event, name, &(size_t){0});
}

static const Value *member(const Envelope *envelope, const char *path)
{
    if (envelope->reader->pipeline->source.format.type == FORMAT_CSV)
        return csv_member(envelope, path);
    const Value *value = envelope->event;
    for (size_t length; *path; path += length + (path[length] == '.')) {
        length = strcspn(path, ".");
        const char *name = path[length] ? arena_strndup(envelope->arena, path, length) : path;
        value = envelope->cdc->traits & CDC_EXACT_NAMES ? value_get(value, name)
                                                        : value_find(value, name, &(size_t){0});
    }
    return value;
}

static const char *text_at(const Envelope *envelope, const char *path)
{
    const Value *value = member(envelope, path);
    /* Older Parquet writers do not mark their strings. */
    if (value && value->kind == VALUE_BYTES && text_is_utf8(value->text, value->length))
        return value->text;
    return value_text(envelope->arena, value);
}

static const char *first_text(const Envelope *envelope, TextList names)
{
    const char *text = NULL;
    for (size_t i = 0; i < names.count && !text; i++)
        text = text_at(envelope, names.items[i]);
    return text;
}

static const Value *object_or_none(const Value *value)
{
    return value && value->kind == VALUE_OBJECT ? value : NULL;
}

/* A whole number behind its length, so that text of any length sorts as numbers do. */
static const char *sortable(Arena *arena, const char *digits)
{
    if (!digits || !*digits || !text_only(digits, DIGITS))
        return NULL;
    digits += strspn(digits, "0");
    return arena_printf(arena, "%08zu:%s", strlen(digits), digits);
}

static const char *number_at(const Envelope *envelope, const char *path)
{
    return sortable(envelope->arena, text_at(envelope, path));
}

static const char *or_empty(const char *text)
{
    return text ? text : "";
}

static const char *sql_server_position(const Envelope *envelope)
{
    const char *commit = text_at(envelope, "source.commit_lsn");
    const char *change = commit ? text_at(envelope, "source.change_lsn") : NULL;
    if (!change)
        return NULL;
    return text_upper(envelope->arena,
                      arena_printf(envelope->arena, "%s.%s%s", commit, change,
                                   or_empty(number_at(envelope, "source.event_serial_no"))));
}

static const char *mysql_position(const Envelope *envelope)
{
    const char *name = or_empty(text_at(envelope, "source.file")), *digits = name + strlen(name);
    while (digits > name && strchr(DIGITS, digits[-1]))
        digits--;
    const char *file = sortable(envelope->arena, digits);
    const char *offset = file ? number_at(envelope, "source.pos") : NULL;
    return offset ? arena_printf(envelope->arena, "%s%s%s", file, offset,
                                 or_empty(number_at(envelope, "source.row")))
                  : NULL;
}

static const char *oracle_position(const Envelope *envelope)
{
    const char *scn = number_at(envelope, "source.scn");
    if (!scn)
        return NULL;
    const char *commit = number_at(envelope, "source.commit_scn");
    const char *record = or_empty(text_at(envelope, "source.rs_id"));
    record += strspn(record, " ");
    return text_upper(envelope->arena,
                      arena_printf(envelope->arena, "%s%s%.*s%s", commit ? commit : scn, scn,
                                   (int)strcspn(record, " "), record,
                                   or_empty(number_at(envelope, "source.ssn"))));
}

static const char *postgres_position(const Envelope *envelope)
{
    return number_at(envelope, "source.lsn");
}

/* Connectors are told by the members that they write. A snapshot comes before every change. */
static const char *log_position(const Envelope *envelope, const char *op)
{
    static const char *(*const connectors[])(const Envelope *) = {
        sql_server_position, mysql_position, oracle_position, postgres_position};
    const char *snapshot = text_at(envelope, "source.snapshot"), *position = NULL;
    if (text_equal(op, "r") || text_among(fit_snapshot_marks, snapshot))
        return "0";
    for (size_t i = 0; i < COUNT(connectors) && !position; i++)
        position = connectors[i](envelope);
    return position;
}

static const char *position_of(const Envelope *envelope, const char *op)
{
    const Cdc *cdc = envelope->cdc;
    if (cdc->traits & CDC_LOG_POSITION)
        return log_position(envelope, op);
    if (cdc->position.count)
        return sortable(envelope->arena, first_text(envelope, cdc->position));
    return !op || envelope->reader->is_full_load ? "0" : "1";
}

static ChangeKind kind_of(const Envelope *envelope, const char *op)
{
    if (envelope->cdc->traits & CDC_CONNECT && !value_is_given(envelope->event))
        return CHANGE_SKIP;
    if (!op)
        return envelope->cdc->traits & CDC_FULL_LOADS ? CHANGE_INSERT : CHANGE_KINDS;
    for (ChangeKind kind = 0; kind < CHANGE_KINDS; kind++)
        EACH (code, envelope->cdc->codes[kind])
            if (strcasecmp(*code, op) == 0)
                return kind;
    return CHANGE_KINDS;
}

/* With no header, only a row's width shows whether it starts with an operation: a full load's does
 * if DMS was told to write one. A change from before a column was added is one field short. */
static const char *leading_op(const Envelope *envelope)
{
    const Value *row = envelope->event;
    const char *first = row->items.count ? value_text(envelope->arena, row->items.items) : NULL;
    bool is_code = first && *first && !first[1] && strchr("IUD", *first);
    return row->items.count > envelope->reader->bindings.count ||
                   (is_code && !envelope->reader->is_full_load)
               ? first
               : NULL;
}

static const Value *declared_fields(Arena *arena, const Value *record)
{
    const Value *images = value_get(value_get(record, "schema"), "fields");
    if (images)
        EACH (image, images->items) {
            const char *name = value_text(arena, value_get(image, "field"));
            if (text_equal(name, "before") || text_equal(name, "after"))
                return value_get(image, "fields");
        }
    return NULL;
}

static void find_images(const Envelope *envelope, const Value *record, Change *change)
{
    const Cdc *cdc = envelope->cdc;
    change->before = cdc->before ? object_or_none(member(envelope, cdc->before)) : NULL;
    change->row = cdc->before && change->kind == CHANGE_DELETE
                      ? change->before
                      : object_or_none(member(envelope, cdc->after));
    if (!change->row && cdc->traits & CDC_MAY_BE_FLAT)
        change->row = object_or_none(record);
}

Change change_read(Arena *arena, const ChangeReader *reader, const Value *record)
{
    const Format *format = &reader->pipeline->source.format;
    const Cdc *cdc = &reader->pipeline->write.cdc;
    Change change = {CHANGE_UPDATE, .row = record};
    Envelope envelope = {arena, reader, cdc, record};
    if (!cdc->name)
        return change;
    if (cdc->traits & CDC_CONNECT && value_get(record, "payload")) {
        envelope.event = value_get(record, "payload");
        change.schema = declared_fields(arena, record);
    }

    bool is_positional = format_is_positional(format);
    const char *op = is_positional ? leading_op(&envelope) : first_text(&envelope, cdc->op);
    change.shift = is_positional && op;
    change.kind = kind_of(&envelope, op);
    change.position = position_of(&envelope, op);
    change.mask = cdc->mask ? text_at(&envelope, cdc->mask) : NULL;
    if (cdc->after && format->type != FORMAT_CSV)
        find_images(&envelope, record, &change);
    return change;
}
