/* libmicrohttpd's own timeout starts again with every byte, and so never ends a trickle. */
#include "guests.h"

#include <netdb.h>
#include <netinet/in.h>
#include <poll.h>
#include <pthread.h>
#include <stdatomic.h>

#include "firn/base/clock.h"
#include "firn/store/bell.h"

enum { ROUND_MS = 250, SURPLUS_PATIENCE_MS = 1000, LEAST_BYTES_PER_MS = 4 };

static const int64_t never = INT64_MAX;

struct Guest {
    Guest *next;
    Guests *all;
    int socket;
    bool is_surplus;
    char address[INET6_ADDRSTRLEN];
    _Atomic int64_t deadline;
    int64_t left; /* of its time, during a pause */
};

struct Guests {
    int64_t room, patience;
    Bell *stop;
    pthread_mutex_t lock;
    Guest *first;
    pthread_t thread;
};

static void *hang_up_on_the_late(void *data)
{
    Guests *guests = data;
    while (bell_wait(guests->stop, 0, ROUND_MS) == 0) {
        pthread_mutex_lock(&guests->lock);
        int64_t now = clock_steady();
        for (const Guest *guest = guests->first; guest; guest = guest->next)
            if (guest->deadline < now)
                shutdown(guest->socket, SHUT_RDWR);
        pthread_mutex_unlock(&guests->lock);
    }
    return NULL;
}

static void guests_stop(void *handle)
{
    Guests *guests = handle;
    bell_ring(guests->stop);
    pthread_join(guests->thread, NULL);
}

Status guests_start(Ctx *cx, int64_t room, int64_t patience_ms, Guests **out)
{
    Guests *guests = *out = NEW(cx->arena, Guests);
    *guests = (Guests){room, patience_ms, bell_new(cx->arena), PTHREAD_MUTEX_INITIALIZER};
    if (pthread_create(&guests->thread, NULL, hang_up_on_the_late, guests) != 0)
        return FAIL(cx, ERR_INTERNAL, "A thread cannot be started.");
    arena_defer(cx->arena, guests_stop, guests);
    return OK;
}

Guest *guest_arrive(Guests *guests, int socket, const struct sockaddr *from)
{
    Guest *guest = malloc(sizeof *guest);
    if (!guest)
        bug("out of memory");
    pthread_mutex_lock(&guests->lock);
    *guest = (Guest){guests->first, guests, socket, .is_surplus = guests->room == 0};
    guest_expect(guest, 0);
    guests->first = guest;
    guests->room -= !guest->is_surplus;
    pthread_mutex_unlock(&guests->lock);

    socklen_t size =
        from->sa_family == AF_INET ? sizeof(struct sockaddr_in) : sizeof(struct sockaddr_in6);
    getnameinfo(from, size, guest->address, sizeof guest->address, NULL, 0, NI_NUMERICHOST);
    return guest;
}

void guest_leave(Guest *guest)
{
    Guests *guests = guest->all;
    pthread_mutex_lock(&guests->lock);
    Guest **link = &guests->first;
    while (*link != guest)
        link = &(*link)->next;
    *link = guest->next;
    guests->room += !guest->is_surplus;
    pthread_mutex_unlock(&guests->lock);
    free(guest);
}

bool guest_is_surplus(const Guest *guest)
{
    return guest->is_surplus;
}

bool guest_has_left(const Guest *guest)
{
    return poll(&(struct pollfd){.fd = guest->socket, .events = POLLRDHUP}, 1, 0) > 0;
}

const char *guest_address(const Guest *guest)
{
    return guest->address;
}

void guest_expect(Guest *guest, size_t bytes)
{
    int64_t usual = guest->is_surplus ? SURPLUS_PATIENCE_MS : guest->all->patience;
    guest->deadline = clock_steady() + usual + (int64_t)bytes / LEAST_BYTES_PER_MS;
}

void guest_pause(Guest *guest)
{
    guest->left = atomic_exchange(&guest->deadline, never) - clock_steady();
}

void guest_resume(Guest *guest, size_t bytes)
{
    int64_t left = guest->left + (guest->is_surplus ? 0 : (int64_t)bytes / LEAST_BYTES_PER_MS);
    guest->deadline = clock_steady() + (left < guest->all->patience ? left : guest->all->patience);
}
