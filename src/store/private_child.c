#include "private_child.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <grp.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "firn/base/clock.h"
#include "firn/base/text.h"

#define DEBIAN_FOLDER(version) "/usr/lib/postgresql/" version "/bin"

enum { FAST_SHUTDOWN = SIGINT, IMMEDIATE_SHUTDOWN = SIGQUIT, POLL_MS = 5 };

DESTRUCTOR(free_matches, glob_t, globfree)

static int newest_first(const void *left, const void *right)
{
    return strverscmp(*(char *const *)right, *(char *const *)left);
}

const char *child_find_folder(Arena *arena, const char *program, const char *wanted)
{
    TextList candidates = {0};
    const char *exact = wanted ? arena_printf(arena, DEBIAN_FOLDER("%s"), wanted) : "";
    if (wanted)
        PUSH(arena, candidates, exact);

    glob_t *debian = arena_defer(arena, free_matches, NEW(arena, glob_t));
    if (glob(DEBIAN_FOLDER("*"), 0, NULL, debian) == 0)
        qsort(debian->gl_pathv, debian->gl_pathc, sizeof(char *), newest_first);
    size_t next = 0;
    while (next < debian->gl_pathc && strverscmp(debian->gl_pathv[next], exact) > 0)
        PUSH(arena, candidates, debian->gl_pathv[next++]);

    char *path = arena_strdup(arena, getenv("PATH"));
    for (const char *each; (each = strsep(&path, ":"));)
        if (*each == '/')
            PUSH(arena, candidates, each);
    while (next < debian->gl_pathc)
        PUSH(arena, candidates, debian->gl_pathv[next++]);

    EACH (candidate, candidates)
        if (access(arena_printf(arena, "%s/%s", *candidate, program), X_OK) == 0)
            return *candidate;
    return NULL;
}

Status child_find_programs(Ctx *cx, const char *wanted, const char **folder)
{
    *folder = child_find_folder(cx->arena, "initdb", wanted);
    if (*folder)
        return OK;
    return FAIL_HINT(cx, ERR_UNAVAILABLE,
                     "Install PostgreSQL (apt-get install postgresql), or set FIRN_DATABASE_URL.",
                     "firn needs a database, and cannot find initdb and postgres to make one.");
}

bool child_has_ended(Child *child)
{
    int status = -1;
    if (child->pid && waitpid(child->pid, &status, WNOHANG) != 0)
        *child = (Child){.succeeded = status == 0};
    return child->pid == 0;
}

static void stop(void *handle)
{
    static const int signals[] = {FAST_SHUTDOWN, IMMEDIATE_SHUTDOWN, SIGKILL};
    Child *child = handle;
    for (size_t i = 0; i < COUNT(signals) && !child_has_ended(child); i++) {
        kill(child->pid, signals[i]);
        int64_t deadline = clock_steady() + SECONDS(15);
        while (!child_has_ended(child) && clock_steady() < deadline)
            clock_sleep(POLL_MS);
    }
}

static bool drop_root(const ChildSetup *setup)
{
    return geteuid() != 0 ||
           (setgroups(0, NULL) == 0 && setgid(setup->group) == 0 && setuid(setup->user) == 0);
}

/* Runs between fork and exec, so makes only async-signal-safe calls. */
static _Noreturn void become(const ChildSetup *setup, const char *const *command, pid_t parent)
{
    /* firn's own environment holds secrets. */
    static const char *const environment[] = {"PATH=/usr/bin:/bin", NULL};
    static const char failure[] = "firn could not run the program as the database's user\n";
    sigset_t none;
    sigemptyset(&none);

    /* A session of its own keeps Ctrl-C from stopping the database before firn has drained.
     * A change of user clears the death signal, so that comes last. */
    if (dup2(setup->log, STDOUT_FILENO) >= 0 && dup2(setup->log, STDERR_FILENO) >= 0 &&
        fcntl(setup->home, F_SETFD, 0) == 0 && chdir("/") == 0 && setsid() >= 0 &&
        signal(FAST_SHUTDOWN, SIG_DFL) != SIG_ERR && sigprocmask(SIG_SETMASK, &none, NULL) == 0 &&
        drop_root(setup) && prctl(PR_SET_PDEATHSIG, FAST_SHUTDOWN) == 0 && getppid() == parent)
        execve(command[0], (char *const *)command, (char *const *)environment);
    _exit(write(STDERR_FILENO, failure, sizeof failure - 1) < 0 ? 126 : 127);
}

Status child_start(Ctx *cx, const ChildSetup *setup, const char *const *arguments, Child **out)
{
    TextList command = {0};
    PUSH(cx->arena, command, arena_printf(cx->arena, "%s/%s", setup->programs, arguments[0]));
    for (size_t i = 1; arguments[i - 1]; i++)
        PUSH(cx->arena, command, arguments[i]);

    pid_t parent = getpid();
    pid_t pid = fork();
    if (pid < 0)
        return FAIL(cx, ERR_UNAVAILABLE, "Cannot start %s: %s.", arguments[0], strerror(errno));
    if (pid == 0)
        become(setup, command.items, parent);

    *out = arena_defer(cx->arena, stop, NEW(cx->arena, Child));
    (*out)->pid = pid;
    return OK;
}
