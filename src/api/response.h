/* A Reply as libmicrohttpd sends it. */
#pragma once

#include <microhttpd.h>
#include <stdatomic.h>

#include "guests.h"
#include "request.h"

/* What goes with a reply, besides what its handler has said. */
typedef struct {
    const _Atomic bool *draining;
    const Guest *guest;
    bool is_last; /* on its connection */
} Parting;

/* Also sets the reply's `length`. */
enum MHD_Result response_queue(Ctx *cx, struct MHD_Connection *connection, Reply *reply,
                               Parting parting);
