#include "render/sides/join.h"

bool is_series_colour(const char *colour)
{
    return colour && span_starts(span_of(colour), "series-");
}

static bool is_taken(const Colours *colours, const char *colour)
{
    EACH (taken, colours->colours)
        if (same(*taken, colour))
            return true;
    return false;
}

const char *common_colour(Colours *colours, const char *name, const char *own)
{
    if (!name || !is_series_colour(own))
        return own;
    size_t number = intern(&colours->names, span_of(name));
    if (number == colours->colours.count) {
        const char *colour = own;
        for (size_t i = 0; is_taken(colours, colour) && i <= number; i++)
            colour = series_colour(i);
        PUSH(colours->names.pool, colours->colours, pool_copy(colours->names.pool, colour));
    }
    return colours->colours.items[number];
}
