#include "firn/store/dump.h"

#include <libpq-fe.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "firn/base/buf.h"
#include "firn/base/text.h"
#include "private_child.h"
#include "query.h"

DESTRUCTOR(free_options, PQconninfoOption, PQconninfoFree)
DESTRUCTOR(free_actions, posix_spawn_file_actions_t, posix_spawn_file_actions_destroy)

typedef struct {
    const char *url;
    bool is_in_use;
    int64_t version; /* the major one */
} Database;

static Status inspect(Ctx *outer, const char *url, Database *out)
{
    CTX_SCOPE(cx, outer);
    Db *db;
    json_t *row;
    TRY(db_open(cx, url, 1, &db));
    TRY(DB_ONE(cx, db, &row,
               "SELECT to_regclass('migrations') IS NOT NULL AS is_in_use,"
               " current_setting('server_version_num')::integer / 10000 AS version"));
    *out = (Database){url, json_get_bool(row, "is_in_use"), json_get_int(row, "version")};
    return OK;
}

/* Others can read a command line, so the password goes to the environment. That of a client
 * key has no variable, and the program asks for it. */
static const char *address_flag(Arena *arena, const char *url, TextList *environment)
{
    Buf flag = {.arena = arena};
    buf_puts(&flag, "--dbname=");
    const PQconninfoOption *option = arena_defer(arena, free_options, PQconninfoParse(url, NULL));
    for (; option && option->keyword; option++) {
        if (option->val && text_equal(option->keyword, "password")) {
            PUSH(arena, *environment, arena_printf(arena, "PGPASSWORD=%s", option->val));
        } else if (option->val && !text_equal(option->keyword, "sslpassword")) {
            buf_printf(&flag, "%s='", option->keyword);
            for (const char *each = option->val; *each; each++)
                buf_printf(&flag, "%s%c", strchr("'\\", *each) ? "\\" : "", *each);
            buf_puts(&flag, "' ");
        }
    }
    return buf_text(&flag);
}

/* The program gets `file` as its descriptor `as`. */
static Status run(Ctx *cx, const char *program, const char *flag, const Database *database,
                  int file, int as)
{
    Arena *arena = cx->arena;
    const char *folder = child_find_folder(arena, program, db_int(cx, database->version));
    program = folder ? arena_printf(arena, "%s/%s", folder, program) : program;
    TextList environment = {0};
    const char *command[] = {program,
                             flag,
                             "--no-owner",
                             "--no-privileges",
                             address_flag(arena, database->url, &environment),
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
    Database database;
    TRY(inspect(cx, url, &database));
    if (!database.is_in_use)
        return FAIL_HINT(cx, ERR_CONFLICT, "Give this command the settings of firn serve.",
                         "The database holds nothing of firn's.");
    return run(cx, "pg_dump", "--format=custom", &database, file, STDOUT_FILENO);
}

Status dump_restore(Ctx *cx, const char *url, int file)
{
    Database database;
    TRY(inspect(cx, url, &database));
    if (database.is_in_use)
        return FAIL_HINT(cx, ERR_CONFLICT, "Restore into a new database, or a new FIRN_DATA_DIR.",
                         "The database is in use by firn, and would be overwritten.");
    return run(cx, "pg_restore", "--single-transaction", &database, file, STDIN_FILENO);
}
