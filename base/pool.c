#include "base/pool.h"

#include <errno.h>
#include <stdalign.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/sanitizer.h"

/*
 * A large run has millions of small objects, so those are cut from shared chunks. Under
 * AddressSanitizer each is a malloc() of its own, so that its bounds are checked.
 */
enum { SMALL_BLOCK = MEMORY_IS_CHECKED ? 0 : 512 };

/* Each chunk is twice the size of the last, so that a short-lived pool stays small. */
enum { FIRST_CHUNK = 1 << 10, LARGEST_CHUNK = 1 << 16 };

/* The header in front of every allocation. */
typedef struct Block {
    alignas(max_align_t) struct Block *previous; /* NULL in a block that was cut from a chunk */
    union {
        struct Block *next;
        size_t size; /* of a block that was cut from a chunk, without this header */
    };
} Block;

struct Pool {
    Block ring;   /* links the blocks that came from malloc(), including the chunks */
    Block *spare; /* the unused end of the latest chunk */
    size_t spare_size, chunk_size;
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
    *pool =
        (Pool){.ring = {.previous = &pool->ring, .next = &pool->ring}, .chunk_size = FIRST_CHUNK};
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

/* `size` includes the header. The memory is zero, since no part of a chunk is used twice. */
static void *cut_from_chunk(Pool *pool, size_t size)
{
    size_t units = (size + sizeof(Block) - 1) / sizeof(Block);
    if (units * sizeof(Block) > pool->spare_size) {
        pool->spare = pool_alloc(pool, pool->chunk_size, 1);
        pool->spare_size = pool->chunk_size;
        if (pool->chunk_size < LARGEST_CHUNK)
            pool->chunk_size *= 2;
    }
    Block *block = pool->spare;
    pool->spare += units;
    pool->spare_size -= units * sizeof(Block);
    block->size = size - sizeof(Block);
    return block + 1;
}

static bool is_from_chunk(const void *memory)
{
    return memory && !((const Block *)memory - 1)->previous;
}

void *pool_alloc(Pool *pool, size_t count, size_t size)
{
    size_t bytes = block_size(count, size);
    if (bytes <= SMALL_BLOCK)
        return cut_from_chunk(pool, bytes);
    return attach(pool, allocated(calloc(1, bytes)));
}

void *pool_resize(Pool *pool, void *memory, size_t count, size_t size)
{
    size_t bytes = block_size(count, size);
    if (!is_from_chunk(memory))
        return attach(pool, allocated(realloc(detach(memory), bytes)));
    size_t held = ((Block *)memory - 1)->size;
    return memcpy(attach(pool, allocated(malloc(bytes))), memory,
                  held < count * size ? held : count * size);
}

void pool_release(void *memory)
{
    if (!is_from_chunk(memory))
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
