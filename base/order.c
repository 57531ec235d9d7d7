#include "base/order.h"

#include "base/number.h"

enum { DIGITS = 256 };

typedef struct {
    uint64_t key;
    size_t index;
} Keyed;

/* Maps a double to an integer key, so that ascending keys mean descending values. */
static uint64_t key_of(double value)
{
    uint64_t bits, sign = UINT64_C(1) << 63;
    value += 0; /* -0 becomes 0 */
    memcpy(&bits, &value, sizeof bits);
    return isnan(value) ? UINT64_MAX : bits & sign ? bits : ~bits ^ sign;
}

/* One stable pass of a radix sort. */
static void distribute(const Keyed *from, Keyed *to, size_t count, unsigned shift)
{
    size_t starts[DIGITS + 1] = {0};
    for (size_t i = 0; i < count; i++)
        starts[(from[i].key >> shift) % DIGITS + 1]++;
    for (size_t digit = 1; digit < DIGITS; digit++)
        starts[digit] += starts[digit - 1];
    for (size_t i = 0; i < count; i++)
        to[starts[(from[i].key >> shift) % DIGITS]++] = from[i];
}

size_t *order_falling(Pool *pool, const double *values, size_t count)
{
    Keyed *items = NEW_ARRAY(pool, Keyed, count), *spare = NEW_ARRAY(pool, Keyed, count);
    for (size_t i = 0; i < count; i++)
        items[i] = (Keyed){key_of(values[i]), i};
    for (unsigned shift = 0; shift < 64; shift += 16) {
        distribute(items, spare, count, shift);
        distribute(spare, items, count, shift + 8);
    }
    pool_release(spare);
    size_t *indexes = NEW_ARRAY(pool, size_t, count);
    for (size_t i = 0; i < count; i++)
        indexes[i] = items[i].index;
    pool_release(items);
    return indexes;
}

void sort_rising(double *values, size_t count)
{
    Pool *pool = pool_new();
    const size_t *order = order_falling(pool, values, count);
    double *sorted = NEW_ARRAY(pool, double, count);
    for (size_t i = 0; i < count; i++)
        sorted[i] = values[order[count - 1 - i]];
    memcpy(values, sorted, count * sizeof *values);
    pool_free(pool);
}
