#include "render/sides/colours.h"

static bool is_series_colour(const char *colour)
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

void colours_note(Colours *colours, const char *name, const char *own)
{
    if (!name || !is_series_colour(own) || !intern_is_new(&colours->names, span_of(name)))
        return;
    for (size_t i = 0; is_taken(colours, own) && i < COLOUR_LIMIT; i++)
        own = series_colour(i);
    PUSH(colours->names.pool, colours->colours, pool_copy(colours->names.pool, own));
}

const char *common_colour(const Colours *colours, const char *name, const char *own)
{
    bool can_unify = name && is_series_colour(own) && colours->colours.count <= COLOUR_LIMIT;
    size_t number = can_unify ? intern_find(&colours->names, span_of(name)) : NOT_FOUND;
    return number < colours->colours.count ? colours->colours.items[number] : own;
}
