/* A crew for each kind of job. One of its threads at a time looks for a job, and when it has one,
 * leaves the looking to another, which it starts if need be. */
#include "firn/worker/workers.h"

#include <pthread.h>

#include "firn/base/clock.h"
#include "firn/base/log.h"
#include "firn/base/text.h"
#include "janitor.h"
#include "work.h"

/* Nothing announces that a lease has run out, or that its owner has gone. */
enum { POLL_MS = 1000, BACKOFF_FACTOR = 60 };

enum { MAX_THREADS = 256 };

static const int64_t never = INT64_MAX;

static JobHandler *const handlers[JOB_KINDS] = {
    [JOB_OPERATION] = work_on_operation, [JOB_DELIVERY] = work_on_delivery,
    [JOB_WATCH] = work_on_watch,         [JOB_SURVEY] = work_on_survey,
    [JOB_TIMER] = work_on_timer,
};

typedef struct Crew Crew;

typedef struct {
    Crew *crew;
    pthread_t thread;
    const char *party; /* of the job in hand, if there is one */
    int64_t width;     /* how many of that party's may be in hand at once */
} Worker;

struct Crew {
    Workers *all;
    JobKind kind;
    pthread_mutex_t looking;
    pthread_mutex_t lock; /* for the rest, and for each worker's job */
    Worker workers[MAX_THREADS];
    size_t count, busy;
};

struct Workers {
    const Service *service;
    const WorkerOptions *options;
    _Atomic int64_t hand_back_at; /* `never` until they are told to stop */
    Crew crews[JOB_KINDS];
};

static Bell *bell_of(const Crew *crew)
{
    return presence_bell(crew->all->service->presence, job_kinds[crew->kind].due);
}

static void work_on(Ctx *cx, Work *work)
{
    cx->request_id = work->job.subject;
    cx->interrupt = work_heartbeat;
    cx->interrupt_data = work;
    Status status = handlers[work->job.kind](cx, work);
    if (status == OK)
        return;

    bool failed = status != ERR_INTERRUPTED;
    log_failure(cx, failed ? "job failed" : "job handed back");
    int64_t delay = failed ? work_backoff(cx, work, BACKOFF_FACTOR) : 0;
    if (job_postpone(cx, work->service->db, &work->job, delay, failed) != OK)
        LOG(LOG_DEBUG, cx, "job left for its claim to lapse");
}

static TextList full_parties(Arena *arena, Crew *crew)
{
    TextList full = {0};
    json_t *counts = JSON(arena, "{}");
    pthread_mutex_lock(&crew->lock);
    for (const Worker *each = crew->workers; each < crew->workers + crew->count; each++) {
        if (!each->party)
            continue;
        int64_t count = json_get_int(counts, each->party) + 1;
        json_object_set_new(counts, each->party, json_integer(count));
        if (count >= each->width)
            PUSH(arena, full, arena_strdup(arena, each->party));
    }
    pthread_mutex_unlock(&crew->lock);
    return full;
}

/* Claims a job if there is any. Else says how long to rest. */
static int64_t look(Ctx *cx, Crew *crew, Work *work)
{
    const Service *service = crew->all->service;
    *work = (Work){
        .service = service,
        .options = crew->all->options,
        .owner = presence_number(service->presence),
        .renewed_at = clock_steady(),
        .cancellations = bell_count(presence_bell(service->presence, TOPIC_JOB_CANCELLED)),
        .hand_back_at = &crew->all->hand_back_at,
    };
    if (!work->owner)
        return POLL_MS;

    /* In this order, a job that falls due between the two is seen by one of them. */
    int64_t rest;
    JobWish wish = {crew->kind, work->owner, work->options->lease, full_parties(cx->arena, crew)};
    if (queue_next_due(cx, service->db, crew->kind, POLL_MS, &rest) != OK ||
        queue_claim(cx, service->db, &wish, &work->job) != OK) {
        log_failure(cx, "cannot claim a job");
        return POLL_MS;
    }
    return work->job.subject ? 0 : rest;
}

static void *run_worker(void *data);

/* The caller has the crew's lock. */
static bool hire(Crew *crew)
{
    if (crew->count == MAX_THREADS)
        return false;
    Worker *worker = &crew->workers[crew->count];
    worker->crew = crew;
    bool started = pthread_create(&worker->thread, NULL, run_worker, worker) == 0;
    crew->count += started;
    return started;
}

static void take_up(Worker *worker, const Work *work)
{
    Crew *crew = worker->crew;
    pthread_mutex_lock(&crew->lock);
    worker->party = work->job.party;
    worker->width = work->job.width ? work->job.width : work->options->threads;
    if (++crew->busy == crew->count)
        hire(crew);
    pthread_mutex_unlock(&crew->lock);
}

/* The next job of the lane or of the party may have waited for this one. */
static void put_down(Worker *worker)
{
    Crew *crew = worker->crew;
    pthread_mutex_lock(&crew->lock);
    worker->party = NULL;
    crew->busy--;
    pthread_mutex_unlock(&crew->lock);
    bell_ring(bell_of(crew));
}

static void take_turn(Worker *worker)
{
    CTX_ROOT(cx, NULL);
    Crew *crew = worker->crew;
    Work work = {0};
    pthread_mutex_lock(&crew->looking);
    uint64_t seen = bell_count(bell_of(crew));
    int64_t rest = crew->all->hand_back_at == never ? look(cx, crew, &work) : 0;
    if (work.job.subject)
        take_up(worker, &work);
    else
        bell_wait(bell_of(crew), seen, rest);
    pthread_mutex_unlock(&crew->looking);

    if (work.job.subject) {
        work_on(cx, &work);
        put_down(worker);
    }
}

static void *run_worker(void *data)
{
    Worker *worker = data;
    while (worker->crew->all->hand_back_at == never)
        take_turn(worker);
    return NULL;
}

static void dismiss(Crew *crew)
{
    /* Whoever looks for a job after this sees that it is time to stop, and so hires nobody. */
    pthread_mutex_lock(&crew->looking);
    pthread_mutex_unlock(&crew->looking);
    for (size_t i = 0; i < crew->count; i++)
        pthread_join(crew->workers[i].thread, NULL);
    crew->count = 0;
}

void workers_stop(Workers *workers)
{
    workers->hand_back_at = clock_steady() + workers->options->drain_timeout;
    for (JobKind kind = 0; kind < JOB_KINDS; kind++)
        bell_ring(bell_of(&workers->crews[kind]));
    for (JobKind kind = 0; kind < JOB_KINDS; kind++)
        dismiss(&workers->crews[kind]);
}

DESTRUCTOR(stop, Workers, workers_stop)

Status workers_start(Ctx *cx, const Service *service, const WorkerOptions *options, Workers **out)
{
    Workers *workers = *out = NEW(cx->arena, Workers);
    workers->service = service;
    workers->options = options;
    workers->hand_back_at = never;
    for (JobKind kind = 0; kind < JOB_KINDS; kind++)
        workers->crews[kind] =
            (Crew){workers, kind, PTHREAD_MUTEX_INITIALIZER, PTHREAD_MUTEX_INITIALIZER};
    arena_defer(cx->arena, stop, workers);
    if (!options->threads)
        return OK;

    for (Crew *crew = workers->crews; crew < workers->crews + JOB_KINDS; crew++) {
        pthread_mutex_lock(&crew->lock);
        bool hired = hire(crew);
        pthread_mutex_unlock(&crew->lock);
        if (!hired)
            return FAIL(cx, ERR_INTERNAL, "A thread cannot be started.");
    }
    return janitor_start(cx, service->db, options->retention);
}
