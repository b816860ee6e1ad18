#include "duckdb_program.h"

#include <fcntl.h>
#include <glob.h>
#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "firn/base/clock.h"
#include "firn/base/text.h"

/* What its shell prints, and the settings that confine it, change from one series to the next. */
#define SERIES "1.5"
#define USUAL_NAME "duckdb"
#define USER_PREFIX "~/.local/opt/duckdb"
#define SYSTEM_PREFIX "/opt/duckdb"

enum { POLL_MS = 2, MAX_VERSION = 40, FIRST_ORDINARY_USER = 1000 };

/* Where firn's advice puts it, where DuckDB's installer does, and what a short PATH leaves out. */
static const char *const usual_places[] = {
    USER_PREFIX "/bin/duckdb",     SYSTEM_PREFIX "/bin/duckdb", "~/.duckdb/cli/" SERIES ".*/duckdb",
    "~/.duckdb/cli/latest/duckdb", "~/.local/bin/duckdb",       "/usr/local/bin/duckdb",
};

static const char *given = USUAL_NAME;

static struct {
    pthread_mutex_t lock;
    char path[PATH_MAX];
    struct stat file;
} known = {PTHREAD_MUTEX_INITIALIZER};

void duckdb_program_choose(const char *name_or_path)
{
    given = name_or_path;
}

static const char *recall(Arena *arena)
{
    struct stat now;
    pthread_mutex_lock(&known.lock);
    bool is_same = stat(known.path, &now) == 0 && now.st_ino == known.file.st_ino &&
                   now.st_ctim.tv_sec == known.file.st_ctim.tv_sec &&
                   now.st_ctim.tv_nsec == known.file.st_ctim.tv_nsec;
    const char *path = is_same ? arena_strdup(arena, known.path) : NULL;
    pthread_mutex_unlock(&known.lock);
    return path;
}

static void remember(const char *path, const struct stat *file)
{
    pthread_mutex_lock(&known.lock);
    (void)snprintf(known.path, sizeof known.path, "%s", path);
    known.file = *file;
    pthread_mutex_unlock(&known.lock);
}

DESTRUCTOR(free_matches, glob_t, globfree)

/* All are absolute, since the child starts in another folder. */
static TextList candidates(Arena *arena)
{
    TextList paths = {0};
    if (strchr(given, '/')) {
        const char *here = *given == '/' ? NULL : arena_defer(arena, free, getcwd(NULL, 0));
        PUSH(arena, paths, here ? arena_printf(arena, "%s/%s", here, given) : given);
        return paths;
    }
    char *folders = arena_strdup(arena, getenv("PATH"));
    for (const char *each; (each = strsep(&folders, ":"));)
        if (*each == '/')
            PUSH(arena, paths, arena_printf(arena, "%s/%s", each, given));
    if (!text_equal(given, USUAL_NAME))
        return paths;

    for (size_t i = 0; i < COUNT(usual_places); i++) {
        glob_t *matches = arena_defer(arena, free_matches, NEW(arena, glob_t));
        if (glob(usual_places[i], GLOB_TILDE_CHECK, NULL, matches) == 0)
            for (size_t n = matches->gl_pathc; n > 0; n--)
                PUSH(arena, paths, matches->gl_pathv[n - 1]);
    }
    return paths;
}

/* It gets none of firn's variables or files. Gives 0 if it cannot be started. */
static pid_t start_telling_version(const char *path, int output)
{
    const char *const arguments[] = {path, "-version", NULL};
    posix_spawn_file_actions_t files;
    pid_t pid;
    if (posix_spawn_file_actions_init(&files) != 0)
        return 0;
    bool started =
        posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO) == 0 &&
        posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDWR, 0) == 0 &&
        posix_spawn_file_actions_adddup2(&files, STDIN_FILENO, STDERR_FILENO) == 0 &&
        posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1) == 0 &&
        posix_spawn(&pid, path, &files, NULL, (char *const *)arguments, (char *[]){NULL}) == 0;
    posix_spawn_file_actions_destroy(&files);
    return started ? pid : 0;
}

static void await_end(pid_t pid)
{
    int64_t deadline = clock_steady() + SECONDS(10);
    while (waitpid(pid, NULL, WNOHANG) == 0) {
        if (clock_steady() > deadline)
            kill(pid, SIGKILL);
        clock_sleep(POLL_MS);
    }
}

/* Such as "1.5.1", from "v1.5.1 (Variegata) 7dbb2e6". NULL if it says nothing of the kind. */
static const char *version_of(Arena *arena, const char *path)
{
    char said[MAX_VERSION + 1] = "";
    int output = memfd_create("version", MFD_CLOEXEC);
    if (output < 0)
        return NULL;
    pid_t pid = start_telling_version(path, output);
    if (pid)
        await_end(pid);
    bool spoke = pread(output, said, MAX_VERSION, 0) > 0 && *said == 'v';
    close(output);
    size_t length = spoke ? strspn(said + 1, DIGITS ".") : 0;
    return length ? arena_strndup(arena, said + 1, length) : NULL;
}

/* A service's user has no shell to install it from, and its unit hides the homes. */
static const char *advice(Arena *arena)
{
    bool is_person = geteuid() >= FIRST_ORDINARY_USER;
    return arena_printf(
        arena,
        "Where firn runs, as %s, run `micromamba create -y -p %s --override-channels -c "
        "conda-forge duckdb-cli=" SERIES "` (or the same with conda). %s. Or get DuckDB " SERIES
        " from duckdb.org, and put it on PATH or name it in FIRN_DUCKDB.",
        is_person ? "its user" : "root", is_person ? USER_PREFIX : SYSTEM_PREFIX,
        text_equal(given, USUAL_NAME) ? "firn finds it there with no restart"
                                      : "Then restart firn without FIRN_DUCKDB");
}

Status duckdb_program(Ctx *cx, const char **out)
{
    Arena *arena = cx->arena;
    if ((*out = recall(arena)))
        return OK;

    const char *misfit = NULL;
    TextList paths = candidates(arena);
    EACH (path, paths) {
        struct stat file;
        if (stat(*path, &file) != 0 || !S_ISREG(file.st_mode))
            continue;
        const char *version = version_of(arena, *path);
        if (version && text_starts(version, SERIES ".")) {
            remember(*path, &file);
            *out = *path;
            return OK;
        }
        if (!misfit)
            misfit = version ? arena_printf(arena, "%s is version %s", *path, version)
                             : arena_printf(arena, "%s does not run, or is not DuckDB", *path);
    }
    if (!misfit)
        misfit = arena_printf(arena, "\"%s\" cannot be found", given);
    return FAIL_HINT(cx, ERR_CONFLICT, advice(arena),
                     "firn needs DuckDB " SERIES " to read Parquet and to write Iceberg, and %s.",
                     text_valid(arena, misfit));
}
