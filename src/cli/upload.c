/* Files go to the server piece by piece, so their size does not matter here. */
#include <errno.h>
#include <sys/stat.h>

#include "firn/base/text.h"
#include "input.h"
#include "operation.h"

typedef struct {
    const char *path;
    FILE *file;
    Bar *bar;
} Sending;

static Status read_piece(Ctx *cx, void *data, char *buffer, size_t room, size_t *length)
{
    Sending *sending = data;
    Bar *bar = sending->bar;
    /* Of a file that grows, the length that was announced. */
    if (bar->total && (uint64_t)(bar->total - bar->done) < room)
        room = (size_t)(bar->total - bar->done);
    *length = fread(buffer, 1, room, sending->file);
    bar->done += (int64_t)*length;
    if (ferror(sending->file))
        return FAIL(cx, ERR_INVALID, "%s: %s.", sending->path, strerror(errno));
    if (!*length && bar->done < bar->total)
        return FAIL(cx, ERR_CONFLICT, "%s shrank while it was being sent.", sending->path);
    return OK;
}

static bool rewind_file(void *data)
{
    Sending *sending = data;
    sending->bar->done = 0;
    return fseek(sending->file, 0, SEEK_SET) == 0;
}

static Status send_file(Ctx *outer, const Call *call, const char *path, bool runs, json_t *replies)
{
    CTX_SCOPE(cx, outer);
    Sending sending = {path};
    struct stat facts;
    TRY(input_open(cx, path, &sending.file));
    bool has_size = sending.file != stdin && fstat(fileno(sending.file), &facts) == 0 &&
                    S_ISREG(facts.st_mode) && facts.st_size > 0;
    sending.bar = bar_start(cx, path, has_size ? facts.st_size : 0);
    sending.bar->counts_bytes = true;

    const char *as = flag_on(call, "as") ? flag_text(call, "as") : "";
    const char *name =
        arena_printf(cx->arena, "%s%s", as, !*as || text_ends(as, "/") ? basename(path) : "");
    HttpStream stream = {read_piece, has_size ? facts.st_size : -1, .data = &sending};
    Ask ask = call_request(cx->arena, call);
    Answer answer;
    ask.path = arena_printf(cx->arena, "%s/%s", ask.path, url_encode(cx->arena, name, "/"));
    ask.stream = &stream;
    ask.rewind = sending.file == stdin ? NULL : rewind_file;
    PUSH(cx->arena, ask.query, (Header){"run", runs ? "true" : NULL});
    TRY(api_ask(cx, &call->server, &ask, &answer));
    json_array_append(replies, answer.body);
    if (!call->json)
        say(stdout, PLAIN, "Stored %s (%s)", name, size_text(cx->arena, sending.bar->done));
    return OK;
}

/* Finds what would fail before any file is sent. */
static Status check_files(Ctx *cx, const Call *call, TextList paths)
{
    const char *as = flag_text(call, "as");
    bool is_named = as && *as && !text_ends(as, "/");
    if (paths.count > 1 && (is_named || flag_on(call, "truncate")))
        return FAIL_HINT(cx, ERR_MALFORMED, "For a folder, end --as with \"/\".",
                         "--truncate, and --as with a file's name, are for one file.");
    TextList names = {0};
    EACH (path, paths) {
        struct stat facts = {0};
        if (text_equal(*path, "-") && !is_named)
            return FAIL(cx, ERR_MALFORMED, "Standard input needs a name: give --as PATH.");
        if (!text_equal(*path, "-") && stat(*path, &facts) != 0)
            return FAIL(cx, ERR_NOT_FOUND, "%s: %s.", *path, strerror(errno));
        if (S_ISDIR(facts.st_mode))
            return FAIL(cx, ERR_INVALID, "%s is a folder. Name its files.", *path);
        if (text_among(names, basename(*path)))
            return FAIL(cx, ERR_INVALID, "%s would replace another file of that name.", *path);
        PUSH(cx->arena, names, basename(*path));
    }
    return OK;
}

Status cli_upload(Ctx *cx, Call *call)
{
    TextList paths = {call->arguments.items + 1, call->arguments.count - 1};
    json_t *replies = JSON(cx->arena, "[]");
    bool runs = flag_on(call, "run");
    TRY(check_files(cx, call, paths));

    /* A run loads only its own file by name, so each file has one. */
    Status status = OK;
    for (size_t i = 0; i < paths.count && status == OK; i++) {
        status = send_file(cx, call, paths.items[i], runs, replies);
        json_t *reply = json_array_get(replies, i);
        json_t *operation = runs ? reply : value_at(reply, "operation");
        if (operation && !flag_on(call, "no-wait"))
            status = operation_wait(cx, call, 0, operation);
        if (operation && !call->json)
            operation_show(cx->arena, operation);
    }
    if (call->json)
        say_json(JSON(cx->arena, "{s:O}", "items", replies), JSON_INDENT(2));
    return status;
}
