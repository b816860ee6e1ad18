/* Every command and flag. */
#include "command.h"
#include "firn/model/arrival.h"
#include "firn/model/role.h"
#include "firn/model/state.h"

// clang-format off
#define FLAGS(...) .flags = (const Flag[]){__VA_ARGS__, {0}}
#define TABLE(...) .headings = (const Heading[]){__VA_ARGS__, {0}}
#define CHOICES(...) (const char *const[]){__VA_ARGS__, NULL}
#define PIPELINE(rest) "/v1/pipelines/{}" rest

#define TIMEOUT {"timeout", "DURATION", "Wait no longer than this, such as 10m"}
#define WAITING TIMEOUT, {"no-wait", NULL, "Only ask for it, and print the operation's id"}
#define PAGING {"limit", "N", "Show this many (100)"}, {"all", NULL, "Show all of them"}
#define YES {"yes", NULL, "Do not ask for the pipeline's name"}
#define STATE(names) {"state", "STATE", "Only those in this state", FLAG_QUERY, names}
#define OF_PIPELINE {"pipeline", "NAME", "Only those of this pipeline", FLAG_QUERY}
#define PLANNING \
    {"start", NULL, "Also start the pipelines that are not running"}, \
    {"brief", NULL, "Show each step's reason and risk, without its SQL"}, \
    {"exit-zero", NULL, "Exit with 0 also when there are changes"}
#define SETTING \
    {"secret-env", "FIELD=NAME", "Take a secret from this environment variable", FLAG_REPEATS}, \
    {"secret-file", "FIELD=FILE", "Take a secret from this file; - reads or asks", FLAG_REPEATS}, \
    {"file", "FILE", "Start from this JSON, and not from what is stored"}

const Flag common_flags[] = {
    {"json",       NULL,    "Print JSON, for programs"},
    {"url",        "URL",   "The server (FIRN_URL, or http://127.0.0.1:8080)"},
    {"token",      "TOKEN", "Its token; FIRN_TOKEN keeps it off the command line"},
    {"token-file", "FILE",  "A file that holds the token"},
    {"help",       NULL,    "Show the command's flags, and examples"},
    {0},
};

