#include "firn/base/arena.h"

#include <stdalign.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "firn/base/ctx.h"
#include "firn/base/list.h"

/* Under ASan each allocation gets a block of its own, so that an overrun is seen. */
#ifdef __SANITIZE_ADDRESS__
enum { BLOCK_SIZE = 0 };
#else
enum { BLOCK_SIZE = 8192 };
#endif

enum { FIRST_BLOCK_SIZE = BLOCK_SIZE / 8 };

typedef struct Block {
    struct Block *next;
    alignas(max_align_t) char bytes[];
} Block;

typedef struct Destructor {
    struct Destructor *next;
    void (*destroy)(void *);
    void *handle;
} Destructor;

struct Arena {
    Block *blocks;
    char *free;
    size_t left;
    Destructor *destructors;
};

static void *zeroed(size_t size)
{
    void *memory = calloc(1, size);
    if (!memory)
        bug("out of memory for %zu bytes", size);
    return memory;
}

Arena *arena_new(void)
{
    return zeroed(sizeof(Arena));
}

void arena_free(Arena *arena)
{
    if (!arena)
        return;
    for (Destructor *each = arena->destructors; each; each = each->next)
        each->destroy(each->handle);
    for (Block *block = arena->blocks, *next; block; block = next) {
        next = block->next;
        free(block);
    }
    free(arena);
}

static char *add_block(Arena *arena, size_t size)
{
    Block *block = zeroed(sizeof(Block) + size);
    block->next = arena->blocks;
    arena->blocks = block;
    return block->bytes;
}

void *arena_alloc(Arena *arena, size_t size)
{
    if (size > SIZE_MAX / 2)
        bug("allocation of %zu bytes", size);
    if (size == 0 || size > BLOCK_SIZE / 4)
        return add_block(arena, size);

    size = (size + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    if (size > arena->left) {
        /* Most arenas hold little, and a block has to be zeroed. */
        arena->left = !arena->blocks && size <= FIRST_BLOCK_SIZE ? FIRST_BLOCK_SIZE : BLOCK_SIZE;
        arena->free = add_block(arena, arena->left);
    }
    void *memory = arena->free;
    arena->free += size;
    arena->left -= size;
    return memory;
}

void *arena_defer(Arena *arena, void (*destroy)(void *), void *handle)
{
    if (handle) {
        Destructor *destructor = NEW(arena, Destructor);
        *destructor = (Destructor){arena->destructors, destroy, handle};
        arena->destructors = destructor;
    }
    return handle;
}

char *arena_strndup(Arena *arena, const char *text, size_t length)
{
    char *copy = arena_alloc(arena, length + 1);
    if (length)
        memcpy(copy, text, length);
    return copy;
}

char *arena_strdup(Arena *arena, const char *text)
{
    return text ? arena_strndup(arena, text, strlen(text)) : NULL;
}

char *arena_vprintf(Arena *arena, const char *format, va_list arguments)
{
    char brief[256]; /* which saves most texts a second pass */
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(brief, sizeof brief, format, again);
    va_end(again);
    if (length < 0)
        bug("cannot format \"%s\"", format);
    if ((size_t)length < sizeof brief)
        return arena_strndup(arena, brief, (size_t)length);

    char *text = arena_alloc(arena, (size_t)length + 1);
    (void)vsnprintf(text, (size_t)length + 1, format, arguments);
    return text;
}

char *arena_printf(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vprintf(arena, format, arguments);
    va_end(arguments);
    return text;
}

void *list_grow(Arena *arena, void *items, size_t count, size_t item_size)
{
    enum { FIRST_CAPACITY = 4 };
    if (count == 0)
        return arena_alloc(arena, FIRST_CAPACITY * item_size);
    bool full = count >= FIRST_CAPACITY && (count & (count - 1)) == 0;
    if (!full)
        return items;
    return memcpy(arena_alloc(arena, 2 * count * item_size), items, count * item_size);
}
