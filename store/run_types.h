/*
 * The types that identify and label runs. They are separate from store/runs.h, so that code without
 * access to the store can use them.
 */
#ifndef STORE_RUN_TYPES_H
#define STORE_RUN_TYPES_H

#include <stdint.h>

#include "base/list.h"

/*
 * A run's serial is the `id` of its row in the table `run`. It differs from the id that users see.
 */
typedef LIST(int64_t) Serials;

typedef struct {
    const char *key, *value;
} Tag;

typedef LIST(Tag) Tags;

#endif
