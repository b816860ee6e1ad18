#include "firn/model/pipeline.h"

#include <string.h>

#include "after.h"
#include "claims.h"
#include "conflicts.h"
#include "firn/base/clock.h"
#include "firn/base/text.h"
#include "lakehouse.h"
#include "write.h"

enum { MAX_LABELS = 64, MAX_LABEL_KEY = 63, MAX_LABEL_VALUE = 256, MAX_PARTITIONS = 16 };

/* The checks get the pipeline's address, and find the directory behind it. */
typedef struct {
    Pipeline pipeline;
    const Directory *directory;
} Decoding;

static json_t *read_labels(Decoder *decoder, const Field *field, json_t *value, void *out)
{
    if (!json_is_object(value) || json_object_size(value) > MAX_LABELS)
        return decoder_problem(decoder, "", field->hint, "must be an object of up to %d labels",
                               MAX_LABELS);
    const char *key;
    json_t *label;
    json_object_foreach (value, key, label) {
        if (!*key || strlen(key) > MAX_LABEL_KEY || !text_only(key, ALPHANUMERIC "-_./"))
            return decoder_problem(decoder, "", field->hint,
                                   "has a key that is not 1 to %d letters, digits, -, _, . and /",
                                   MAX_LABEL_KEY);
        if (!json_is_string(label) || json_string_length(label) > MAX_LABEL_VALUE)
            return decoder_problem(decoder, "", field->hint,
                                   "\"%s\" must be a string of up to %d bytes", key,
                                   MAX_LABEL_VALUE);
    }
    *(json_t **)out = value;
    return value;
}

static void check_columns(Decoder *decoder, const Pipeline *pipeline)
{
    Arena *arena = decoder_arena(decoder);
    json_t *seen = JSON(arena, "{}");
    EACH (column, pipeline->target.columns) {
        if (!column->name)
            continue;
        const char *at =
            arena_printf(arena, "/target/columns/%td", column - pipeline->target.columns.items);
        if (json_object_get(seen, column->name))
            decoder_problem(decoder, arena_printf(arena, "%s/name", at), "Name each column once.",
                            "repeats an earlier column");
        json_object_set(seen, column->name, json_true());

        /* A CSV field lands in a column of its own name. */
        const char *problem =
            pipeline->source.format.type == FORMAT_CSV && column->from != column->name
                ? column_name_problem(arena, text_upper(arena, column->from))
                : NULL;
        if (problem)
            decoder_problem(decoder, arena_printf(arena, "%s/from", at),
                            "Read the file by position: set source.format.header to false and "
                            "skip_lines to 1, and leave this out.",
                            "%s", problem);
    }
}

static void check_declared(Decoder *decoder, const Pipeline *pipeline, const char *field,
                           TextList names)
{
    Arena *arena = decoder_arena(decoder);
    if (pipeline->target.columns.count == 0 || decoder_failed(decoder, "/target/columns"))
        return;
    EACH (name, names) {
        if (!*name)
            continue;
        const Column *column = column_find(pipeline->target.columns, *name);
        const char *at = arena_printf(arena, "/operation/%s/%td", field, name - names.items);
        const char *spelt = identifier_spelt(arena, pipeline_dialect(pipeline), *name);
        if (!column)
            decoder_problem(decoder, at, "Name one of target.columns, quoted as it is there.",
                            "%s is not a column", spelt);
        else if (type_is_nested(column->type))
            decoder_problem(decoder, at, "Choose a column of a plain type.", "%s is of type %s",
                            spelt, type_text(arena, column->type));
    }
}

static void check_connection(Decoder *decoder, const Directory *directory, const char *at,
                             const char *name, const char *wanted)
{
    const char *type = name ? directory->connection_type(directory->data, name) : wanted;
    if (!type)
        decoder_problem(decoder, at, "Create it first, with POST /v1/connections.",
                        "there is no connection named \"%s\"", name);
    else if (!text_equal(type, wanted))
        decoder_problem(decoder, at, "Name another connection.",
                        "\"%s\" is of type %s, and %s is needed here", name, type, wanted);
}

