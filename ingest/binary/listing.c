#include "ingest/binary/listing.h"

#include "base/number.h"
#include "base/text.h"
#include "store/write/samples/sites.h"

const char *inspection_name(Inspection inspection)
{
    static const char *const names[INSPECTION_COUNT] = {
        [INSPECTION_COMPLETE] = "complete",
        [INSPECTION_NO_LINES] = "no-lines",
        [INSPECTION_NO_SYMBOLS] = "no-symbols",
        [INSPECTION_NO_OBJDUMP] = "no-objdump",
        [INSPECTION_OTHER_ARCHITECTURE] = "other-architecture",
        [INSPECTION_NOT_FOUND] = "not-found",
        [INSPECTION_NO_BUILD_ID] = "no-build-id",
        [INSPECTION_CHANGED] = "changed",
        [INSPECTION_NO_LIBDW] = "no-libdw",
    };
    return names[inspection];
}

Listing listing_new(Pool *pool)
{
    return (Listing){.pool = pool, .vector_bits = MISSING, .texts = {pool}, .routine_keys = {pool}};
}

const char *listing_keep(Listing *listing, Span text)
{
    size_t number = intern_find(&listing->texts, text);
    if (number != NOT_FOUND)
        return listing->texts.keys.items[number].at;
    Text clean = text_new(listing->pool);
    text_add_clean(&clean, text);
    for (char *at = clean.data; (at = strpbrk(at, "\t\n"));)
        *at = ' ';
    const char *kept = intern_string(&listing->texts, text_span(&clean));
    pool_release(clean.data);
    return kept;
}

void listing_add_module(Listing *listing, const char *name, Inspection inspection)
{
    EACH (module, listing->modules)
        if (same(module->name, name))
            return;
    PUSH(listing->pool, listing->modules,
         (ListedModule){.name = listing_keep(listing, span_of(name)), .inspection = inspection});
}

typedef struct {
    size_t module, symbol, start;
} RoutineKey;

static RoutineKey key_of(const Listing *listing, const char *module, const char *symbol,
                         uint32_t start)
{
    return (RoutineKey){.module = intern_find(&listing->texts, span_of(module)),
                        .symbol = intern_find(&listing->texts, span_of(symbol)),
                        .start = start};
}

Routine *listing_add_routine(Listing *listing, const char *module, const char *symbol,
                             uint64_t address)
{
    module = listing_keep(listing, span_of(module));
    symbol = listing_keep(listing, span_of(symbol));
    RoutineKey key = key_of(listing, module, symbol, site_start(address));
    if (!intern_is_new(&listing->routine_keys, KEY(key)))
        return NULL;
    Routine *routine = NEW(listing->pool, Routine);
    *routine = (Routine){.module = module, .symbol = symbol, .address = address};
    PUSH(listing->pool, listing->routines, routine);
    return routine;
}

size_t listing_find(const Listing *listing, const char *module, const char *symbol, uint32_t start)
{
    RoutineKey key = key_of(listing, module, symbol, start);
    return intern_find(&listing->routine_keys, KEY(key));
}

/*
 * A binary search in items whose first member is an offset. Returns the index of the last item
 * whose offset is at most `offset`, or NOT_FOUND.
 */
static size_t last_up_to(const void *items, size_t count, size_t size, uint32_t offset)
{
    size_t low = 0, high = count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        uint32_t found = 0;
        memcpy(&found, (const char *)items + middle * size, sizeof found);
        if (found <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? low - 1 : NOT_FOUND;
}

const LineRow *routine_line(const Routine *routine, uint32_t offset)
{
    size_t index = last_up_to(routine->lines.items, routine->lines.count, sizeof(LineRow), offset);
    const LineRow *row = index == NOT_FOUND ? NULL : &routine->lines.items[index];
    return row && row->position.file && row->position.line ? row : NULL;
}

size_t routine_instruction(const Routine *routine, uint32_t offset)
{
    return last_up_to(routine->instructions.items, routine->instructions.count,
                      sizeof(ListedInstruction), offset);
}
