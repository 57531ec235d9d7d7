/*
 * The times and rates that a tool gave for each CPU. They rest on the tool's own model of the
 * processor, so they are believed before the formulas of formulas.tsv.
 */
#ifndef ANALYSIS_COUNTERS_RATES_H
#define ANALYSIS_COUNTERS_RATES_H

#include "analysis/counters/quantities.h"

/* A row of the table counter_rate. */
typedef struct {
    int64_t scope, node;
    const char *name;
    double calls, seconds, hertz, nominal_hertz;
    double flops_per_second, vector_per_second, scalar_per_second, bytes_per_second;
} CpuRate;

typedef LIST(CpuRate) CpuRates;

/* In the order of the scopes' ids; none if the source has no rates. The run owns them. */
CpuRates cpu_rates(Run *run, const Source *source, int64_t region);

/* The longest time of any of them; MISSING if there are none. */
double rates_seconds(CpuRates rates);

/* Adds the sums of the rates, and the amounts that they imply. A sum needs all its terms. */
void rates_add(CpuRates rates, Quantities *quantities);

#endif
