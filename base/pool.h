/*
 * Pools own all heap memory in hpcbrief: an object lives as long as the pool that it came from,
 * and one pool_free() ends them all. A function that takes a Pool returns memory owned by it.
 *
 * Allocation never returns NULL. When memory runs out the process aborts with errno set to ENOMEM,
 * which the command layer turns into a message. A pool belongs to one thread at a time.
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

/* Zeroed room for `count` objects. */
void *pool_alloc(Pool *pool, size_t count, size_t size);
#define NEW(pool, Type) ((Type *)pool_alloc(pool, 1, sizeof(Type)))
#define NEW_ARRAY(pool, Type, count) ((Type *)pool_alloc(pool, count, sizeof(Type)))

/* As realloc(), for memory of this pool or NULL. Added room is not zeroed. */
void *pool_resize(Pool *pool, void *memory, size_t count, size_t size);

/* Frees one allocation before its pool ends. */
void pool_release(void *memory);

/* A copy of the string; NULL for NULL. */
char *pool_copy(Pool *pool, const char *string);
char *pool_printf(Pool *pool, const char *format, ...) PRINTF_LIKE(2, 3);
char *pool_vprintf(Pool *pool, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

/* Passes on the result of another library's allocation, and aborts as above if it is NULL. */
void *allocated(void *memory) __attribute__((returns_nonnull));

/* The same for a library that tells by a status. */
void require_memory(bool had_enough);

#endif
