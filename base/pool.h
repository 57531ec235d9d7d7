/*
 * Pools own all heap memory in hpcbrief. An object lives as long as the pool that it came from, and
 * pool_free() frees all of a pool's objects at once. A function that takes a Pool returns memory
 * that the pool owns.
 *
 * Allocation never returns NULL. When memory runs out, the process aborts with errno set to ENOMEM,
 * which the command layer turns into a message. Only one thread at a time may use a pool.
 */
#ifndef BASE_POOL_H
#define BASE_POOL_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef struct Pool Pool;

Pool *pool_new(void);
void pool_free(Pool *pool);

/* Allocates zeroed memory for `count` objects. */
void *pool_alloc(Pool *pool, size_t count, size_t size);
#define NEW(pool, Type) ((Type *)pool_alloc(pool, 1, sizeof(Type)))
#define NEW_ARRAY(pool, Type, count) ((Type *)pool_alloc(pool, count, sizeof(Type)))

/* Like realloc(). `memory` is from this pool or is NULL. The added memory is not zeroed. */
void *pool_resize(Pool *pool, void *memory, size_t count, size_t size);

/* Frees an array or a growing list before its pool is freed. A small array stays until then. */
void pool_release(void *memory);

/* Returns a copy of the string, or NULL if the string is NULL. */
char *pool_copy(Pool *pool, const char *string);
char *pool_printf(Pool *pool, const char *format, ...) PRINTF_LIKE(2, 3);
char *pool_vprintf(Pool *pool, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

/*
 * Returns the result of another library's allocation, or aborts as described above if it is NULL.
 */
void *allocated(void *memory) __attribute__((returns_nonnull));

/* Like allocated(), for a library that reports a lack of memory through a status code. */
void require_memory(bool had_enough);

#endif