const Command commands[] = {
    {"init", "URL", cli_init, "Write a definition for a folder of files", .section = "Definitions",
     FLAGS({"keys", "[FOLDER=]A,B", "Merge by these columns; without them rows are appended",
            FLAG_REPEATS},
           {"order-by", "[FOLDER=]A,B", "Of rows with one key, the greatest in these wins",
            FLAG_REPEATS},
           {"each-folder", NULL, "Write one for each folder in this one"},
           {"output", "PATH", "A *.json file, a folder, or - to print it (NAME.json)"},
           {"force", NULL, "Replace a file that is there"},
           {"name", "NAME", "The pipeline's name (from the folder's)"},
           {"table", "TABLE", "The target, with or without its schema (from the name)"},
           {"schema", "DATABASE.SCHEMA", "The target's schema, or an Iceberg namespace"},
           {"partition-by", "TRANSFORM", "For Iceberg, such as day(ORDER_DATE)", FLAG_REPEATS},
           {"connection", "NAME", "The connection to Snowflake or to an Iceberg catalog"},
           {"source-connection", "NAME", "The connection to the bucket"},
           {"integration", "NAME", "The storage integration"},
           {"warehouse", "NAME", "The task's warehouse"},
           {"serverless", NULL, "Give the task no warehouse"},
           {"interval", "INTERVAL", "Such as 30s, on_arrival or manual (5m)"},
           {"pattern", "REGEX", "Only the files whose path in the folder matches"},
           {"load", "MODE", "How files are loaded (pipe; on GCS, copy)", 0,
            CHOICES("pipe", "copy", "direct")}),
     .examples = "firn init s3://lake/orders/\n"
                 "firn init s3://lake/orders/ --keys ID --order-by UPDATED_AT\n"
                 "firn init s3://lake/ --each-folder --keys ID --keys lines=ID,LINE \\\n"
                 "    --output pipelines/"},
    {"plan", "PATH...", cli_plan, "Show what applying these files or folders would change",
     FLAGS(PLANNING), .reports_changes = true,
     .examples = "firn plan orders.json\n"
                 "firn plan pipelines/ --brief   # exits with 0: no change, 2: changes, 1: error"},
    {"apply", "PATH...", cli_apply, "Save and publish what has changed",
     FLAGS(PLANNING, {"draft", NULL, "Only save them, so that setup and check can look"}, TIMEOUT),
     .reports_changes = true,
     .examples = "firn apply orders.json         # exits with 0: no change, 2: changed, 1: error\n"
                 "firn apply pipelines/ --start --exit-zero"},
    {"sql", "PATH...", cli_sql, "Print a definition's SQL, with no server and no account",
     FLAGS({"start", NULL, "Also the statements that set it running"}),
     .examples = "firn sql orders.json > orders.sql"},
    {"setup", "PIPELINE", cli_setup, "Print the grants and bucket rule that an admin must add",
     "GET", PIPELINE("/setup"), .examples = "firn setup orders > grants.sql"},
    {"check", "PIPELINE", cli_check, "Try each right and link, and change nothing",
     "POST", PIPELINE("/check"), FLAGS(TIMEOUT),
     .examples = "firn check orders && firn start orders"},
    {"export", "PIPELINE", cli_export, "Print a pipeline's stored definition", "GET", PIPELINE(""),
     .examples = "firn export orders > orders.json"},

    {"start", "PIPELINE", cli_operation, "Publish, and set loading going",
     "POST", PIPELINE("/start"), FLAGS(WAITING), .section = "Running",
     .examples = "firn start orders"},
    {"stop", "PIPELINE", cli_operation, "Pause; files that come meanwhile load after a start",
     "POST", PIPELINE("/stop"), FLAGS(WAITING), .examples = "firn stop orders"},
    {"run", "PIPELINE", cli_operation, "Apply what has landed, now",
     "POST", PIPELINE("/run"), FLAGS(WAITING),
     .examples = "firn run orders --json | jq .result.rows"},
    {"upload", "PIPELINE FILE...", cli_upload, "Send files into the source folder",
     "PUT", PIPELINE("/files"),
     FLAGS({"as", "PATH", "The file's path there, or a folder that ends in /"},
           {"run", NULL, "Load and apply each file at once"},
           {"truncate", "WHEN", "Count a change file as a truncate", FLAG_QUERY, truncate_names},
           WAITING),
     .examples = "firn upload orders monday.csv --run\n"
                 "gzip < big.csv | firn upload orders - --as 2026/big.csv.gz"},
    {"backfill", "PIPELINE [PATH...]", cli_backfill, "Load files, whatever their age",
     "POST", PIPELINE("/backfill"),
     FLAGS({"prefix", "TEXT", "Only paths that start with this", FLAG_BODY},
           {"since", "TIME", "Only those modified then or later", FLAG_BODY},
           {"until", "TIME", "Only those modified before", FLAG_BODY},
           {"dry-run", NULL, "List them, and load none", FLAG_BODY}, WAITING),
     .examples = "firn backfill orders --since 2026-01-01T00:00:00Z --dry-run\n"
                 "firn backfill orders 2025/12/31.csv"},
    {"repair", "PIPELINE", cli_operation, "Put the objects right, and catch up on files",
     "POST", PIPELINE("/repair"), FLAGS(WAITING), .examples = "firn repair orders"},
    {"rebuild", "PIPELINE", cli_rebuild, "Start over from the files that are still there",
     "POST", PIPELINE("/rebuild"),
     FLAGS({"keep-target", NULL, "Keep the rows, and apply only files that are not", FLAG_BODY},
           {"discard-rows", NULL, "Go ahead though rows are lost", FLAG_BODY}, YES, WAITING),
     .examples = "firn rebuild orders --yes"},
    {"delete", "PIPELINE", cli_delete, "Remove a pipeline, and keep its tables",
     "DELETE", PIPELINE(""),
     FLAGS({"force", NULL, "Go ahead though rows are unapplied", FLAG_QUERY},
           {"keep-objects", NULL, "Forget it, and leave its pipe and task going", FLAG_QUERY},
           YES, WAITING),
     .examples = "firn delete orders --yes"},
    {"cancel", "OPERATION", cli_cancel, "Cancel an operation", "POST", "/v1/operations/{}/cancel",
     .examples = "firn cancel \"$(firn run orders --no-wait --json | jq -r .id)\""},

    {"list", "", cli_list, "List pipelines", "GET", "/v1/pipelines", .section = "Looking",
     TABLE({"NAME", "name"}, {"STATE", "status.state", AS_STATE},
           {"HEALTH", "status.health", AS_STATE}, {"SOURCE", "source.url"},
           {"TARGET", "target.table"}),
     FLAGS(STATE(state_names),
           {"health", "HEALTH", "Only those in this health", FLAG_QUERY,
            CHOICES("healthy", "degraded", "unknown")},
           {"label", "KEY=VALUE", "Only those with this label", FLAG_QUERY | FLAG_REPEATS}),
     .examples = "firn list --health degraded --label team=sales"},
    {"status", "PIPELINE", cli_status, "Show a pipeline's state and conditions",
     "GET", PIPELINE(""), .examples = "firn status orders"},
    {"diagnose", "PIPELINE", cli_diagnose, "Find the broken link from bucket to target",
     "GET", PIPELINE("/diagnosis"), .examples = "firn diagnose orders || firn repair orders"},
    {"runs", "PIPELINE", cli_list, "List runs, newest first", "GET", PIPELINE("/runs"),
     TABLE({"STARTED", "started_at", AS_TIME}, {"STATE", "state", AS_STATE},
           {"FILES", "files", AS_COUNT}, {"READ", "rows.read", AS_COUNT},
           {"INSERTED", "rows.inserted", AS_COUNT}, {"UPDATED", "rows.updated", AS_COUNT},
           {"DELETED", "rows.deleted", AS_COUNT}, {"REJECTED", "rows.rejected", AS_COUNT},
           {"ERROR", "error"}),
     FLAGS(STATE(CHOICES("succeeded", "failed")),
           {"since", "TIME", "Only those started then or later", FLAG_QUERY},
           {"until", "TIME", "Only those started before", FLAG_QUERY},
           {"has-rejects", NULL, "Only those that rejected rows", FLAG_QUERY}, PAGING),
     .examples = "firn runs orders --state failed --limit 5"},
    {"files", "PIPELINE", cli_list, "Say what has become of each file", "GET", PIPELINE("/files"),
     TABLE({"PATH", "path"}, {"STATE", "state", AS_STATE}, {"SIZE", "size", AS_SIZE},
           {"MODIFIED", "modified", AS_TIME}, {"APPLIED", "rows.applied", AS_COUNT},
           {"REJECTED", "rows.rejected", AS_COUNT}, {"ERROR", "error"}),
     FLAGS(STATE(file_state_names),
           {"prefix", "TEXT", "Only paths that start with this", FLAG_QUERY},
           {"path", "PATH", "One file, even if it is gone", FLAG_QUERY},
           {"gone", NULL, "Those that have left the source", FLAG_QUERY}, PAGING),
     .examples = "firn files orders --state failed"},
    {"rejects", "PIPELINE", cli_list, "List rejected rows, with a billed query",
     "GET", PIPELINE("/rejects"),
     TABLE({"PATH", "path"}, {"ROW", "row", AS_COUNT}, {"COLUMN", "column"},
           {"STATE", "state", AS_STATE}, {"REASON", "reason"}),
     FLAGS({"path", "PATH", "Only those of this file", FLAG_QUERY},
           {"run", "ID", "Only those of this run", FLAG_QUERY},
           {"column", "NAME", "Only those at fault in this column", FLAG_QUERY}, PAGING),
     .examples = "firn rejects orders --path monday.csv --json | jq -r '.items[].raw'"},
    {"operations", "", cli_list, "List operations, newest first", "GET", "/v1/operations",
     TABLE({"ID", "id"}, {"PIPELINE", "pipeline"}, {"KIND", "kind"}, {"STATE", "state", AS_STATE},
           {"ASKED", "created_at", AS_TIME}, {"BY", "actor"}, {"ERROR", "error.detail"}),
     FLAGS(OF_PIPELINE, STATE(CHOICES("queued", "running", "succeeded", "failed", "cancelled")),
           PAGING),
     .examples = "firn operations --pipeline orders --state running"},
    {"events", "", cli_events, "Show the latest events, or follow them", "GET", "/v1/events",
     FLAGS({"follow", NULL, "Print new ones as they come; with --all, old ones first"}, OF_PIPELINE,
           {"type", "TYPE", "Only those of this type, such as run.failed", FLAG_QUERY}, PAGING),
     .examples = "firn events --follow --pipeline orders\n"
                 "firn events --follow --type run.failed --json   # one event a line"},

    {"connections list", "", cli_list, "List connections", "GET", "/v1/connections",
     TABLE({"NAME", "name"}, {"TYPE", "type"}, {"SECRETS", "secrets"},
           {"DESCRIPTION", "description"}),
     .section = "Connections", .examples = "firn connections list"},
    {"connections show", "NAME", cli_show, "Show one, without its secrets",
     "GET", "/v1/connections/{}", .examples = "firn connections show lake"},
    {"connections set", "NAME [FIELD=VALUE...]", cli_set, "Create or change one",
     "PUT", "/v1/connections/{}", FLAGS(SETTING),
     .examples = "firn connections set prod type=snowflake account=myorg-myaccount user=FIRN \\\n"
                 "    role=FIRN warehouse=LOAD_WH --secret-file private_key=firn.p8\n"
                 "firn connections set lake type=s3 region=eu-west-1 credentials=ambient\n"
                 "firn connections set prod max_concurrency:=16   # := takes JSON"},
    {"connections test", "NAME", cli_show, "Sign in with one", "POST", "/v1/connections/{}/test",
     .examples = "firn connections test prod"},
    {"connections delete", "NAME", cli_remove, "Delete one that is not in use",
     "DELETE", "/v1/connections/{}", .examples = "firn connections delete lake"},

    {"channels list", "", cli_list, "List channels", "GET", "/v1/channels",
     TABLE({"NAME", "name"}, {"TYPE", "type"}, {"CONNECTION", "connection"},
           {"DESCRIPTION", "description"}),
     .section = "Channels", .examples = "firn channels list"},
    {"channels show", "NAME", cli_show, "Show one, without its secret", "GET", "/v1/channels/{}",
     .examples = "firn channels show alerts"},
    {"channels set", "NAME [FIELD=VALUE...]", cli_set, "Create or change one",
     "PUT", "/v1/channels/{}", FLAGS(SETTING),
     .examples = "firn channels set alerts type=webhook url=https://example.com/hook \\\n"
                 "    --secret-env secret=HOOK_SECRET"},
    {"channels test", "NAME", cli_show, "Send a test event to one", "POST", "/v1/channels/{}/test",
     .examples = "firn channels test alerts"},
    {"channels delete", "NAME", cli_remove, "Delete one that is not in use",
     "DELETE", "/v1/channels/{}", .examples = "firn channels delete alerts"},

    {"tokens list", "", cli_list, "List tokens", "GET", "/v1/tokens",
     TABLE({"NAME", "name"}, {"ROLE", "role"}, {"CREATED", "created_at", AS_TIME}),
     .section = "Tokens", .examples = "firn tokens list"},
    {"tokens create", "NAME", cli_create_token, "Make one, and print it", "POST", "/v1/tokens",
     FLAGS({"role", "ROLE", "What it may do", 0, role_names}),
     .examples = "firn tokens create ci --role operator > ci.token"},
    {"tokens delete", "NAME", cli_remove, "Revoke one", "DELETE", "/v1/tokens/{}",
     .examples = "firn tokens delete ci"},

    /* main() runs the first three, as the client knows nothing of the service. */
    {"serve", "", NULL, "Run the service", .section = "The service",
     .examples = "firn serve\nfirn serve --help   # lists its settings"},
    {"backup", "FILE", NULL, "Save its database; takes the settings of serve",
     .examples = "firn backup firn.dump"},
    {"restore", "FILE", NULL, "Fill a new database from a backup; takes the same",
     .examples = "firn restore firn.dump --data-dir /var/lib/firn"},
    {"rotate-key", "", cli_show, "Encrypt its secrets with FIRN_NEXT_MASTER_KEY",
     "POST", "/v1/master-key/rotate", .examples = "firn rotate-key"},
    {"audit", "", cli_list, "List who changed what", "GET", "/v1/audit",
     FLAGS({"actor", "TOKEN", "Only what this token did", FLAG_QUERY},
           {"subject", "LIST/NAME", "Only what was done to this", FLAG_QUERY}, PAGING),
     TABLE({"TIME", "time", AS_TIME}, {"ACTOR", "actor"}, {"METHOD", "method"}, {"PATH", "path"},
           {"CHANGED", "changed"}),
     .examples = "firn audit --subject pipelines/orders"},

    {"completion", "SHELL", cli_completion, "Print the completion script for bash, zsh or fish",
     .section = "Other",
     .examples = "source <(firn completion bash)\nsource <(firn completion zsh)\n"
                 "firn completion fish | source"},
    {"complete", "WORD...", cli_complete},
    {"version", "", cli_version, "Print the version", .examples = "firn version"},
    {"help", "[COMMAND...]", cli_help, "Show the commands, or one of them",
     .examples = "firn help connections set"},
    {0},
};
// clang-format on
