/* One request on the wire, from its headers to the end of its reply. */
#pragma once

#include <microhttpd.h>
#include <stdatomic.h>

#include "callers.h"
#include "firn/api/server.h"
#include "guests.h"

struct Server {
    const ServerOptions *options;
    int socket;
    const char *url;
    const Service *service;
    Guests *guests;
    Callers *callers;
    struct MHD_Daemon *daemon;
    unsigned idle_seconds; /* guests have deadlines; this is for a stream whose reader stalls */
    _Atomic bool draining, stopping;
    _Atomic int exchanges;
};

/* libmicrohttpd's callbacks, whose `data` is the Server. The first is called once with the headers,
 * once for each piece of the body, and once at its end. */
enum MHD_Result exchange_continue(void *data, struct MHD_Connection *connection, const char *path,
                                  const char *method, const char *version, const char *piece,
                                  size_t *piece_size, void **state);
void exchange_end(void *data, struct MHD_Connection *connection, void **state,
                  enum MHD_RequestTerminationCode why);
