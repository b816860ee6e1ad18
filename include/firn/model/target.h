/* All that the rest of firn knows of a warehouse: one table of functions.
 *
 * Every function may be cut off at any point and called again with what was last saved; it then
 * looks at the warehouse and does what is left. */
#pragma once

#include "firn/model/browse.h"
#include "firn/model/connection.h"
#include "firn/model/file.h"
#include "firn/model/health.h"
#include "firn/model/pipeline.h"
#include "firn/model/reject.h"
#include "firn/model/run.h"

typedef struct {
    const char *sql;
    const char *reason;
    const char *risk; /* NULL if there is none */
} Step;

typedef LIST(Step) StepList;

typedef struct Deployment Deployment;

/* How a target reports to the job that runs it. A failure of any call ends the work. */
typedef struct {
    /* Makes `memo` and `checkpoint` durable. */
    Status (*save)(Ctx *cx, const Deployment *deployment);
    /* Called before a step runs, and again with `done` after it has succeeded. */
    Status (*step)(Ctx *cx, const Deployment *deployment, const Step *step, bool done);
    /* Has the files that the target lacks found and loaded, through list(), trace() and reload().
     */
    Status (*catch_up)(Ctx *cx, const Deployment *deployment, json_t **report);
    void *data;
} Progress;

/* A pipeline together with its place in a warehouse. */
struct Deployment {
    const Pipeline *pipeline;
    const Connection *connection; /* NULL for an offline plan */
    int64_t rerun_attempts;       /* the pipeline's, or else the service's */
    /* Two objects that belong to the target, which changes them in place. The first lasts as long
     * as the pipeline and is empty until something was done in the warehouse; the second lasts as
     * long as the operation. The caller saves both once more when a call succeeds. */
    json_t *memo;
    json_t *checkpoint;
    Progress progress; /* unused by plan() */
    /* For plan() and publish(), if pipeline_wants_file_fields(): the top-level fields of the
     * source's newest readable file, in order. Empty if it has none. */
    TextList file_fields;
    /* For those two as well, before a first publish: the columns that the source's files suggest,
     * empty if they were not seen; and what was in doubt, or why they could not be read. */
    ColumnList file_columns;
    TextList file_warnings;
    /* For publish(): the definition is the published one, and what `memo` says of it outranks the
     * warehouse. Objects that were replaced are taken back, and missing files always loaded. */
    bool repairs;
    /* For plan() and publish(): others of the connection are at hand, and may share any look at the
     * warehouse that began after `due_since`, by clock_steady(). */
    bool is_one_of_many;
    int64_t due_since;
};

typedef enum { TRUNCATE_NONE, TRUNCATE_BEFORE, TRUNCATE_AFTER } Truncate;

/* A file that has just been written to the source. */
typedef struct {
    const char *path; /* below the source folder */
    int64_t size;
    Truncate truncate; /* only where cdc_has_position() */
} Arrival;

/* A version of a file, all of whose rows are in the target. */
typedef struct {
    const char *path;     /* below the source folder */
    int64_t modified;     /* to the second */
    const char *checksum; /* the warehouse's, which may not be the bucket's */
    bool settled;         /* it loaded well after that second, so no quick rewrite can share it */
} AppliedFile;

typedef LIST(AppliedFile) AppliedFileList;

typedef struct {
    const Pipeline *published; /* the definition that the present rows were loaded by */
    bool discard_rows;         /* go ahead though rows are lost */
    bool keep_target;          /* keep the rows, and apply only the files that are not yet */
} Rebuild;

/* What publishing leaves for the pipeline's status, and for watching it. */
typedef struct {
    json_t *status;     /* members for `status`: objects, columns, notification_channel */
    json_t *files;      /* what catching up found and loaded; NULL if it did not happen */
    const char *scope;  /* pipelines of one connection and scope are watched together */
    const char *ledger; /* tells this pipeline's runs from the others' in its scope */
    int64_t since;      /* runs that started earlier belong to a pipeline that was deleted */
    Run run;            /* one that was part of it, if it has an id, and that no watch will find */
} Deployed;

/* A published pipeline that is to be checked. */
typedef struct {
    int64_t pipeline_id, epoch; /* the store's */
    const Pipeline *pipeline;
    const json_t *memo;
    bool running;
    bool suspect;         /* the last check did not find all well, so this one takes more care */
    FindingList findings; /* added to */
} Checkup;

typedef LIST(Checkup) CheckupList;

/* What trying a pipeline's rights and links has found. */
typedef struct {
    FindingList findings;
    const char *channel; /* where the bucket's events must go; NULL while that is not known */
} Preflight;

/* Billed statements need a warehouse. */
typedef struct {
    int64_t billed, free;
} StatementCounts;

