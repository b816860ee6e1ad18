#include "library.h"

#include <pthread.h>

#include "firn/base/clock.h"
#include "firn/base/text.h"

enum { MAX_AGE_MS = 60000, POLL_MS = 5 };

typedef struct Copy {
    struct Copy *next;
    Arena *arena; /* which holds the copy itself */
    const char *title;
    int64_t begun;
    int borrowers;
    bool is_full;
    bool is_withdrawn; /* there is a newer one, or it could not be filled */
    Shelf shelf;
} Copy;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Copy *copies;

static bool is_lendable(const Copy *copy)
{
    return !copy->is_withdrawn && clock_steady() - copy->begun < MAX_AGE_MS;
}

void library_tidy(void)
{
    pthread_mutex_lock(&lock);
    for (Copy **link = &copies, *copy; (copy = *link);) {
        if (copy->borrowers || is_lendable(copy)) {
            link = &copy->next;
        } else {
            *link = copy->next;
            arena_free(copy->arena);
        }
    }
    pthread_mutex_unlock(&lock);
}

static void give_back(void *handle)
{
    pthread_mutex_lock(&lock);
    ((Copy *)handle)->borrowers--;
    pthread_mutex_unlock(&lock);
    library_tidy();
}

static Copy *add(const char *title)
{
    Arena *arena = arena_new();
    Copy *copy = NEW(arena, Copy);
    *copy = (Copy){copies, arena, arena_strdup(arena, title), clock_steady()};
    return copies = copy;
}

/* Gives a full copy, or a new one to fill. NULL while another thread fills one of that title: even
 * if that is too old, all who wait for it can then share the next. */
static Copy *try_borrow(const char *title, int64_t since)
{
    pthread_mutex_lock(&lock);
    Copy *copy = copies;
    while (copy && !(is_lendable(copy) && text_equal(copy->title, title)))
        copy = copy->next;
    if (copy && !copy->is_full) {
        copy = NULL;
    } else if (!copy || copy->begun <= since) {
        if (copy)
            copy->is_withdrawn = true;
        copy = add(title);
    }
    if (copy)
        copy->borrowers++;
    pthread_mutex_unlock(&lock);
    return copy;
}

Status library_borrow(Ctx *cx, const Client *client, const Loan *loan, const Shelf **out)
{
    const SnowflakeConnection *as = &client->connection->snowflake;
    const char *title =
        arena_printf(cx->arena, "%s\n%s\n%s\n%s\n%s", client->connection->name, as->url,
                     as->user ? as->user : "", as->role ? as->role : "", loan->title);
    /* The clock counts whole milliseconds, so only a later one is surely not too early. */
    Copy *copy;
    while (clock_steady() <= loan->since || !(copy = try_borrow(title, loan->since)))
        TRY(ctx_sleep(cx, POLL_MS));
    arena_defer(cx->arena, give_back, copy);
    *out = &copy->shelf;
    if (copy->is_full)
        return OK;

    Ctx filling = *cx;
    filling.arena = copy->arena;
    Status status = loan->fill(&filling, client, loan->data, &copy->shelf);
    pthread_mutex_lock(&lock);
    copy->is_full = status == OK;
    copy->is_withdrawn = status != OK;
    pthread_mutex_unlock(&lock);
    return status;
}
