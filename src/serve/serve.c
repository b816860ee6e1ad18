#include "firn/serve/serve.h"

#include <malloc.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/sysinfo.h>

#include "credentials.h"
#include "files.h"
#include "firn/api/server.h"
#include "firn/base/text.h"
#include "firn/base/version.h"
#include "firn/cloud/disk.h"
#include "firn/formats/duckdb.h"
#include "firn/iceberg/target.h"
#include "firn/net/http.h"
#include "firn/snowflake/target.h"
#include "firn/store/private.h"

static Status open_store(Ctx *cx, const Settings *settings, Service *service)
{
    const char *url = settings->database_url;
    if (!url)
        TRY(private_postgres_start(cx, settings->data_dir, &url));
    TRY(db_open(cx, url, (size_t)settings->database_connections, &service->db));
    TRY(db_migrate(cx, service->db));
    return credentials_open_vault(cx, service->db, settings, &service->vault);
}

static Status open_disk(Ctx *cx, const Settings *settings)
{
    TextList own = {0};
    PUSH(cx->arena, own, settings->data_dir);
    if (settings->secret_dir)
        PUSH(cx->arena, own, settings->secret_dir);
    return disk_init(cx, settings->file_roots, own);
}

static Status read_tls(Ctx *cx, Settings *settings)
{
    if (!settings->tls_cert != !settings->tls_key)
        return FAIL(cx, ERR_MALFORMED, "Set both of FIRN_TLS_CERT and FIRN_TLS_KEY, or neither.");
    if (!settings->tls_cert)
        return OK;
    TRY(file_read(cx, settings->tls_cert, &settings->server.tls_certificate));
    return file_read(cx, settings->tls_key, &settings->server.tls_key);
}

/* Each client takes a descriptor, and the usual soft limit is only 1,024. */
static void allow_descriptors(void)
{
    enum { AMPLE = 1 << 17 };
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0 && limit.rlim_cur < AMPLE) {
        limit.rlim_cur = limit.rlim_max < AMPLE ? limit.rlim_max : AMPLE;
        setrlimit(RLIMIT_NOFILE, &limit);
    }
}

/* On standard output, which is for a person; the log, on standard error, never holds a token. */
static void welcome(const char *url, const char *token, const char *path)
{
    printf("firn is serving at %s\n\n"
           "Its first admin token is shown only now, and kept in %s:\n\n"
           "    export FIRN_TOKEN=%s\n"
           "    curl -H \"Authorization: Bearer $FIRN_TOKEN\" %s/v1/pipelines\n\n",
           url, path, token, url);
    (void)fflush(stdout);
}

/* Threads inherit the mask, so only await_stop() sees these. */
static sigset_t block_stop_signals(void)
{
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGINT);
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    return signals;
}

/* Left alone, glibc keeps each heap as large as the largest job ever made it. */
static void await_stop(const sigset_t *signals)
{
    const struct timespec between_trims = {.tv_sec = 10};
    while (sigtimedwait(signals, NULL, &between_trims) < 0)
        malloc_trim(0);
}

static Status run(Ctx *cx, Settings *settings)
{
    Service *service = NEW(cx->arena, Service);
    service->targets[CONNECTION_SNOWFLAKE] = &snowflake_target;
    service->targets[CONNECTION_ICEBERG] = &iceberg_target;
    service->host = service_host(service, settings->run_memory_mb);
    service->rerun_attempts = settings->rerun_attempts;
    service->monitor_interval = settings->workers.monitor_interval;
    service->missed_after = settings->missed_after;
    service->max_upload = settings->max_upload_mb << 20;

    Server *server;
    const char *token = NULL, *token_path = NULL;
    duckdb_init(settings->duckdb);
    TRY(http_init(cx, settings->allow_networks));
    TRY(open_disk(cx, settings));
    TRY(read_tls(cx, settings));
    TRY(server_bind(cx, &settings->server, &server));
    TRY(open_store(cx, settings, service));
    TRY(credentials_ensure_admin(cx, service->db, settings, &token, &token_path));

    Workers *workers;
    sigset_t stop_signals = block_stop_signals();
    TRY(presence_start(cx, service->db, settings->workers.lease,
                       vault_badge(cx->arena, &service->vault), &service->presence));
    service->places = places_new(cx->arena, service->presence);
    TRY(server_start(cx, server, service));
    TRY(workers_start(cx, service, &settings->workers, &workers));

    LOG(LOG_INFO, cx, "serving", "url", server_url(server), "version", FIRN_VERSION);
    if (token)
        welcome(server_url(server), token, token_path);
    if (settings->ready_file)
        TRY(file_write_line(cx, settings->ready_file, server_url(server)));

    await_stop(&stop_signals);
    LOG(LOG_INFO, cx, "draining");
    /* The server outlasts the workers, so that those who wait for an operation hear of its end. */
    server_quiesce(server);
    workers_stop(workers);
    return OK;
}

Status serve(Ctx *cx, char *const *arguments)
{
    for (char *const *each = arguments; *each; each++) {
        if (text_equal(*each, "--help") || text_equal(*each, "-h")) {
            settings_print_help(cx->arena, stdout);
            return OK;
        }
    }
    Settings *settings = NEW(cx->arena, Settings);
    TRY(settings_read(cx, arguments, settings));
    log_set_level(settings->log_level);
    (void)signal(SIGPIPE, SIG_IGN);
    allow_descriptors();
    mallopt(M_ARENA_MAX, get_nprocs()); /* more heaps than cores only scatter what is in use */
    return run(cx, settings);
}
