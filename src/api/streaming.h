/* A reply with no end, on the wire. */
#pragma once

#include <microhttpd.h>

#include "guests.h"
#include "request.h"

/* Sends the reply's text and then its stream, until that fails, the client leaves, or `draining` is
 * set. The context must outlast the response. */
struct MHD_Response *streaming_response(Ctx *cx, const Guest *guest, const Reply *reply,
                                        const _Atomic bool *draining);
