#include "listener.h"

#include <errno.h>
#include <netdb.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "firn/base/text.h"

DESTRUCTOR(free_addresses, struct addrinfo, freeaddrinfo)

static void close_socket(void *fd)
{
    close(*(int *)fd);
}

static Status resolve(Ctx *cx, const char *address, struct addrinfo **found)
{
    const char *colon = strrchr(address, ':');
    int64_t port;
    if (!colon || colon == address || !text_to_int(colon + 1, &port) || port < 0 ||
        port > UINT16_MAX)
        return FAIL_HINT(cx, ERR_INVALID, "Write it like 127.0.0.1:8080 or [::1]:8080.",
                         "\"%s\" is not a host and a port to listen on.", address);

    size_t brackets = *address == '[' && colon[-1] == ']';
    const char *host =
        arena_strndup(cx->arena, address + brackets, (size_t)(colon - address) - 2 * brackets);
    int failure =
        getaddrinfo(host, colon + 1, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, found);
    if (failure)
        return FAIL(cx, ERR_INVALID, "Cannot listen on %s: %s.", address, gai_strerror(failure));
    arena_defer(cx->arena, free_addresses, *found);
    return OK;
}

Status listener_open(Ctx *cx, const char *address, int *fd, const char **bound)
{
    struct addrinfo *at;
    TRY(resolve(cx, address, &at));
    *fd = socket(at->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (*fd >= 0)
        arena_defer(cx->arena, close_socket, fd);

    char port[NI_MAXSERV];
    if (*fd < 0 || setsockopt(*fd, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) != 0 ||
        bind(*fd, at->ai_addr, at->ai_addrlen) != 0 || listen(*fd, SOMAXCONN) != 0 ||
        getsockname(*fd, at->ai_addr, &at->ai_addrlen) != 0 ||
        getnameinfo(at->ai_addr, at->ai_addrlen, NULL, 0, port, sizeof port, NI_NUMERICSERV) != 0)
        return FAIL_HINT(cx, ERR_UNAVAILABLE, "Choose another with FIRN_LISTEN.",
                         "Cannot listen on %s: %s.", address, strerror(errno));
    *bound =
        arena_printf(cx->arena, "%.*s:%s", (int)(strrchr(address, ':') - address), address, port);
    return OK;
}
