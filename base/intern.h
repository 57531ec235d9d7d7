/*
 * Numbers distinct keys 0, 1, 2... in the order in which they are first seen. Together with a LIST
 * that is indexed by those numbers, this is the project's hash map.
 *
 * A key is any sequence of bytes, so zero a struct's padding before using it as a key. Keys are
 * copied into the pool. The copies are aligned for any scalar, end in a NUL, and never move.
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

/* Initialise it as (Interner){.pool = pool}. */
typedef struct {
    Pool *pool;
    LIST(Span) keys; /* indexed by the key's number */
    InternSlot *slots;
    size_t slot_count;
    char *room;
    size_t room_size;
} Interner;

/*
 * Returns the key's number, adding the key if it is new. A new key's number is the previous value
 * of keys.count.
 */
size_t intern(Interner *interner, Span key);

/* Returns the key's number, or NOT_FOUND. */
size_t intern_find(const Interner *interner, Span key);

/* Adds the key, and returns whether it was new. */
bool intern_is_new(Interner *interner, Span key);

/* Adds the key if it is new, and returns the interner's own copy of it. */
const char *intern_string(Interner *interner, Span key);

/*
 * The interner's hash function. It may change between releases, so use base/digest.h for a hash
 * that is stored.
 */
uint64_t hash_bytes(Span bytes);

#endif
