#include "firn/base/parallel.h"

#include <pthread.h>
#include <stdatomic.h>

typedef struct {
    const Ctx *caller;
    ParallelTask *task;
    void *data;
    size_t count;
    _Atomic size_t next;
    Ctx *_Atomic failed;
} Batch;

static void *take_items(void *data)
{
    Batch *batch = data;
    for (size_t item; !batch->failed && (item = batch->next++) < batch->count;) {
        CTX_ROOT(cx, batch->caller->request_id);
        cx->interrupt = batch->caller->interrupt;
        cx->interrupt_data = batch->caller->interrupt_data;
        if (batch->task(cx, item, batch->data) != OK &&
            atomic_compare_exchange_strong(&batch->failed, &(Ctx *){NULL}, cx))
            cx = NULL; /* the batch has it now */
    }
    return NULL;
}

DESTRUCTOR(free_arena, Arena, arena_free)

Status parallel_each(Ctx *cx, size_t count, size_t threads, ParallelTask *task, void *data)
{
    Batch batch = {cx, task, data, count};
    pthread_t *others = arena_alloc(cx->arena, threads * sizeof *others);
    size_t started = 0;
    while (started + 1 < threads && started + 1 < count &&
           pthread_create(&others[started], NULL, take_items, &batch) == 0)
        started++;
    take_items(&batch);
    for (size_t i = 0; i < started; i++)
        pthread_join(others[i], NULL);

    const Ctx *failed = batch.failed;
    if (!failed)
        return OK;
    Arena *outermost = cx->error->arena;
    arena_defer(outermost, free_arena, failed->arena);
    *cx->error = *failed->error;
    cx->error->arena = outermost;
    return cx->error->kind;
}
