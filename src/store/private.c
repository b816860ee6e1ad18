/* The data folder holds postgres.log and the server's home, postgres/, with the socket and the
 * cluster in it. Only the home's owner and root can enter it, which is all the authentication.
 *
 * Postgres is told of its home as /proc/self/fd/N. That path is short enough for a socket, and
 * works although the server's user may not traverse the folders above, such as /root. */
#include "firn/store/private.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <libpq-fe.h>
#include <pwd.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "firn/base/clock.h"
#include "firn/base/text.h"
#include "private_child.h"

#define HOME "postgres"
#define LOG_FILE "postgres.log"
#define CLUSTER "cluster"
#define UNFINISHED "cluster.new"
#define PORT "5432" /* only a part of the socket's name */

enum { POLL_MS = 10, LOG_TAIL = 600 };

typedef struct {
    const char *data_dir;
    const char *home; /* as /proc/self/fd/N */
    ChildSetup setup;
} Server;

static Status fail_errno(Ctx *cx, const char *verb, const char *path)
{
    return FAIL(cx, ERR_UNAVAILABLE, "Cannot %s %s: %s.", verb, path, strerror(errno));
}

static const char *join(Ctx *cx, const char *folder, const char *name)
{
    return arena_printf(cx->arena, "%s/%s", folder, name);
}

static void close_file(void *handle)
{
    close(*(int *)handle);
}

