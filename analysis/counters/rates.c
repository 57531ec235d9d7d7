#include "analysis/counters/rates.h"

#include "analysis/run_store.h"
#include "analysis/spread.h"

CpuRates cpu_rates(Run *run, const Source *source, int64_t region)
{
    CpuRates rates = {0};
    EACH_ROW (row, run->store,
              "SELECT scope, node, name, calls, seconds, hertz, nominal_hertz, flops_per_second,"
              " vector_per_second, scalar_per_second, bytes_per_second FROM counter_rate AS r"
              " JOIN counter_scope AS s ON s.source = ?1 AND s.id = scope"
              " LEFT JOIN process AS p ON p.source = ?1 AND p.id = r.process"
              " WHERE r.source = ?1 AND region = ?2 ORDER BY scope",
              VALUES(NUMBER(source->id), NUMBER(region))) {
        CpuRate rate = {.scope = query_id(&row, 0), .node = query_id(&row, 1)};
        query_read(&row, 2, run->pool, TEXTS(&rate.name),
                   NUMBERS(&rate.calls, &rate.seconds, &rate.hertz, &rate.nominal_hertz,
                           &rate.flops_per_second, &rate.vector_per_second, &rate.scalar_per_second,
                           &rate.bytes_per_second));
        PUSH(run->pool, rates, rate);
    }
    return rates;
}

double rates_seconds(CpuRates rates)
{
    double seconds = MISSING;
    EACH (rate, rates)
        seconds = fmax(seconds, rate->seconds);
    return seconds;
}

void rates_add(CpuRates rates, Quantities *quantities)
{
    if (!rates.count)
        return;
    double flop_rate = 0, byte_rate = 0, flops = 0, bytes = 0, vector = 0, scalar = 0;
    Spread hertz = {0};
    EACH (rate, rates) {
        if (rate->calls == 0 || rate->seconds == 0)
            continue; /* This CPU never entered the region, and has no rates. */
        flop_rate += rate->flops_per_second;
        byte_rate += rate->bytes_per_second;
        flops += rate->flops_per_second * rate->seconds;
        bytes += rate->bytes_per_second * rate->seconds;
        vector += rate->vector_per_second * rate->seconds;
        scalar += rate->scalar_per_second * rate->seconds;
        spread_add(&hertz, rate->hertz > 0 ? rate->hertz : MISSING, 0);
    }
    if (rates_seconds(rates) == 0)
        return;
    quantities_add(quantities, "gflops_per_second", flop_rate / 1e9);
    quantities_add(quantities, "flops", flops);
    quantities_add(quantities, "fp_vector", vector);
    quantities_add(quantities, "fp_scalar", scalar);
    quantities_add(quantities, "ghz", spread_mean(hertz) / 1e9);

    /*
     * One CPU counts the memory traffic of its whole socket. No traffic means that that CPU is not
     * among these.
     */
    if (!(byte_rate > 0))
        return;
    quantities_add(quantities, "memory_gb_per_second", byte_rate / 1e9);
    quantities_add(quantities, "memory_bytes_moved", bytes);
    quantities_add(quantities, "flops_per_byte", flop_rate / byte_rate);
}
