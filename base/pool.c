#include "base/pool.h"

#include <errno.h>
#include <stdalign.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Each allocation is a malloc() of its own, so that sanitizers see its bounds. */
typedef struct Block {
    alignas(max_align_t) struct Block *next;
    struct Block *previous;
} Block;

struct Pool {
    Block ring;
};

void require_memory(bool had_enough)
{
    if (!had_enough) {
        errno = ENOMEM;
        abort();
    }
}

void *allocated(void *memory)
{
    require_memory(memory != NULL);
    return memory;
}

static size_t block_size(size_t count, size_t size)
{
    require_memory(!size || count <= (SIZE_MAX / 2 - sizeof(Block)) / size);
    return sizeof(Block) + count * size;
}

static void *attach(Pool *pool, Block *block)
{
    block->previous = &pool->ring;
    block->next = pool->ring.next;
    block->next->previous = block;
    pool->ring.next = block;
    return block + 1;
}

static Block *detach(void *memory)
{
    if (!memory)
        return NULL;
    Block *block = (Block *)memory - 1;
    block->previous->next = block->next;
    block->next->previous = block->previous;
    return block;
}

Pool *pool_new(void)
{
    Pool *pool = allocated(malloc(sizeof *pool));
    pool->ring.next = pool->ring.previous = &pool->ring;
    return pool;
}

void pool_free(Pool *pool)
{
    if (!pool)
        return;
    for (Block *block = pool->ring.next, *next; block != &pool->ring; block = next) {
        next = block->next;
        free(block);
    }
    free(pool);
}

void *pool_alloc(Pool *pool, size_t count, size_t size)
{
    return attach(pool, allocated(calloc(1, block_size(count, size))));
}

void *pool_resize(Pool *pool, void *memory, size_t count, size_t size)
{
    return attach(pool, allocated(realloc(detach(memory), block_size(count, size))));
}

void pool_release(void *memory)
{
    free(detach(memory));
}

char *pool_copy(Pool *pool, const char *string)
{
    if (!string)
        return NULL;
    size_t size = strlen(string) + 1;
    return memcpy(pool_alloc(pool, size, 1), string, size);
}

char *pool_vprintf(Pool *pool, const char *format, va_list arguments)
{
    char *printed = NULL;
    if (vasprintf(&printed, format, arguments) < 0)
        printed = NULL;
    char *copy = pool_copy(pool, allocated(printed));
    free(printed);
    return copy;
}

char *pool_printf(Pool *pool, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *printed = pool_vprintf(pool, format, arguments);
    va_end(arguments);
    return printed;
}