static void check_references(Decoder *decoder, const Pipeline *pipeline, const Directory *directory)
{
    const Source *source = &pipeline->source;
    check_connection(decoder, directory, "/target/connection", pipeline->target.connection,
                     pipeline->target.is_iceberg ? "iceberg" : "snowflake");
    if (source->connection && source->folder.cloud == CLOUD_AZURE)
        decoder_problem(
            decoder, "/source/connection",
            "Leave it out: Snowflake reads the files through source.storage_integration.",
            "is for S3 or GCS, and source.url is on Azure");
    else
        check_connection(decoder, directory, "/source/connection", source->connection,
                         source->folder.cloud == CLOUD_GCS ? "gcs" : "s3");

    EACH (each, pipeline->notifications)
        if (each->channel && !directory->channel_exists(directory->data, each->channel))
            decoder_problem(decoder,
                            arena_printf(decoder_arena(decoder), "/notifications/%td/channel",
                                         each - pipeline->notifications.items),
                            "Create it first, with POST /v1/channels.",
                            "there is no channel named \"%s\"", each->channel);
}

static void check_table(Decoder *decoder, Pipeline *pipeline)
{
    ObjectName table = pipeline->target.table;
    if (pipeline->target.is_iceberg && !table.schema)
        decoder_problem(decoder, "/target/table", "Write it as namespace.table.",
                        "must name the namespace too");
    else if (!pipeline->target.is_iceberg && !table.database)
        decoder_problem(decoder, "/target/table", "Write it as DATABASE.SCHEMA.NAME.",
                        "must name the database and the schema too");
    else if (!pipeline->target.is_iceberg)
        claims_complete(decoder, pipeline);
}

static void check_pipeline(Decoder *decoder, const json_t *given, void *out)
{
    Decoding *decoding = out;
    Pipeline *pipeline = &decoding->pipeline;
    lakehouse_check(decoder, given, pipeline);
    if (pipeline->target.is_iceberg)
        pipeline->load = LOAD_COPY;
    if (pipeline->target.table.name)
        check_table(decoder, pipeline);
    conflicts_check(decoder, given, pipeline);
    check_columns(decoder, pipeline);
    check_declared(decoder, pipeline, "keys", pipeline->write.keys);
    check_declared(decoder, pipeline, "order_by", pipeline->write.order_by);
    if (decoding->directory)
        check_references(decoder, pipeline, decoding->directory);
}

/* The rows of these three shapes hold offsets into the whole pipeline. */
#define AT(member) offsetof(Pipeline, member)

static const Shape landing_shape = {(const Field[]){
    {"table", field_object_name, AT(landing.table)},
    {"stage", field_object_name, AT(landing.stage)},
    {"pipe", field_object_name, AT(landing.pipe)},
    {"stream", field_object_name, AT(landing.stream)},
    {"file_format", field_object_name, AT(landing.file_format)},
    {"retention", field_duration, AT(landing.retention), .max = DAYS(36500)},
    {0},
}};

static const Shape target_shape = {(const Field[]){
    {"connection", field_resource_name, AT(target.connection), FIELD_REQUIRED,
     .hint = "Name a connection of type snowflake or iceberg."},
    {"table", field_object_name, AT(target.table), FIELD_REQUIRED,
     .hint = "Write it as DATABASE.SCHEMA.TABLE, or for Iceberg as namespace.table."},
    {"columns", field_list, AT(target.columns), .min = 1, .max = MAX_COLUMNS,
     .item = &(const Field){.read = field_object, .shape = &column_shape},
     .item_size = sizeof(Column),
     .hint = "List the columns, or leave this out to take them from the existing table."},
    {"external_volume", field_identifier, AT(target.external_volume)},
    {"partition_by", field_list, AT(target.partition_by), .max = MAX_PARTITIONS,
     .item = &(const Field){.read = field_partition, .min = 1}, .item_size = sizeof(Partition),
     .hint = "Write it like [\"day(ORDER_DATE)\", \"bucket(16, ID)\"]."},
    {0},
}};