typedef struct {
    /* How many this process has sent so far, over all connections. */
    StatementCounts (*statements)(void);

    /* Signs in and checks the settings, giving an object that says as whom. */
    Status (*test)(Ctx *cx, const Connection *connection, json_t **out);

    /* A page of what the connection can see, in order of name. Is free. */
    Status (*browse)(Ctx *cx, const Connection *connection, Subject subject, const Browse *browse,
                     json_t **page);

    /* What an admin must grant and wire up, and whether that has been done. Both are free, change
     * nothing, and work for a draft and with a role that can see nothing. */
    Status (*setup)(Ctx *cx, const Deployment *deployment, json_t **out);
    Status (*preflight)(Ctx *cx, const Deployment *deployment, Preflight *out);

    /* The steps that publish() would take now. Changes nothing. A definition that cannot be
     * published safely is ERR_INVALID, with pointers into the definition. */
    Status (*plan)(Ctx *cx, const Deployment *deployment, bool running, StepList *out);

    /* Brings the objects to the definition, and leaves them running or paused. Going from paused
     * to running loads the files that are missing. Refuses as plan() does, before any step.
     * One of many may give ERR_PENDING, to be called again after the others. */
    Status (*publish)(Ctx *cx, const Deployment *deployment, bool running, Deployed *out);

    /* Starts a new generation under the definition, and then does as publish(). ERR_CONFLICT if
     * rows would be lost. ERR_PENDING is as for run(). */
    Status (*rebuild)(Ctx *cx, const Deployment *deployment, const Rebuild *request, bool running,
                      Deployed *out);

    /* These take the published definition. */
    Status (*stop)(Ctx *cx, const Deployment *deployment);

    /* Asks for a run. ERR_PENDING, with Error.retry_after_ms, means call again then. A run that
     * failed is OK here, with Run.error set. `earlier` gets the attempts that it was a retry of. */
    Status (*run)(Ctx *cx, const Deployment *deployment, Run *out, RunList *earlier);

    /* Whether a run would find anything to do. NULL where the warehouse keeps the schedule; for
     * any other target firn's workers do, and ask this when a run is due. */
    Status (*has_work)(Ctx *cx, const Deployment *deployment, bool *out);

    /* Has the file ready for the next run, without waiting to hear of it. ERR_UPSTREAM if it cannot
     * be read. */
    Status (*load)(Ctx *cx, const Deployment *deployment, const Arrival *file);

    /* The files modified at or after `since` that were applied whole, with no rejects. Is billed.
     */
    Status (*applied)(Ctx *cx, const Deployment *deployment, int64_t since, AppliedFileList *out);

    /* A text that changes when all that trace() has said no longer holds. */
    const char *(*basis)(Arena *arena, const Deployment *deployment);

    /* These two are free. The listing has every file, with what excludes it, and no fates. */
    Status (*list)(Ctx *cx, const Deployment *deployment, FileSink sink);
    Status (*intake)(Ctx *cx, const Deployment *deployment, Intake *out);

    /* These two are billed, and set the fates of files that come in order of path. The first only
     * looks; the second loads them, whether or not they have loaded before. */
    Status (*trace)(Ctx *cx, const Deployment *deployment, const Intake *intake,
                    SourceFileList files);
    Status (*reload)(Ctx *cx, const Deployment *deployment, SourceFileList files);

    /* A page of the rejected rows, newest first. Is billed, unless the schema has none. */
    Status (*rejects)(Ctx *cx, const Deployment *deployment, const RejectQuery *query,
                      RejectPage *out);

    /* Removes the objects that hold no data, going by `memo`. ERR_CONFLICT, before any step, while
     * rows are unapplied and `force` is not set. */
    Status (*remove)(Ctx *cx, const Deployment *deployment, bool force);

    /* Gives the runs of a scope that may be new since the last call; some may come twice. Costs no
     * credits unless there are any, and then at most once in the connection's history_interval.
     * `cursor` starts as an empty object, is changed in place, and must be saved with the runs.
     * `warehouse` stands in if the connection has none, and may be NULL.
     * The function is NULL where has_work() is not, as every run is then one that firn asked for.
     */
    Status (*watch)(Ctx *cx, const Connection *connection, const char *scope, const char *warehouse,
                    json_t *cursor, RunList *out);

    /* Gives each pipeline findings for Pipe, Stream, Task and Objects. Changes nothing, costs no
     * credits, and fails only if interrupted. `cursor` is that of watch(), which this may hasten;
     * with NULL, for a single look, nothing is left for a later round. */
    Status (*check)(Ctx *cx, const Connection *connection, json_t *cursor, CheckupList checkups);
} Target;
