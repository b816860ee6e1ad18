#include "query.h"

#include <inttypes.h>
#include <string.h>

#include "firn/base/text.h"
#include "firn/model/arrival.h"
#include "firn/model/name.h"
#include "firn/store/deliveries.h"
#include "firn/store/operations.h"

#define AT(member) offsetof(Query, member)

/* Keeps the choice as text, which is what the store filters by. */
static json_t *field_word(Decoder *decoder, const Field *field, json_t *value, void *out)
{
    unsigned chosen;
    if (!field_choice(decoder, field, value, &chosen))
        return NULL;
    *(const char **)out = field->choices[chosen];
    return value;
}

static json_t *field_numeric_cursor(Decoder *decoder, const Field *field, json_t *value, void *out)
{
    int64_t number;
    if (!text_to_int(json_string_value(value), &number))
        return decoder_problem(decoder, "", "Pass the `next` of the page before.",
                               "is not a cursor of this list");
    return field_text(decoder, field, value, out);
}

/* Keeps the time as the text of its milliseconds. */
static json_t *field_moment(Decoder *decoder, const Field *field, json_t *value, void *out)
{
    int64_t time;
    if (!field_time(decoder, field, value, &time))
        return NULL;
    *(const char **)out = arena_printf(decoder_arena(decoder), "%" PRId64, time);
    return value;
}

/* KEY=VALUE, given once or several times. */
static json_t *field_labels(Decoder *decoder, const Field *field, json_t *value, void *out)
{
    Arena *arena = decoder_arena(decoder);
    json_t *all = json_is_array(value) ? value : JSON(arena, "[O]", value), *each;
    json_t *labels = *(json_t **)out = JSON(arena, "{}");
    size_t i;
    json_array_foreach (all, i, each) {
        const char *text = json_string_value(each), *equals = strchr(text, '=');
        if (!equals)
            return decoder_problem(decoder, "", "Write it like label=team=sales.",
                                   "must be a key, \"=\" and a value");
        json_object_setn_new(labels, text, (size_t)(equals - text), json_string(equals + 1));
    }
    return value;
}

// clang-format off
#define PAGE(cursor_reader)                                                            \
    {"cursor", cursor_reader, AT(listing.cursor)},                                     \
    {"limit", field_int, AT(listing.limit), .fallback = "100", .min = 1, .max = 1000}
#define BROWSE                                                                         \
    {"cursor", field_text, AT(browse.cursor), .max = 8192},                            \
    {"limit", field_int, AT(browse.limit), .fallback = "100", .min = 1, .max = 1000}
#define DATABASE {"database", field_identifier, AT(browse.database)}
#define WAIT {"wait", field_int, AT(wait), .max = 3600, .hint = "Give a number of seconds."}
#define PIPELINE {"pipeline", field_resource_name, AT(listing.pipeline)}
#define STATE(...) {"state", field_word, AT(listing.state), .choices = __VA_ARGS__}
// clang-format on

const Field query_none[] = {{0}};
const Field query_wait[] = {WAIT, {0}};
const Field query_plan[] = {{"offline", field_bool, AT(offline)}, {0}};
const Field query_tokens[] = {PAGE(field_text), {0}};
const Field query_revisions[] = {PAGE(field_numeric_cursor), {0}};

const Field query_delete[] = {
    WAIT,
    {"force", field_bool, AT(force)},
    {"keep_objects", field_bool, AT(keep_objects)},
    {0},
};

const Field query_upload[] = {
    WAIT,
    {"run", field_bool, AT(run)},
    {"truncate", field_choice, AT(truncate), .choices = truncate_names},
    {0},
};

const Field query_resources[] = {
    PAGE(field_text),
    {"type", field_text, AT(listing.type)},
    {0},
};

const Field query_browse[] = {BROWSE, {0}};
const Field query_schemas[] = {BROWSE, DATABASE, {0}};
const Field query_at_url[] = {BROWSE, {"url", field_folder, AT(browse.folder)}, {0}};

const Field query_tables[] = {
    BROWSE,
    DATABASE,
    {"schema", field_identifier, AT(browse.schema), FIELD_REQUIRED},
    {"name", field_identifier, AT(browse.name)},
    {0},
};

const Field query_pipelines[] = {
    PAGE(field_text),
    STATE(state_names),
    {"health", field_word, AT(listing.health),
     .choices = (const char *const[]){"healthy", "degraded", "unknown", NULL}},
    {"label", field_labels, AT(listing.labels)},
    {0},
};

const Field query_fleet[] = {
    PAGE(field_text),
    {"name", field_texts, AT(listing.names), .max = 100,
     .item = &(const Field){.read = field_resource_name}, .item_size = sizeof(const char *)},
    {0},
};

const Field query_runs[] = {
    PAGE(field_numeric_cursor),
    STATE((const char *const[]){"succeeded", "failed", NULL}),
    {"since", field_moment, AT(listing.since)},
    {"until", field_moment, AT(listing.until)},
    {"has_rejects", field_word, AT(listing.has_rejects),
     .choices = (const char *const[]){"true", "false", NULL}},
    {0},
};

const Field query_files[] = {
    PAGE(field_text),
    STATE(file_state_names),
    {"path", field_text, AT(files.path)},
    {"prefix", field_text, AT(files.prefix)},
    {"gone", field_bool, AT(files.gone)},
    {0},
};

const Field query_rejects[] = {
    {"cursor", field_text, AT(rejects.cursor), .max = 8192},
    {"limit", field_int, AT(rejects.limit), .fallback = "100", .min = 1, .max = 1000},
    {"path", field_text, AT(rejects.path)},
    {"run", field_text, AT(rejects.run)},
    {"column", field_text, AT(rejects.column)},
    {0},
};

const Field query_operations[] = {
    PAGE(field_numeric_cursor),
    PIPELINE,
    STATE(operation_state_names),
    {"kind", field_word, AT(listing.kind), .choices = action_names},
    {0},
};

const Field query_events[] = {
    PAGE(field_numeric_cursor),
    PIPELINE,
    {"type", field_text, AT(listing.type)},
    {0},
};

const Field query_deliveries[] = {
    PAGE(field_numeric_cursor),
    PIPELINE,
    STATE(delivery_state_names),
    {"channel", field_resource_name, AT(listing.channel)},
    {0},
};

const Field query_audit[] = {
    PAGE(field_numeric_cursor),
    {"actor", field_resource_name, AT(listing.actor)},
    {"subject", field_text, AT(listing.subject)},
    {0},
};

Status query_decode(Ctx *cx, const Field *parameters, Dialect dialect, json_t *arguments,
                    Query *out)
{
    for (const Field *field = parameters; field->name; field++) {
        json_t *typed = json_try(cx->arena, json_get_text(arguments, field->name));
        if ((field->read == field_int || field->read == field_bool) && typed &&
            !json_is_null(typed))
            json_object_set(arguments, field->name, typed);
    }
    return fields_decode(cx, &(Shape){parameters, .dialect = dialect}, arguments, "/query", out,
                         NULL);
}
