#include "shapes.h"

#include "findings.h"
#include "firn/base/text.h"
#include "firn/model/drift.h"
#include "firn/source/infer.h"

enum { NEWEST = 5 };

/* The survey's note: the `revision` that it is for; the `files`, newest first, each with its
 * `version`, `path`, `state` and, if it counts, `fields` or `unreadable`; the `usual` fields, which
 * are those of the first file that loaded whole; and the last `problem`. */
#define NOTE_SHAPES "shapes"

static json_t *fields_encode(Arena *arena, ColumnList fields)
{
    json_t *list = JSON(arena, "[]");
    EACH (field, fields)
        json_array_append(list, JSON(arena, "[s, s, s, s?]", field->name, field->from,
                                     field->type.family ? type_text(arena, field->type) : "",
                                     field->format));
    return list;
}

static ColumnList fields_of(Arena *arena, const json_t *list)
{
    ColumnList fields = {0};
    json_t *each;
    size_t i;
    json_array_foreach (list, i, each) {
        Column field = {json_string_value(json_array_get(each, 0)),
                        .from = json_string_value(json_array_get(each, 1)),
                        .format = json_string_value(json_array_get(each, 3))};
        if (!type_parse(arena, json_string_value(json_array_get(each, 2)), &field.type))
            field.type = (Type){TYPE_NONE};
        PUSH(arena, fields, field);
    }
    return fields;
}

static json_t *find_version(const json_t *shapes, const char *version)
{
    json_t *shape;
    size_t i;
    json_array_foreach (shapes, i, shape)
        if (text_equal(json_get_text(shape, "version"), version))
            return shape;
    return NULL;
}

static Status sample(Ctx *outer, const Inventory *inventory, const SourceFile *file, json_t *shape)
{
    CTX_SCOPE(cx, outer);
    ColumnList fields = {0};
    const Pipeline *pipeline = inventory->deployment->pipeline;
    Status status = infer_file(cx, inventory->service, &pipeline->source, &pipeline->write.cdc,
                               &(File){file->path, file->size, file->modified}, &fields);
    if (status == OK)
        json_object_set(shape, "fields", fields_encode(cx->arena, fields));
    if (status == ERR_MALFORMED)
        json_object_set(shape, "unreadable", json_true());
    return status == ERR_MALFORMED || status == ERR_STALE ? OK : status;
}

static Status take_newest(Ctx *cx, const Inventory *inventory, json_t *note, bool is_first_look)
{
    SourceFileList files;
    json_t *shapes = JSON(cx->arena, "[]");
    TRY(files_newest(cx, inventory->service->db, &inventory->survey, NEWEST, &files));
    EACH (file, files) {
        const char *version = arena_printf(cx->arena, "%lld %s %s", (long long)file->modified,
                                           file->checksum ? file->checksum : "", file->path);
        json_t *shape = find_version(json_object_get(note, "files"), version);
        if (!shape) {
            shape = JSON(cx->arena, "{s:s, s:s}", "version", version, "path", file->path);
            /* Older files may be just what a new revision has moved on from. */
            if (!is_first_look || file == files.items)
                TRY(sample(cx, inventory, file, shape));
        }
        json_object_set_new(shape, "state", json_string(file_state_names[file->fate.state]));
        if (file->fate.state == FILE_APPLIED && !json_object_get(note, "usual"))
            json_object_set(note, "usual", json_object_get(shape, "fields"));
        json_array_append(shapes, shape);
    }
    json_object_set(note, "files", shapes);
    return OK;
}

Status shapes_take(Ctx *cx, const Inventory *inventory, int64_t revision)
{
    json_t *notes = inventory->survey.notes, *note = json_object_get(notes, NOTE_SHAPES);
    if (!source_is_reachable(&inventory->deployment->pipeline->source))
        return OK;
    if (json_get_int(note, "revision") != revision) {
        note = JSON(cx->arena, "{s:I}", "revision", (json_int_t)revision);
        json_object_set(notes, NOTE_SHAPES, note);
    }

    Status status = take_newest(cx, inventory, note, !json_object_get(note, "files"));
    if (status == ERR_INTERRUPTED || status == ERR_CANCELLED)
        return status;
    json_object_del(note, "problem");
    if (status != OK)
        json_object_set(note, "problem", error_problem(cx));
    return OK;
}

static Status compare(Ctx *cx, const StoredPipeline *stored, const Pipeline *published,
                      const json_t *note, FindingList *out)
{
    const json_t *status = stored->status;
    Expectation expected = {
        published, .ignored = json_texts(cx->arena, json_object_get(status, "unused_fields"))};
    TRY(columns_decode(cx, json_object_get(status, "columns"), &expected.columns));

    LIST(Specimen) files = {0};
    json_t *shape;
    size_t i;
    json_array_foreach (json_object_get(note, "files"), i, shape)
        PUSH(cx->arena, files,
             (Specimen){json_get_text(shape, "path"),
                        fields_of(cx->arena, json_object_get(shape, "fields")),
                        fields_of(cx->arena, json_object_get(note, "usual")),
                        text_equal(json_get_text(shape, "state"),
                                   file_state_names[FILE_APPLIED_WITH_REJECTS])});
    *out = drift_find(cx->arena, &expected, files.items, files.count);
    return OK;
}

Status shapes_judge(Ctx *cx, const StoredPipeline *stored, const Pipeline *published,
                    const Survey *survey, FindingList *findings)
{
    const json_t *note = json_object_get(survey->notes, NOTE_SHAPES);
    Finding verdict = {CONDITION_SCHEMA, LINK_BUCKET, VERDICT_GOOD, "AsDeclared",
                       "The newest files have the fields that the columns read."};
    FindingList drifts = {0};
    if (!source_is_reachable(&published->source)) {
        verdict.reason = "NotWatched";
        verdict.message = "Without source.connection firn cannot read the files' fields.";
    } else if (!survey_has_seen(survey)) {
        verdict = survey_unknown(CONDITION_SCHEMA, json_object_get(survey->notes, NOTE_PROBLEM));
    } else if (json_get_int(note, "revision") != stored->published_revision ||
               json_object_get(note, "problem")) {
        verdict = survey_unknown(CONDITION_SCHEMA, json_object_get(note, "problem"));
    } else {
        TRY(compare(cx, stored, published, note, &drifts));
        const json_t *newest = json_array_get(json_object_get(note, "files"), 0);
        if (json_get_bool(newest, "unreadable"))
            verdict = (Finding){CONDITION_SCHEMA,
                                LINK_BUCKET,
                                VERDICT_UNKNOWN,
                                "Unreadable",
                                arena_printf(cx->arena, "firn cannot read the fields of \"%s\".",
                                             json_get_text(newest, "path")),
                                .fix = {"The connection's /infer says why, given the file's URL."}};
    }

    EACH (drift, drifts)
        PUSH(cx->arena, *findings, *drift);
    if (drifts.count == 0)
        PUSH(cx->arena, *findings, verdict);
    return OK;
}
