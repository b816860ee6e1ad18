/* What the rest of firn asks about a source's files. None of it changes the table. */
#include "backlog.h"
#include "firn/base/clock.h"
#include "firn/base/text.h"
#include "firn/model/arrival.h"
#include "intake.h"
#include "operations.h"

static Status open_ledger(Ctx *cx, const Deployment *deployment, Site *site, Ledger *ledger)
{
    TRY(site_open(cx, deployment, site));
    return site_ledger(cx, site, ledger);
}

/* A new format gives failed files another try, and load_history those from before. */
const char *iceberg_basis(Arena *arena, const Deployment *deployment)
{
    const Pipeline *pipeline = deployment->pipeline;
    return arena_printf(arena, "%s %lld %s %s", json_get_text(deployment->memo, MEMO_LEDGER),
                        (long long)json_get_int(deployment->memo, MEMO_GENERATION),
                        pipeline->source.folder.url, backlog_format(arena, pipeline));
}

static Status pass_on(Ctx *cx, Backlog page, void *data)
{
    const FileSink *sink = data;
    SourceFileList files = {0};
    EACH (listed, page) {
        SourceFile file = backlog_shown(listed);
        file.fate = (Fate){0};
        PUSH(cx->arena, files, file);
    }
    return sink->take(cx, files, sink->data);
}

Status iceberg_list(Ctx *outer, const Deployment *deployment, FileSink sink)
{
    CTX_SCOPE(cx, outer);
    Ledger ledger = ledger_new(cx->arena);
    if (!deployment->pipeline->source.load_history)
        TRY(open_ledger(cx, deployment, &(Site){0}, &ledger));
    return backlog_scan(cx, deployment, &ledger, pass_on, &sink);
}

Status iceberg_intake(Ctx *cx, const Deployment *deployment, Intake *out)
{
    Site site;
    TRY(site_open(cx, deployment, &site));
    *out = (Intake){site.state_url, site.state_url, .shows_landed = true};
    return OK;
}

static Listed look_up(Arena *arena, const Deployment *deployment, const Ledger *ledger,
                      const SourceFile *file)
{
    return backlog_look_up(arena, deployment, ledger,
                           (File){file->path, file->size, file->modified, file->checksum});
}

Status iceberg_trace(Ctx *cx, const Deployment *deployment, const Intake *intake,
                     SourceFileList files)
{
    Ledger ledger;
    TRY(open_ledger(cx, deployment, &(Site){0}, &ledger));
    EACH (file, files) {
        Listed listed = look_up(cx->arena, deployment, &ledger, file);
        file->fate = backlog_shown(&listed).fate;
    }
    return OK;
}

static void ask(Arena *arena, const Deployment *deployment, const char *path, json_t *details)
{
    json_object_update_recursive(deployment->memo,
                                 JSON(arena, "{s:{s:O}}", MEMO_ASKED, path, details));
}

/* A run reads new files anyway, and one that was applied whole has nothing more to give. */
Status iceberg_reload(Ctx *cx, const Deployment *deployment, SourceFileList files)
{
    Ledger ledger;
    TRY(open_ledger(cx, deployment, &(Site){0}, &ledger));
    EACH (file, files) {
        Listed listed = look_up(cx->arena, deployment, &ledger, file);
        file->fate = backlog_shown(&listed).fate;
        if (file->fate.state == FILE_APPLIED || file->fate.state == FILE_EMPTY)
            continue;
        if (!listed.is_due)
            ask(cx->arena, deployment, file->path, JSON(cx->arena, "{}"));
        file->fate = (Fate){FILE_LANDED};
    }
    return deployment->progress.save(cx, deployment);
}

