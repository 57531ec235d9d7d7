#include "store/write/samples/slices.h"

enum {
    SLICE_LIMIT = 400,
    THREAD_CELL_LIMIT = 1 << 15, /* Beyond this many cells, the threads' slices are widened. */
    SPAN_BITS_LIMIT = 4,         /* They become at most sixteen times as wide. */
};

#define FIRST_WIDTH (1e-3 / 128) /* Repeated doubling of this width gives whole milliseconds. */

/* The parts of a map's key: a thread or a function, a slice, and a group of stacks. */
typedef struct {
    uint32_t owner, slice;
    unsigned group;
} Cell;

static uint64_t key_of(Cell cell)
{
    return key_pair(cell.owner, cell.slice << 16 | (cell.group + 1));
}

static Cell cell_of(uint64_t key)
{
    return (Cell){key_high(key), key_low(key) >> 16, (key_low(key) & 0xFFFF) - 1};
}

Slices slices_new(Pool *pool)
{
    return (Slices){{pool}, {pool}, MISSING, MISSING, FIRST_WIDTH, MISSING};
}

static uint64_t halved(uint64_t key, const void *later)
{
    Cell cell = cell_of(key);
    cell.slice = (cell.slice + *(const uint32_t *)later) / 2;
    return key_of(cell);
}

/* Moves each cell forward by `later` slices, and then merges each pair of slices into one. */
static void halve(WeightMap *map, uint32_t later)
{
    weight_map_rekey(map, halved, &later);
}

/*
 * Doubles the time that the slices cover. They grow backwards for a sample that is earlier than the
 * first slice.
 */
static void widen(Slices *slices, bool backwards)
{
    uint32_t later = backwards ? SLICE_LIMIT : 0;
    halve(&slices->by_function, later);
    halve(&slices->by_thread, later >> slices->span_bits);
    slices->origin -= later * slices->width;
    slices->width *= 2;
}

void slices_cover(Slices *slices, double time)
{
    if (!known(slices->origin))
        slices->origin = slices->first = slices->last = time;
    slices->first = time < slices->first ? time : slices->first;
    slices->last = time > slices->last ? time : slices->last;
    double place;
    while ((place = (time - slices->origin) / slices->width) < 0 || place >= SLICE_LIMIT)
        widen(slices, place < 0);
}

void slices_add(Slices *slices, double time, SliceKey key, Amount amount)
{
    slices_cover(slices, time);
    uint32_t slice = (uint32_t)((time - slices->origin) / slices->width);
    weight_map_add(&slices->by_function, key_of((Cell){key.function, slice, key.group}), amount);
    if (!key.thread)
        return;
    Cell cell = {key.thread, slice >> slices->span_bits, key.group};
    weight_map_add(&slices->by_thread, key_of(cell), amount);
    if (slices->by_thread.count > THREAD_CELL_LIMIT && slices->span_bits < SPAN_BITS_LIMIT) {
        halve(&slices->by_thread, 0);
        slices->span_bits++;
    }
}

/* Describes how cells are renumbered when they are stored. */
typedef struct {
    uint32_t skipped;   /* slices before the first sample */
    const bool *is_hot; /* indexed by the cell's owner; NULL keeps all */
} StoredForm;

static uint64_t stored_key(uint64_t key, const void *context)
{
    const StoredForm *how = context;
    Cell cell = cell_of(key);
    cell.slice -= how->skipped;
    cell.owner = !how->is_hot || how->is_hot[cell.owner] ? cell.owner : 0;
    return key_of(cell);
}

static WeightEntries take_cells(WeightMap *map, StoredForm how)
{
    weight_map_rekey(map, stored_key, &how);
    return weight_map_take(map);
}

void slices_write(Slices *slices, Writer *writer, const bool *is_hot, const uint32_t *examples)
{
    if (!(slices->last > slices->first))
        return;
    unsigned bits = slices->span_bits;
    uint32_t skipped = (uint32_t)((slices->first - slices->origin) / slices->width) >> bits;
    uint32_t last = (uint32_t)((slices->last - slices->origin) / slices->width);
    writer_measure(writer, MEASURE_SLICES, last + 1 - (skipped << bits));
    writer_measure(writer, MEASURE_SLICE_SECONDS, slices->width);
    writer_measure(writer, MEASURE_THREAD_SLICE_SPAN, 1U << bits);

    Batch batch = batch_new(writer, "slice_function(slice, function, call_path, weight, samples)");
    WeightEntries entries = take_cells(&slices->by_function, (StoredForm){skipped << bits, is_hot});
    EACH (entry, entries) {
        Cell cell = cell_of(entry->key);
        if (entry->amount.weight > 0)
            BATCH_PUT(&batch, cell.slice, cell.owner, examples[cell.group], entry->amount.weight,
                      entry->amount.count);
    }
    batch_flush(&batch);

    batch = batch_new(writer, "slice_thread(thread, slice, call_path, weight)");
    entries = take_cells(&slices->by_thread, (StoredForm){skipped, NULL});
    EACH (entry, entries) {
        Cell cell = cell_of(entry->key);
        if (entry->amount.weight > 0)
            BATCH_PUT(&batch, cell.owner, cell.slice << bits, examples[cell.group],
                      entry->amount.weight);
    }
    batch_flush(&batch);
}
