#include "backlog.h"

#include "firn/base/regex.h"
#include "firn/base/text.h"

Status backlog_source(Ctx *cx, const Deployment *deployment, Storage *out)
{
    const Source *source = &deployment->pipeline->source;
    const Host *host = deployment->connection->host;
    const Connection *connection = NULL;
    if (source->connection)
        TRY(host->connect(cx, host, source->connection, &connection));
    return storage_open(cx, connection, source->folder, out);
}

const char *backlog_format(Arena *arena, const Pipeline *pipeline)
{
    return json_write(arena, format_encode(arena, &pipeline->source.format), JSON_SORT_KEYS);
}

Listed backlog_look_up(Arena *arena, const Deployment *deployment, const Ledger *ledger, File file)
{
    const Pipeline *pipeline = deployment->pipeline;
    Listed listed = {file, arena_printf(arena, "%s%s", pipeline->source.folder.url, file.path)};
    const Entry *entry = listed.entry = ledger_find(ledger, listed.url, &file);
    listed.asked = json_object_get(json_object_get(deployment->memo, MEMO_ASKED), file.path);
    if (listed.asked)
        listed.is_due = true;
    else if (entry && entry_is_history(entry) && !pipeline->source.load_history)
        listed.exclusion = EXCLUSION_HISTORY;
    else if (entry && entry->error)
        listed.is_due = !text_equal(entry->format, backlog_format(arena, pipeline));
    else
        listed.is_due = file.size > 0 && (!entry || entry_is_history(entry));
    return listed;
}

SourceFile backlog_shown(const Listed *listed)
{
    const File *file = &listed->file;
    Fate fate = entry_fate(listed->entry);
    if (listed->is_due)
        fate = (Fate){listed->asked ? FILE_LANDED : FILE_WAITING};
    else if (file->size == 0)
        fate = (Fate){FILE_EMPTY, .settled = true};
    return (SourceFile){file->path,     file->size,        file->modified,
                        file->checksum, listed->exclusion, fate};
}

Status backlog_scan(Ctx *outer, const Deployment *deployment, const Ledger *ledger,
                    BacklogVisitor *visit, void *data)
{
    const char *cursor = NULL, *problem;
    Regex *pattern = regex_compile(outer->arena, deployment->pipeline->source.pattern, &problem);
    Storage source;
    if (!pattern)
        return FAIL(outer, ERR_CONFLICT, "source.pattern is not a regular expression: %s.",
                    problem);
    TRY(backlog_source(outer, deployment, &source));
    do {
        CTX_SCOPE(cx, outer);
        FilePage page;
        Backlog files = {0};
        TRY(ctx_check(cx));
        TRY(storage_list(cx, &source, cursor, &page));
        EACH (file, page.files) {
            bool is_wanted;
            TRY(file_matches(cx, pattern, file->path, &is_wanted));
            PUSH(cx->arena, files,
                 is_wanted ? backlog_look_up(cx->arena, deployment, ledger, *file)
                           : (Listed){*file, .exclusion = EXCLUSION_PATTERN});
        }
        TRY(visit(cx, files, data));
        cursor = arena_strdup(outer->arena, page.next);
    } while (cursor);
    return OK;
}

typedef struct {
    Arena *arena;
    Backlog all;
} Collection;

static Status collect(Ctx *cx, Backlog page, void *data)
{
    Collection *collection = data;
    EACH (listed, page) {
        if (listed->exclusion == EXCLUSION_PATTERN)
            continue;
        listed->file = file_copy(collection->arena, &listed->file);
        listed->url = arena_strdup(collection->arena, listed->url);
        PUSH(collection->arena, collection->all, *listed);
    }
    return OK;
}

Status backlog_list(Ctx *cx, const Deployment *deployment, const Ledger *ledger, Backlog *out)
{
    Collection collection = {cx->arena};
    TRY(backlog_scan(cx, deployment, ledger, collect, &collection));
    *out = collection.all;
    return OK;
}
