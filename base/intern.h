/*
 * Numbers distinct keys 0, 1, 2... in the order first seen. With a LIST indexed by those numbers
 * this is the project's hash map. A key is any bytes: zero a struct's padding before using it as
 * one. Keys are copied into the pool, aligned for any scalar, NUL-terminated, and never move.
 */
#ifndef BASE_INTERN_H
#define BASE_INTERN_H

#include <stdint.h>

#include "base/list.h"
#include "base/span.h"

#define NOT_FOUND SIZE_MAX

/* The bytes of an object, as a key. */
#define KEY(object) ((Span){(const char *)&(object), sizeof(object)})

typedef struct InternSlot InternSlot;

/* Start one as (Interner){pool}. */
typedef struct {
    Pool *pool;
    LIST(Span) keys; /* by number */
    InternSlot *slots;
    size_t slot_count;
    char *room;
    size_t room_size;
} Interner;

/* The key's number. A new key gets keys.count as it was before the call. */
size_t intern(Interner *interner, Span key);

/* The key's number, or NOT_FOUND. */
size_t intern_find(const Interner *interner, Span key);

/* Adds the key, and says whether it was new. */
bool intern_is_new(Interner *interner, Span key);

/* The interner's own copy of the key. */
const char *intern_string(Interner *interner, Span key);

/* The hash in use. It may change, so what must last takes a digest (base/digest.h). */
uint64_t hash_bytes(Span bytes);

#endif
