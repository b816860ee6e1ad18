#include "firn/formats/duckdb.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <inttypes.h>
#include <poll.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "duckdb_program.h"
#include "firn/base/buf.h"
#include "firn/base/clock.h"
#include "firn/base/log.h"
#include "firn/base/tally.h"
#include "firn/base/text.h"

enum { MAX_CHILDREN = 4, POLL_MS = 100, MAX_REASON = 300, NOT_RUN = 127 };

/* What the program needs beside the memory that DuckDB counts. Bulk work leaves much address
 * space mapped and unused, which the kernel's limit counts too. */
enum { OVERHEAD_MB = 256, BULK_SLACK = 8 };

/* What the program prints for a result with no rows. */
#define NO_ROWS "{"

/* Ends each answer. A row cannot look like it, as each ends in a brace. */
#define END_MARK "end"

void duckdb_init(const char *given)
{
    duckdb_program_choose(given);

    CTX_ROOT(cx, NULL);
    const char *program;
    if (duckdb_program(cx, &program) == OK)
        LOG(LOG_INFO, cx, "found duckdb", "path", program);
    else
        LOG(LOG_WARN, cx, "no duckdb", "error", cx->error->message, "hint", cx->error->hint);
}

static Status fail_errno(Ctx *cx, const char *what)
{
    return FAIL(cx, ERR_UNAVAILABLE, "Cannot %s: %s.", what, strerror(errno));
}

static int remove_entry(const char *path, const struct stat *about, int kind, struct FTW *walk)
{
    return remove(path);
}

static void remove_folder(void *path)
{
    (void)nftw(path, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

Status duckdb_folder(Ctx *cx, const char **out)
{
    const char *parent = getenv("TMPDIR");
    char *path = arena_printf(cx->arena, "%s/firn-XXXXXX", parent && *parent ? parent : "/tmp");
    if (!mkdtemp(path))
        return fail_errno(cx, "make a temporary folder in TMPDIR");
    *out = arena_defer(cx->arena, remove_folder, path);
    return OK;
}

struct Duckdb {
    DuckdbLimits limits;
    const char *program;
    int line[2]; /* our end and its end of the socket that carries scripts and answers */
    int errors;  /* a file in memory */
    pid_t pid;   /* 0 once it has ended */
    bool is_confined;
};

static void close_if_open(int *file)
{
    if (*file >= 0)
        close(*file);
    *file = -1;
}

/* Gives its status as waitpid() does. */
static int end_child(Duckdb *child)
{
    int ending = 0;
    if (child->pid > 0) {
        kill(child->pid, SIGKILL);
        waitpid(child->pid, &ending, 0);
    }
    child->pid = 0;
    return ending;
}

static void dismiss(void *handle)
{
    Duckdb *child = handle;
    end_child(child);
    close_if_open(&child->errors);
    close_if_open(&child->line[0]);
    close_if_open(&child->line[1]);
}

/* After fork(), so only what is safe in a signal handler. It gets none of firn's variables. */
static _Noreturn void become_duckdb(const Duckdb *child)
{
    static const char *const arguments[] = {"duckdb", "-no-init", "-batch", "-jsonlines", NULL};
    static const char *const environment[] = {"TZ=UTC", NULL};
    const DuckdbLimits *limits = &child->limits;
    rlim_t memory = (rlim_t)(limits->memory_mb + OVERHEAD_MB) << 20;
    memory *= limits->bulk_for ? BULK_SLACK : 1;
    if (dup2(child->line[1], STDIN_FILENO) >= 0 && dup2(child->line[1], STDOUT_FILENO) >= 0 &&
        dup2(child->errors, STDERR_FILENO) >= 0 && chdir(limits->folder) == 0 &&
        setrlimit(RLIMIT_DATA, &(struct rlimit){memory, memory}) == 0 &&
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0}) == 0 &&
        prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0) {
        closefrom(STDERR_FILENO + 1);
        execve(child->program, (char *const *)arguments, (char *const *)environment);
    }
    _exit(NOT_RUN);
}

Status duckdb_open(Ctx *cx, const DuckdbLimits *limits, Duckdb **out)
{
    const char *program;
    TRY(duckdb_program(cx, &program));
    if (limits->bulk_for)
        TRY(tally_take(cx, arena_printf(cx->arena, "duckdb/%s", limits->bulk_for),
                       MAX_CHILDREN - 1));
    TRY(tally_take(cx, limits->bulk_for ? "bulk duckdb" : "quick duckdb", MAX_CHILDREN));
    Duckdb *child = *out = arena_defer(cx->arena, dismiss, NEW(cx->arena, Duckdb));
    *child = (Duckdb){*limits, program, {-1, -1}, memfd_create("errors", MFD_CLOEXEC)};
    if (child->errors < 0 || fcntl(child->errors, F_SETFL, O_APPEND) != 0 ||
        socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, child->line) != 0)
        return fail_errno(cx, "start duckdb");
    child->pid = fork();
    if (child->pid < 0)
        return fail_errno(cx, "start duckdb");
    if (child->pid == 0)
        become_duckdb(child);
    close_if_open(&child->line[1]);
    return OK;
}

