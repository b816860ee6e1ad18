#include "settings.h"

#include <string.h>
#include <unistd.h>

#include "firn/base/buf.h"
#include "firn/base/clock.h"
#include "firn/base/text.h"
#include "firn/cloud/upload.h"

#define AT(member) offsetof(Settings, member)

enum { MAX_TEXT = 4096, MIN_TOKEN = 16 };

/* A row's name is its flag, and its hint is its line of help. */
static const Field settings[] = {
    {"listen", field_text, AT(server.listen), .fallback = "\"127.0.0.1:8080\"",
     .hint = "HOST:PORT to serve on; port 0 picks a free one."},
    {"tls-cert", field_text, AT(tls_cert), .max = MAX_TEXT,
     .hint = "A PEM file with the certificate and its chain, to serve HTTPS."},
    {"tls-key", field_text, AT(tls_key), .max = MAX_TEXT, .hint = "A PEM file with its key."},
    {"rate-limit", field_int, AT(server.rate_limit), .fallback = "200", .max = 1000000,
     .hint =
         "Requests a second for each token, after a burst of ten times that; 0 for any number."},
    {"max-connections", field_int, AT(server.max_connections), .fallback = "512", .min = 1,
     .max = 100000, .hint = "Clients' connections at once; more are answered with 503."},
    {"client-timeout", field_duration, AT(server.client_timeout), .fallback = "\"60s\"",
     .min = SECONDS(1), .max = HOURS(1),
     .hint = "How long a client may idle, or take over a request's headers."},
    {"ready-file", field_text, AT(ready_file), .max = MAX_TEXT,
     .hint = "A file to write the base URL to, once serving."},
    {"database-url", field_text, AT(database_url), .max = MAX_TEXT,
     .hint = "A libpq URL. With none, firn runs a Postgres of its own in the data folder."},
    {"database-connections", field_int, AT(database_connections), .fallback = "10", .min = 1,
     .max = 1000, .hint = "The size of the pool. One more connection listens for work."},
    {"data-dir", field_text, AT(data_dir), .max = MAX_TEXT,
     .hint = "The data folder: ~/.local/share/firn, or /var/lib/firn for root."},
    {"master-key", field_text, AT(master_key),
     .hint =
         "Base64 of 32 bytes, which encrypt secrets. With none, master.key in the data folder."},
    {"next-master-key", field_text, AT(next_master_key),
     .hint = "The key that POST /v1/master-key/rotate changes to."},
    {"admin-token", field_text, AT(admin_token), .min = MIN_TOKEN, .max = 1024,
     .hint = "Sets the token named admin. With none, a first one is made and printed."},
    {"workers", field_int, AT(workers.threads), .fallback = "4", .max = 256,
     .hint = "Jobs of a kind at once, for each connection or channel; 0 for the API alone."},
    {"lease", field_duration, AT(workers.lease), .fallback = "\"30s\"", .min = SECONDS(1),
     .max = HOURS(1), .hint = "How long a replica that hangs keeps its jobs."},
    {"drain-timeout", field_duration, AT(workers.drain_timeout), .fallback = "\"10s\"",
     .max = HOURS(1), .hint = "How long jobs in hand may go on after SIGTERM."},
    {"retry-delay", field_duration, AT(workers.retry_delay), .fallback = "\"1s\"", .min = 1,
     .max = HOURS(1),
     .hint = "The first wait before a job or delivery is tried again; it doubles."},
    {"delivery-attempts", field_int, AT(workers.delivery_attempts), .fallback = "30", .min = 1,
     .max = 1000000, .hint = "Attempts before a delivery is kept as failed."},
    {"rerun-attempts", field_int, AT(rerun_attempts), .fallback = "2", .max = 30,
     .hint = "Retries of a failed run, for pipelines that do not say."},
    {"monitor-interval", field_duration, AT(workers.monitor_interval), .fallback = "\"15s\"",
     .min = 1, .max = DAYS(1), .hint = "How often to look for runs that tasks made by themselves."},
    {"retention", field_duration, AT(workers.retention.work), .fallback = "\"30d\"",
     .min = SECONDS(1), .max = DAYS(36500),
     .hint = "How long runs, events and finished operations are kept."},
    {"audit-retention", field_duration, AT(workers.retention.audit), .fallback = "\"400d\"",
     .min = SECONDS(1), .max = DAYS(36500), .hint = "How long the audit trail is kept."},
    {"missed-after", field_duration, AT(missed_after), .fallback = "\"2m\"", .max = DAYS(1),
     .hint = "How long a pipe with nothing queued may ignore a file before that is missed."},
    {"max-upload-mb", field_int, AT(max_upload_mb), .fallback = "5120", .min = 1,
     .max = UPLOAD_MAX_MB, .hint = "The largest file that may be uploaded, in MB."},
    {"duckdb", field_text, AT(duckdb), .fallback = "\"duckdb\"", .max = MAX_TEXT,
     .hint =
         "The duckdb program, which reads Parquet and writes Iceberg: a path, or a name on PATH."},
    {"run-memory-mb", field_int, AT(run_memory_mb), .fallback = "500", .min = 128, .max = 1 << 20,
     .hint = "The memory for duckdb in each run into Iceberg, in MB; the rest spills to disk."},
    {"file-roots", field_text, AT(file_roots), .max = MAX_TEXT,
     .hint = "The folders that file:// URLs may point into, separated by commas."},
    {"allow-networks", field_text, AT(allow_networks), .max = MAX_TEXT,
     .hint = "Private networks that firn may call: CIDRs, separated by commas."},
    {"secret-env-prefix", field_text, AT(secret_env_prefix),
     .hint = "{\"env\"} secrets may name variables that start with this."},
    {"secret-dir", field_text, AT(secret_dir), .max = MAX_TEXT,
     .hint = "{\"file\"} secrets may name files under this folder."},
    {"log-level", field_choice, AT(log_level), .fallback = "\"info\"", .choices = log_level_names,
     .hint = "debug, info, warn or error."},
    {0},
};

