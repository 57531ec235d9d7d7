#include "analysis/time/agreement.h"

#include "analysis/run_store.h"

#define TOLERANCE_PERCENT 10

static double excess_percent(double a, double b)
{
    return known(a + b) ? 100 * (ratio(fmax(a, b), fmin(a, b)) - 1) : MISSING;
}

bool times_differ(double a, double b)
{
    return excess_percent(a, b) > TOLERANCE_PERCENT;
}

double wall_nearest_to(Run *run, const Source *source, double seconds, double believed)
{
    double excess = source_measure(run, source, MEASURE_WALL_EXCESS_SECONDS);
    return known(excess) && believed < seconds ? fmax(believed, seconds - excess) : seconds;
}

Disagreement sources_disagreement(Run *run)
{
    Disagreement worst = {NULL, NULL, MISSING, MISSING, MISSING};
    const Source *believed = NULL;
    EACH (source, run->sources) {
        if (source_flag(run, source, MEASURE_COVERS_WHOLE_JOB))
            continue; /* A whole job is expected to be longer than a program that it runs. */
        double first = source_measure(run, believed, MEASURE_WALL_SECONDS);
        double seconds = source_measure(run, source, MEASURE_WALL_SECONDS);
        if (!known(first))
            believed = source;
        else if (times_differ(first, wall_nearest_to(run, source, seconds, first)) &&
                 !(excess_percent(first, seconds) <= worst.percent))
            worst =
                (Disagreement){believed, source, first, seconds, excess_percent(first, seconds)};
    }
    return worst;
}