static Status try_file(Ctx *outer, const Site *site, const Listed *listed, Truncate truncate)
{
    CTX_SCOPE(cx, outer);
    const Deployment *deployment = site->deployment;
    const char *path = listed->file.path;
    Storage source;
    Workshop workshop;
    Reading reading = {&workshop, deployment->pipeline, .source = &source,
                       .mask_columns =
                           json_texts(cx->arena, json_object_get(deployment->memo, MEMO_MASK))};
    Incoming incoming = {listed->file};
    TRY(site_bind_published(cx, site, &reading.bindings));
    TRY(backlog_source(cx, deployment, &source));
    TRY(workshop_open(cx, deployment->connection, &workshop));
    TRY(intake_begin(cx, &reading));
    TRY(intake_fetch(cx, &reading, &incoming));
    Status status = incoming.is_gone ? OK : intake_read(cx, &reading, &incoming, 0);
    TRY(status == ERR_PENDING ? OK : status);
    if (incoming.error)
        return FAIL_HINT(cx, ERR_UPSTREAM, "Check it against source.format, and upload it again.",
                         "firn could not read \"%s\" as %s, and will load none of it. %s", path,
                         format_names[deployment->pipeline->source.format.type],
                         file_error_unquoted(cx->arena, incoming.error));
    if (truncate != TRUNCATE_NONE && incoming.rejected && incoming.rejected == incoming.read)
        return FAIL_HINT(cx, ERR_UPSTREAM, "Check that operation.cdc names the file's fields.",
                         "No row of \"%s\" is valid, so the truncate has no place.", path);
    return OK;
}

Status iceberg_load(Ctx *cx, const Deployment *deployment, const Arrival *file)
{
    Arena *arena = cx->arena;
    Site site;
    Ledger ledger;
    Backlog backlog;
    const Listed *own = NULL;
    TRY(open_ledger(cx, deployment, &site, &ledger));
    TRY(backlog_list(cx, deployment, &ledger, &backlog));
    EACH (listed, backlog)
        own = text_equal(listed->file.path, file->path) ? listed : own;
    if (!own)
        return FAIL_HINT(cx, ERR_UPSTREAM, "Upload it again.", "\"%s\" is no longer in %s.",
                         file->path, deployment->pipeline->source.folder.url);
    TRY(try_file(cx, &site, own, file->truncate));
    if (file->truncate == TRUNCATE_NONE)
        return OK;

    /* Within its second, only what is there now was written before it. */
    json_t *ties = JSON(arena, "{}");
    EACH (listed, backlog)
        if (listed->is_due && listed->file.modified == own->file.modified)
            json_object_set(ties, listed->file.path, json_true());
    ask(arena, deployment, file->path,
        JSON(arena, "{s:s, s:O}", "truncate", truncate_names[file->truncate], "ties", ties));
    return OK;
}

Status iceberg_applied(Ctx *cx, const Deployment *deployment, int64_t since, AppliedFileList *out)
{
    Ledger ledger;
    Backlog backlog;
    TRY(open_ledger(cx, deployment, &(Site){0}, &ledger));
    TRY(backlog_list(cx, deployment, &ledger, &backlog));
    *out = (AppliedFileList){0};
    EACH (listed, backlog)
        if (backlog_shown(listed).fate.state == FILE_APPLIED)
            PUSH(cx->arena, *out,
                 (AppliedFile){listed->file.path, listed->file.modified, listed->file.checksum});
    return OK;
}

static Status note_due(Ctx *cx, Backlog page, void *any)
{
    EACH (listed, page)
        *(bool *)any |= listed->is_due;
    return OK;
}

Status iceberg_has_work(Ctx *cx, const Deployment *deployment, bool *out)
{
    const json_t *failures = json_object_get(deployment->memo, MEMO_FAILURES);
    int count = (int)json_get_int(failures, "count");
    Ledger ledger;
    *out = false;
    /* What has just failed would fail again at each look. */
    if (count && deployment->pipeline->task.schedule.kind == SCHEDULE_ON_ARRIVAL &&
        clock_now() < json_get_int(failures, "at") + backoff(count, SECONDS(5), MINUTES(5)))
        return OK;
    *out = count > 0;
    if (*out)
        return OK;
    TRY(open_ledger(cx, deployment, &(Site){0}, &ledger));
    return backlog_scan(cx, deployment, &ledger, note_due, out);
}
