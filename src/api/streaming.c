#include "streaming.h"

#include <string.h>

#include "firn/base/log.h"

enum { BLOCK = 16384 };

typedef struct {
    Ctx *cx;
    Ctx *turn; /* holds the piece, so that a long stream does not grow */
    Stream *stream;
    const char *unsent;
    size_t left;
    const Guest *guest;
    const _Atomic bool *draining;
} Sender;

static void end_turn(void *handle)
{
    Sender *sender = handle;
    ctx_end(&sender->turn);
}

static bool take_turn(Sender *sender)
{
    if (*sender->draining || guest_has_left(sender->guest))
        return false;
    end_turn(sender);
    sender->turn = ctx_child(sender->cx);
    Buf piece = {.arena = sender->turn->arena};
    if (sender->stream->next(sender->turn, sender->stream, &piece) != OK) {
        log_failure(sender->turn, "stream ended");
        return false;
    }
    sender->unsent = piece.data;
    sender->left = piece.length;
    return true;
}

static ssize_t fill(void *data, uint64_t position, char *block, size_t room)
{
    Sender *sender = data;
    while (sender->left == 0)
        if (!take_turn(sender))
            return MHD_CONTENT_READER_END_OF_STREAM;
    size_t length = sender->left < room ? sender->left : room;
    memcpy(block, sender->unsent, length);
    sender->unsent += length;
    sender->left -= length;
    return (ssize_t)length;
}

struct MHD_Response *streaming_response(Ctx *cx, const Guest *guest, const Reply *reply,
                                        const _Atomic bool *draining)
{
    Sender *sender = arena_defer(cx->arena, end_turn, NEW(cx->arena, Sender));
    *sender = (Sender){
        .cx = cx,
        .stream = reply->stream,
        .unsent = reply->text,
        .left = strlen(reply->text),
        .guest = guest,
        .draining = draining,
    };
    return MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, BLOCK, fill, sender, NULL);
}