static const Shape task_shape = {(const Field[]){
    {"name", field_object_name, AT(task.name)},
    {"warehouse", field_identifier, AT(task.warehouse)},
    {"interval", field_schedule, AT(task.schedule), .fallback = "\"5m\""},
    {"rerun_attempts", field_int, AT(task.rerun_attempts), .max = 30},
    {0},
}};

static const Shape pipeline_shape = {
    (const Field[]){
        {"name", field_resource_name, AT(name), FIELD_REQUIRED},
        {"description", field_text, AT(description), .max = 4096},
        {"labels", read_labels, AT(labels), .hint = "Write them like {\"team\": \"sales\"}."},
        {"source", field_object, AT(source), FIELD_REQUIRED, .shape = &source_shape},
        {"load", field_choice, AT(load), .fallback = "\"pipe\"",
         .choices = (const char *const[]){"pipe", "copy", "direct", NULL}},
        {"landing", field_object, .shape = &landing_shape},
        {"target", field_object, .flags = FIELD_REQUIRED, .shape = &target_shape},
        {"task", field_object, .fallback = "{}", .shape = &task_shape},
        {"operation", field_object, AT(write), FIELD_REQUIRED, .shape = &write_shape,
         .hint = "Write it like {\"type\": \"merge\", \"keys\": [\"ID\"]}."},
        {"after", field_object, AT(after), .shape = &after_shape},
        {"notifications", field_list, AT(notifications), .max = 20,
         .item = &(const Field){.read = field_object, .shape = &subscription_shape},
         .item_size = sizeof(Subscription)},
        {"$schema", field_read_only},
        {"revision", field_read_only},
        {"status", field_read_only},
        {0},
    },
    check_pipeline,
};

static bool is_for_iceberg(const json_t *given, const Directory *directory)
{
    const char *name = json_string_value(json_at(given, "target/connection"));
    const char *type = name && directory ? directory->connection_type(directory->data, name) : NULL;
    if (text_equal(type, "snowflake") || text_equal(type, "iceberg"))
        return text_equal(type, "iceberg");
    return !lakehouse_is_ruled_out(given);
}

Status pipeline_decode(Ctx *cx, json_t *given, const char *base, const Directory *directory,
                       Pipeline *out)
{
    Decoding decoding = {.pipeline.landing.retention = DAYS(30),
                         .pipeline.task.rerun_attempts = RERUN_ATTEMPTS_UNSET,
                         .pipeline.target.is_iceberg = is_for_iceberg(given, directory),
                         .directory = directory};
    Shape shape = pipeline_shape;
    shape.dialect = pipeline_dialect(&decoding.pipeline);
    Document document;
    TRY(fields_decode(cx, &shape, given, base, &decoding, &document));
    *out = decoding.pipeline;
    out->document = document.normal;
    if (out->target.is_iceberg)
        json_object_del(out->document, "load");
    return OK;
}

Dialect pipeline_dialect(const Pipeline *pipeline)
{
    return pipeline->target.is_iceberg ? DIALECT_ICEBERG : DIALECT_SNOWFLAKE;
}

bool pipeline_has_log(const Pipeline *pipeline)
{
    return pipeline->write.mode != MODE_APPEND && pipeline->load != LOAD_DIRECT;
}

bool pipeline_may_omit(const Pipeline *pipeline)
{
    const Cdc *cdc = &pipeline->write.cdc;
    return cdc->mask || cdc->unavailable ||
           (cdc->name && pipeline->source.format.type == FORMAT_JSON);
}

bool pipeline_places_by(const Pipeline *pipeline, const Column *column)
{
    const Write *write = &pipeline->write;
    return text_among(write->keys, column->name) || text_among(write->order_by, column->name);
}

bool pipeline_wants_file_fields(const Pipeline *pipeline)
{
    return pipeline->write.cdc.mask && pipeline->write.mask_columns.count == 0 &&
           pipeline->source.format.type == FORMAT_AVRO && source_is_reachable(&pipeline->source);
}

bool pipeline_reads_by_position(const Pipeline *pipeline)
{
    const Format *format = &pipeline->source.format;
    return format_is_positional(format) ||
           (format->type == FORMAT_CSV && pipeline->load == LOAD_DIRECT);
}
