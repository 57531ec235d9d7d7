/* How runs are named and labelled. This is apart from store/runs.h for code that has no store. */
#ifndef STORE_RUN_TYPES_H
#define STORE_RUN_TYPES_H

#include <stdint.h>

#include "base/list.h"

/* The serial of a run is the `id` of its row. */
typedef LIST(int64_t) Serials;

typedef struct {
    const char *key, *value;
} Tag;

typedef LIST(Tag) Tags;

#endif
