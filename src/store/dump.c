#include "firn/store/dump.h"

#include <libpq-fe.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "firn/base/buf.h"
#include "firn/base/text.h"
#include "query.h"

DESTRUCTOR(free_options, PQconninfoOption, PQconninfoFree)
DESTRUCTOR(free_actions, posix_spawn_file_actions_t, posix_spawn_file_actions_destroy)

static Status is_in_use(Ctx *outer, const char *url, bool *out)
{
    CTX_SCOPE(cx, outer);
    Db *db;
    json_t *row;
    TRY(db_open(cx, url, 1, &db));
    TRY(DB_ONE(cx, db, &row, "SELECT WHERE to_regclass('migrations') IS NOT NULL"));
    *out = row != NULL;
    return OK;
}

/* Others can read a command line, so the password goes to the environment. */
static const char *address_flag(Arena *arena, const char *url, TextList *environment)
{
    Buf flag = {.arena = arena};
    buf_puts(&flag, "--dbname=");
    const PQconninfoOption *option = arena_defer(arena, free_options, PQconninfoParse(url, NULL));
    for (; option && option->keyword; option++) {
        if (option->val && text_equal(option->keyword, "password")) {
            PUSH(arena, *environment, arena_printf(arena, "PGPASSWORD=%s", option->val));
        } else if (option->val) {
            buf_printf(&flag, "%s='", option->keyword);
            for (const char *each = option->val; *each; each++)
                buf_printf(&flag, "%s%c", strchr("'\\", *each) ? "\\" : "", *each);
            buf_puts(&flag, "' ");
        }
    }
    return buf_text(&flag);
}

/* The program gets `file` as its descriptor `as`. */
static Status run(Ctx *cx, const char *program, const char *flag, const char *url, int file, int as)
{
    Arena *arena = cx->arena;
    TextList environment = {0};
    const char *command[] = {
        program, flag, "--no-owner", "--no-privileges", address_flag(arena, url, &environment),
        NULL};
    for (char **each = environ; *each; each++)
        if (!text_starts(*each, "FIRN_"))
            PUSH(arena, environment, *each);
    PUSH(arena, environment, NULL);

    posix_spawn_file_actions_t *actions = NEW(arena, posix_spawn_file_actions_t);
    posix_spawn_file_actions_init(actions);
    posix_spawn_file_actions_adddup2(arena_defer(arena, free_actions, actions), file, as);
    pid_t child;
    int status = posix_spawnp(&child, program, actions, NULL, (char *const *)command,
                              (char *const *)environment.items);
    if (status)
        return FAIL_HINT(cx, ERR_UNAVAILABLE, "Install it: apt-get install postgresql-client.",
                         "Cannot run %s: %s.", program, strerror(status));
    if (waitpid(child, &status, 0) != child || status)
        return FAIL(cx, ERR_UPSTREAM, "%s failed, and has said why.", program);
    return OK;
}

Status dump_write(Ctx *cx, const char *url, int file)
{
    bool in_use;
    TRY(is_in_use(cx, url, &in_use));
    if (!in_use)
        return FAIL_HINT(cx, ERR_CONFLICT, "Give this command the settings of firn serve.",
                         "The database holds nothing of firn's.");
    return run(cx, "pg_dump", "--format=custom", url, file, STDOUT_FILENO);
}

Status dump_restore(Ctx *cx, const char *url, int file)
{
    bool in_use;
    TRY(is_in_use(cx, url, &in_use));
    if (in_use)
        return FAIL_HINT(cx, ERR_CONFLICT, "Restore into a new database, or a new FIRN_DATA_DIR.",
                         "The database is in use by firn, and would be overwritten.");
    return run(cx, "pg_restore", "--single-transaction", url, file, STDIN_FILENO);
}