static const char *variable_of(Arena *arena, const char *flag)
{
    char *name = arena_printf(arena, "FIRN_%s", text_upper(arena, flag));
    for (char *dash; (dash = strchr(name, '-'));)
        *dash = '_';
    return name;
}

TextList settings_variables(Arena *arena)
{
    TextList names = {0};
    for (const Field *setting = settings; setting->name; setting++)
        PUSH(arena, names, variable_of(arena, setting->name));
    return names;
}

/* An empty value counts as none. */
static void give(Arena *arena, json_t *given, const Field *setting, const char *text)
{
    int64_t number;
    json_t *value = json_null();
    if (setting->read == field_int && text_to_int(text, &number))
        value = json_integer(number);
    else if (text && *text)
        value = json_string(text_valid(arena, text));
    json_object_set_new(given, setting->name, value);
}

static Status read_flags(Ctx *cx, char *const *arguments, json_t *given)
{
    for (; *arguments; arguments++) {
        /* What is not a flag's name may be a secret, and is never quoted. */
        if (!text_starts(*arguments, "--"))
            return FAIL_HINT(cx, ERR_MALFORMED, "See firn serve --help.",
                             "Every argument must be --NAME VALUE or --NAME=VALUE.");
        const char *flag = *arguments + 2, *equals = strchrnul(flag, '=');
        const char *name = arena_strndup(cx->arena, flag, (size_t)(equals - flag));
        const Field *setting = settings;
        while (setting->name && !text_equal(setting->name, name))
            setting++;
        if (!setting->name)
            return FAIL_HINT(cx, ERR_MALFORMED, "See firn serve --help.", "--%s is not a flag.",
                             name);
        if (!*equals && !arguments[1])
            return FAIL(cx, ERR_MALFORMED, "--%s needs a value.", name);
        give(cx->arena, given, setting, *equals ? equals + 1 : *++arguments);
    }
    return OK;
}

/* Says it in terms of settings rather than JSON pointers. */
static Status reword_refusal(Ctx *cx)
{
    TextList lines = {0};
    json_t *problem;
    size_t i;
    json_array_foreach (cx->error->fields, i, problem) {
        const char *flag = json_get_text(problem, "pointer") + 1;
        PUSH(cx->arena, lines,
             arena_printf(cx->arena, "%s (--%s) %s.", variable_of(cx->arena, flag), flag,
                          json_get_text(problem, "detail")));
    }
    return FAIL_HINT(cx, ERR_MALFORMED, "See firn serve --help.", "%s",
                     text_join(cx->arena, lines, " "));
}

/* Under root the private Postgres runs as another user, who cannot enter root's home. */
static const char *default_data_dir(Arena *arena)
{
    const char *data = getenv("XDG_DATA_HOME"), *home = getenv("HOME");
    if (geteuid() != 0 && data && *data)
        return arena_printf(arena, "%s/firn", data);
    if (geteuid() != 0 && home && *home)
        return arena_printf(arena, "%s/.local/share/firn", home);
    return "/var/lib/firn";
}

Status settings_read(Ctx *cx, char *const *arguments, Settings *out)
{
    json_t *given = JSON(cx->arena, "{}");
    for (const Field *setting = settings; setting->name; setting++)
        give(cx->arena, given, setting, getenv(variable_of(cx->arena, setting->name)));
    TRY(read_flags(cx, arguments, given));

    *out = (Settings){.data_dir = default_data_dir(cx->arena)};
    return fields_decode(cx, &(Shape){settings}, given, "", out, NULL) == OK ? OK
                                                                             : reword_refusal(cx);
}

void settings_print_help(Arena *arena, FILE *to)
{
    Buf help = {.arena = arena};
    buf_puts(&help, "usage: firn serve [--NAME VALUE]...\n\n"
                    "Each setting is a flag and a variable; the flag wins. Durations are written\n"
                    "like 500ms, 30s, 5m or 2h.\n\n");
    for (const Field *setting = settings; setting->name; setting++) {
        buf_printf(&help, "  --%s, %s", setting->name, variable_of(arena, setting->name));
        if (setting->fallback) {
            const char *text = json_string_value(json_try(arena, setting->fallback));
            buf_printf(&help, " (%s)", text ? text : setting->fallback);
        }
        buf_printf(&help, "\n        %s\n", setting->hint);
    }
    (void)fputs(buf_text(&help), to);
}
