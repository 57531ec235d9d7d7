#include "store/measure.h"

#include <string.h>

static const char *const names[] = {
#define FIGURE(constant, name) [constant] = (name),
#define FLAG(constant, name) [constant] = (name),
#include "store/measures.def"
};

const char *measure_name(Measure measure)
{
    return names[measure];
}

Measure measure_named(const char *name)
{
    Measure measure = 0;
    while (measure < MEASURE_COUNT && strcmp(names[measure], name) != 0)
        measure++;
    return measure;
}
