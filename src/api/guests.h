/* The open connections: how many there are, and how long each may keep us waiting. */
#pragma once

#include <sys/socket.h>

#include "firn/base/ctx.h"

typedef struct Guests Guests;
typedef struct Guest Guest;

/* Starts a thread that hangs up on late guests, until the context's arena is freed. */
MUST Status guests_start(Ctx *cx, int64_t room, int64_t patience_ms, Guests **out);

/* From then on, as after guest_expect() with no bytes. */
Guest *guest_arrive(Guests *guests, int socket, const struct sockaddr *from);

/* Before its socket is closed. */
void guest_leave(Guest *guest);

/* It came when there was no room, and is there only to be told so. */
bool guest_is_surplus(const Guest *guest);
const char *guest_address(const Guest *guest);

/* libmicrohttpd would notice only when a write fails. */
bool guest_has_left(const Guest *guest);

/* It is the guest's turn: it has the usual time, and more for so many bytes. */
void guest_expect(Guest *guest, size_t bytes);

/* It is our turn, which does not count against the guest. */
void guest_pause(Guest *guest);

/* Its turn goes on, with more time for the bytes that it has sent, up to the usual. */
void guest_resume(Guest *guest, size_t bytes);