/* The file stays open, and any lock on it held, until the arena is freed. */
static Status open_file(Ctx *cx, const char *path, int flags, int *out)
{
    *out = open(path, flags | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (*out < 0)
        return fail_errno(cx, "open", path);
    *(int *)arena_defer(cx->arena, close_file, NEW(cx->arena, int)) = *out;
    return OK;
}

static Status open_folder(Ctx *cx, const char *path, int *out)
{
    for (const char *end = path; *end;) {
        end = strchrnul(end + 1, '/');
        const char *part = arena_strndup(cx->arena, path, (size_t)(end - path));
        if (mkdir(part, S_IRWXU) != 0 && errno != EEXIST)
            return fail_errno(cx, "create", part);
    }
    return open_file(cx, path, O_RDONLY | O_DIRECTORY, out);
}

static char *read_tail(Arena *arena, int file, size_t limit)
{
    char *text = arena_alloc(arena, limit + 1);
    off_t start = lseek(file, 0, SEEK_END) - (off_t)limit;
    ssize_t length = pread(file, text, limit, start > 0 ? start : 0);
    if (length > 0 && text[length - 1] == '\n')
        text[length - 1] = '\0';
    return text;
}

static Status fail_with_log(Ctx *cx, const Server *server, const char *what)
{
    error_set(cx, ERR_UNAVAILABLE, "%s. Its log ends: %s", what,
              read_tail(cx->arena, server->setup.log, LOG_TAIL));
    error_hint(cx, "See %s/" LOG_FILE ".", server->data_dir);
    return ERR_UNAVAILABLE;
}

/* Every Postgres process inherits the home's descriptor and so shares its lock. Getting the lock
 * proves that the children of a firn that was killed have all finished shutting down. */
static Status lock_home(Ctx *cx, const Server *server)
{
    int64_t deadline = clock_steady() + MINUTES(1);
    while (flock(server->setup.home, LOCK_EX | LOCK_NB) != 0) {
        if (clock_steady() > deadline)
            return FAIL(cx, ERR_CONFLICT, "An earlier Postgres is still running in %s.",
                        server->data_dir);
        TRY(ctx_sleep(cx, POLL_MS));
    }
    return OK;
}

/* Postgres refuses to run as root, so root runs it as the home's owner: at first, `postgres`. */
static Status choose_user(Ctx *cx, Server *server)
{
    ChildSetup *setup = &server->setup;
    struct stat home;
    if (fstat(setup->home, &home) != 0)
        return fail_errno(cx, "examine", server->data_dir);
    setup->user = home.st_uid;
    setup->group = home.st_gid;
    if (geteuid() != 0 || home.st_uid != 0)
        return OK;

    const struct passwd *user = getpwnam("postgres");
    if (!user)
        return FAIL_HINT(cx, ERR_UNAVAILABLE, "Run firn as another user, or set FIRN_DATABASE_URL.",
                         "Postgres cannot run as root, and there is no user named postgres.");
    setup->user = user->pw_uid;
    setup->group = user->pw_gid;
    if (fchown(setup->home, setup->user, setup->group) != 0)
        return fail_errno(cx, "give the postgres user a folder in", server->data_dir);
    return OK;
}

static Status open_home(Ctx *cx, Server *server)
{
    TRY(open_file(cx, join(cx, server->data_dir, HOME), O_RDONLY | O_DIRECTORY,
                  &server->setup.home));
    server->home = arena_printf(cx->arena, "/proc/self/fd/%d", server->setup.home);
    return OK;
}

static Status claim_folder(Ctx *cx, Server *server)
{
    int folder;
    TRY(open_folder(cx, server->data_dir, &folder));
    if (flock(folder, LOCK_EX | LOCK_NB) != 0)
        return errno != EWOULDBLOCK
                   ? fail_errno(cx, "lock", server->data_dir)
                   : FAIL_HINT(cx, ERR_CONFLICT,
                               "Stop it or choose another FIRN_DATA_DIR. Replicas share a "
                               "database through FIRN_DATABASE_URL.",
                               "Another firn is using %s.", server->data_dir);
    TRY(open_file(cx, join(cx, server->data_dir, LOG_FILE), O_RDWR | O_CREAT | O_APPEND,
                  &server->setup.log));
    TRY(open_folder(cx, join(cx, server->data_dir, HOME), &(int){0}));
    TRY(open_home(cx, server));
    TRY(lock_home(cx, server));
    return choose_user(cx, server);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    return remove(path);
}

/* The cluster gets its name only when it is whole, so a kill half way leaves nothing in use. */
static Status create_cluster(Ctx *cx, const Server *server)
{
    enum { OPEN_FOLDERS = 8 };
    const char *unfinished = join(cx, server->home, UNFINISHED);
    if (nftw(unfinished, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS) != 0 && errno != ENOENT)
        return fail_errno(cx, "remove an unfinished database from", server->data_dir);

    const char *const command[] = {
        "initdb",       "--pgdata",        unfinished,   "--username=firn",
        "--auth=trust", "--encoding=UTF8", "--locale=C", NULL,
    };
    Child *initdb;
    TRY(child_start(cx, &server->setup, command, &initdb));
    while (!child_has_ended(initdb))
        TRY(ctx_sleep(cx, POLL_MS));
    if (!initdb->succeeded)
        return fail_with_log(cx, server, "Postgres could not create a database");
    if (rename(unfinished, join(cx, server->home, CLUSTER)) != 0 || fsync(server->setup.home) != 0)
        return fail_errno(cx, "keep the new database in", server->data_dir);
    return OK;
}

static Status prepare_cluster(Ctx *cx, Server *server)
{
    enum { MAX_VERSION = 16 };
    const char *marker = join(cx, server->home, CLUSTER "/PG_VERSION");
    if (access(marker, F_OK) != 0) {
        TRY(child_find_programs(cx, NULL, &server->setup.programs));
        return create_cluster(cx, server);
    }
    int file;
    TRY(open_file(cx, marker, O_RDONLY, &file));
    const char *version = read_tail(cx->arena, file, MAX_VERSION);
    return child_find_programs(cx, text_only(version, DIGITS) ? version : NULL,
                               &server->setup.programs);
}

/* The real path where it fits a socket's address and a URL. Either works for psql too. */
static const char *client_url(Ctx *cx, const Server *server)
{
    const size_t room = sizeof((struct sockaddr_un){0}.sun_path) - sizeof "/.s.PGSQL." PORT;
    const char *host = arena_defer(cx->arena, free, realpath(server->home, NULL));
    if (!host || strlen(host) > room || !text_only(host, ALPHANUMERIC "/._-"))
        host = arena_printf(cx->arena, "/proc/%d/fd/%d", (int)getpid(), server->setup.home);
    return arena_printf(cx->arena, "postgresql:///postgres?user=firn&port=" PORT "&host=%s", host);
}

Status private_postgres_start(Ctx *cx, const char *data_dir, const char **url)
{
    Server server = {.data_dir = data_dir};
    TRY(claim_folder(cx, &server));
    TRY(prepare_cluster(cx, &server));

    const char *const command[] = {
        "postgres",
        arena_printf(cx->arena, "-D%s/" CLUSTER, server.home),
        arena_printf(cx->arena, "--unix_socket_directories=%s", server.home),
        arena_printf(cx->arena, "--port=%s", PORT),
        "--listen_addresses=",
        "--log_checkpoints=off",
        NULL,
    };
    Child *postgres;
    TRY(child_start(cx, &server.setup, command, &postgres));

    /* Recovery after a crash takes as long as it takes, so there is no deadline. */
    *url = client_url(cx, &server);
    for (PGPing ping; (ping = PQping(*url)) != PQPING_OK;) {
        if (ping == PQPING_NO_ATTEMPT)
            return FAIL(cx, ERR_UNAVAILABLE, "A PG* environment variable has a bad value.");
        if (child_has_ended(postgres))
            return fail_with_log(cx, &server, "Postgres did not start");
        TRY(ctx_sleep(cx, POLL_MS));
    }
    return OK;
}

Status private_postgres_reach(Ctx *cx, const char *data_dir, const char **url)
{
    Server server = {.data_dir = data_dir};
    TRY(open_home(cx, &server));
    *url = client_url(cx, &server);
    return PQping(*url) == PQPING_OK ? OK : private_postgres_start(cx, data_dir, url);
}
