#include "analysis/code/attainable.h"

#include "analysis/spread.h"
#include "analysis/time/length.h"
#include "analysis/time/thread_account.h"

/* Two speedups differ if they are apart by this much, and also by this share of the larger gain. */
#define LEAST_DIFFERENCE 0.02
#define LEAST_PART_OF_GAIN 0.1

/*
 * Returns the share of the run that one second of a loop stands for. Each loop may have a different
 * busiest thread, so the loops' sum is scaled down to the time of the longest thread.
 */
static double share_per_second(Run *run, const Source *source)
{
    double sum = 0, length = source_duration(run, source);
    EACH (loop, loops_in(run, source)->all)
        sum += known_or(loop_seconds(loop), 0);
    const Account *account = thread_account(run, source);
    bool has_threads = account && account->is_timed && account->places->threads.count;
    double most = has_threads ? length - account_off_cpu(account) : length;
    return ratio(fmin(ratio(most, sum), 1), length);
}

static const void *compute_curve(Run *run, const void *source, int64_t change)
{
    Curve *curve = NEW(run->pool, Curve);
    double scale = share_per_second(run, source);
    EACH (loop, loops_in(run, source)->all) {
        double gain = scale * loop_seconds(loop) * loop_saving(loop, (WhatIf)change);
        if (known(gain))
            PUSH(run->pool, *curve, (CurvePoint){.loop = loop, .gain = gain});
    }
    curve_accumulate(curve);
    return curve;
}

const Curve *attainable_curve(Run *run, const Source *source, WhatIf change)
{
    return run_memo(run, compute_curve, source, change);
}

bool speedups_differ(double by_shares, double attainable)
{
    double gain = fmax(by_shares, attainable) - 1;
    return fabs(by_shares - attainable) >= fmax(LEAST_DIFFERENCE, LEAST_PART_OF_GAIN * gain);
}

bool curves_differ(Run *run, const Source *source)
{
    for (WhatIf change = 0; change < WHAT_IF_COUNT; change++)
        if (speedups_differ(curve_speedup(speedup_curve(run, source, change)),
                            curve_speedup(attainable_curve(run, source, change))))
            return true;
    return false;
}

static double if_no_scalar_integer(Run *run, const Source *source)
{
    return curve_speedup(attainable_curve(run, source, IF_NO_SCALAR_INTEGER));
}

static double if_fp_vectorised(Run *run, const Source *source)
{
    return curve_speedup(attainable_curve(run, source, IF_FP_VECTORISED));
}

static double if_fully_vectorised(Run *run, const Source *source)
{
    return curve_speedup(attainable_curve(run, source, IF_FULLY_VECTORISED));
}

static double if_only_fp(Run *run, const Source *source)
{
    return curve_speedup(attainable_curve(run, source, IF_ONLY_FP));
}

static double if_perfect_flow(Run *run, const Source *source)
{
    double seconds = MISSING;
    EACH (loop, loops_in(run, source)->all)
        seconds = add_known(seconds, loop_seconds(loop) * saving_without_branches(loop));
    return ratio(1, 1 - seconds * share_per_second(run, source));
}

/*
 * Returns the spread of the workers' waiting, as shares of the run. It is empty unless the source
 * times threads.
 */
static Spread waiting_shares(Run *run, const Source *source)
{
    const Account *account = thread_account(run, source);
    Spread shares = {0};
    if (account && account->is_timed && account->places->threads.count)
        EACH (worker, account->workers)
            spread_add(&shares, worker_waiting(worker) / account->length, 0);
    return spread_result(shares);
}

static double if_perfect_runtime(Run *run, const Source *source)
{
    return ratio(1, 1 - waiting_shares(run, source).min);
}

static double if_perfect_balance(Run *run, const Source *source)
{
    return ratio(1, 1 - spread_mean(waiting_shares(run, source)));
}

/* clang-format off */
#define ATTAINABLE(name, change) \
    {{"attainable_" #name, "Attainable with " change, UNIT_FACTOR, .good = 1.1, .bad = 2}, \
     .compute = if_##name}

const MetricSpec attainable_metrics[] = {
    ATTAINABLE(perfect_flow, "perfect flow"),
    ATTAINABLE(perfect_runtime, "perfect runtimes"),
    ATTAINABLE(perfect_balance, "perfect balance"),
    ATTAINABLE(no_scalar_integer, "no scalar integer"),
    ATTAINABLE(fp_vectorised, "FP vectorised"),
    ATTAINABLE(fully_vectorised, "full vectorisation"),
    ATTAINABLE(only_fp, "only FP"),
    {{NULL}},
};
/* clang-format on */

static void fill_curves(Table *table)
{
    for (WhatIf change = 0; change < WHAT_IF_COUNT; change++)
        add_curve_rows(table, change, attainable_curve(table->run, table->source, change));
}

const TableSpec attainable_curves_table = {
    .name = "attainable_curves",
    .help = "the same as speedup_curves, from the busiest thread's seconds",
    .columns = curve_columns,
    .needs = "loop_model",
    .fill = fill_curves,
    .is_large = true,
};