/* What it has complained of since the last call, if anything. */
static Status take_complaint(Ctx *cx, const Duckdb *child)
{
    char reason[MAX_REASON + 1] = "";
    if (pread(child->errors, reason, MAX_REASON, 0) <= 0)
        return OK;
    if (ftruncate(child->errors, 0) != 0)
        return fail_errno(cx, "read from duckdb");
    *strchrnul(reason, '\n') = '\0';
    if (text_starts(reason, "Out of Memory") || strstr(reason, "bad_alloc"))
        return FAIL(cx, ERR_TOO_LARGE, "DuckDB needs more than %" PRId64 " MB of memory.",
                    child->limits.memory_mb);
    bool is_full = text_starts(reason, "IO Error") && strstr(reason, strerror(ENOSPC));
    return FAIL(cx, is_full ? ERR_UNAVAILABLE : ERR_MALFORMED, "DuckDB says: %s",
                text_valid(cx->arena, reason));
}

static Status fail_ended(Ctx *cx, Duckdb *child)
{
    int ending = end_child(child);
    if (WIFEXITED(ending) && WEXITSTATUS(ending) == NOT_RUN)
        return FAIL_HINT(cx, ERR_CONFLICT, "Install it again, or set FIRN_DUCKDB to another.",
                         "firn cannot run %s within its limits.", child->program);
    if (take_complaint(cx, child) == ERR_TOO_LARGE)
        return ERR_TOO_LARGE;
    return FAIL(cx, ERR_UNAVAILABLE, "DuckDB crashed.");
}

static Status converse(Ctx *cx, Duckdb *child, const char *script, Buf *answer)
{
    const DuckdbLimits *limits = &child->limits;
    size_t unsent = strlen(script);
    for (int64_t deadline = clock_steady() + limits->timeout; clock_steady() < deadline;) {
        char piece[16384];
        struct pollfd line = {child->line[0], (short)(POLLIN | (unsent ? POLLOUT : 0))};
        TRY(ctx_check(cx));
        if (poll(&line, 1, POLL_MS) <= 0)
            continue;
        if (line.revents == POLLOUT) {
            ssize_t sent = send(line.fd, script, unsent, MSG_DONTWAIT | MSG_NOSIGNAL);
            script += sent > 0 ? sent : 0;
            unsent -= sent > 0 ? (size_t)sent : 0;
            continue;
        }
        ssize_t length = read(line.fd, piece, sizeof piece);
        if (length <= 0)
            return fail_ended(cx, child);
        buf_add(answer, piece, (size_t)length);
        if (answer->length > limits->max_output)
            return FAIL(cx, ERR_TOO_LARGE, "DuckDB's answer is longer than %zu MB.",
                        limits->max_output >> 20);
        if (answer->length >= sizeof END_MARK &&
            text_equal(answer->data + answer->length - sizeof END_MARK, END_MARK "\n"))
            return OK;
    }
    return FAIL(cx, ERR_TOO_LARGE, "DuckDB took more than %" PRId64 " seconds.",
                limits->timeout / SECONDS(1));
}

static Status exchange(Ctx *cx, Duckdb *child, Sql script, Buf *answer)
{
    Sql marked = SQLF(cx->arena, "{}\n;\n.print " END_MARK "\n", script);
    Status status = converse(cx, child, sql_text(cx->arena, marked), answer);
    if (status != OK) /* the rest of this answer would be taken for the next */
        end_child(child);
    return status == OK ? take_complaint(cx, child) : status;
}

/* Left for the first script, so that the program starts while the caller fetches its files. */
static Status confine(Ctx *cx, Duckdb *child)
{
    Arena *arena = cx->arena;
    const DuckdbLimits *limits = &child->limits;
    Sql script = SQL_FILL(arena, sql_file(arena, "src/formats/sql/duckdb_confine.sql"),
                          {"threads", sql_number(arena, limits->threads ? limits->threads : 1)},
                          {"memory", sql_number(arena, limits->memory_mb)},
                          {"spill", limits->bulk_for ? SQL("'spill'") : SQL("''")});
    Status status = exchange(cx, child, script, &(Buf){.arena = arena});
    child->is_confined = status == OK;
    if (status == ERR_MALFORMED)
        return FAIL_HINT(cx, ERR_CONFLICT, "Set FIRN_DUCKDB to DuckDB 1.5.",
                         "\"%s\" cannot be confined. %s", child->program, cx->error->message);
    return status;
}

Status duckdb_query(Ctx *cx, Duckdb *duckdb, Sql script, json_t **rows)
{
    CTX_SCOPE(scope, cx);
    Buf answer = {.arena = scope->arena};
    if (!duckdb->is_confined)
        TRY(confine(scope, duckdb));
    TRY(exchange(scope, duckdb, script, &answer));

    *rows = JSON(cx->arena, "[]");
    for (char *rest = answer.data, *line; (line = strsep(&rest, "\n"));)
        if (*line && !text_equal(line, NO_ROWS) && !text_equal(line, END_MARK) &&
            json_array_append(*rows, json_try(scope->arena, line)) != 0)
            return FAIL(cx, ERR_MALFORMED, "DuckDB's answer is not JSON.");
    return OK;
}

Status duckdb_run(Ctx *cx, const DuckdbLimits *limits, Sql script, json_t **rows)
{
    CTX_SCOPE(scope, cx);
    Duckdb *child;
    TRY(duckdb_open(scope, limits, &child));
    Status status = duckdb_query(cx, child, script, rows);
    if (status == ERR_UNAVAILABLE && child->pid == 0)
        return FAIL(cx, ERR_MALFORMED, "%s", cx->error->message);
    return status;
}
