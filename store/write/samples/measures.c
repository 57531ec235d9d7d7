/* Writes the measures of a profile as a whole: its length, its unit and what it cannot see. */
#include "store/write/samples/profile.h"

/* Rounded shares that add up to this percentage are taken to be complete. */
#define WHOLE_PERCENT 98

/*
 * Context switch records measure the time on a CPU, so they are preferred to an estimate from
 * cycles.
 */
void settle_seconds(Samples *samples)
{
    double running = 0, weight = 0;
    EACH (thread, samples->threads)
        if (thread->is_sampled && thread->schedule.has_switches) {
            running += thread->schedule.running;
            weight += thread->amount.weight;
        }
    if (samples->unit.is_cycles && running > 0 && weight > 0) {
        samples->unit.seconds_per_weight = running / weight;
        samples->unit.is_cycles = false;
    }
    /*
     * If the samples in focus cannot be converted to seconds, they cannot be compared with the time
     * asleep.
     */
    if (has_focus(samples) && !known(samples->unit.seconds_per_weight)) {
        samples->has_sampled_sleeps = false;
        samples->asleep = (WeightMap){samples->pool};
    }
}

static double unresolved_weight(const Samples *samples)
{
    double weight = 0;
    EACH (node, samples->tree.nodes) {
        Category category = node_category(samples, node);
        if (!samples->tree.functions.items[node->owner].symbol && category != CATEGORY_MPI &&
            category != CATEGORY_OMP)
            weight += node->self.weight;
    }
    return weight;
}

/* If the event is unknown, only a kernel frame can show that the kernel was sampled. */
static bool sees_kernel(const Samples *samples)
{
    if (samples->unit.event)
        return !samples->unit.lacks_kernel;
    EACH (function, samples->tree.functions)
        if (function->is_kernel)
            return true;
    return false;
}

static void write_coverage(const Samples *samples)
{
    double listed = 100 * ratio(samples->all.weight, samples->whole);
    if (listed < WHOLE_PERCENT)
        writer_measure(samples->writer, MEASURE_LISTED_PERCENT, listed);
    if (!sees_kernel(samples))
        writer_flag(samples->writer, MEASURE_LACKS_KERNEL);
}

double longest_weight(const Samples *samples)
{
    double longest = MISSING;
    EACH (thread, samples->threads)
        if (thread->is_sampled && !key_is_idle_task(&thread->key))
            longest = fmax(longest, thread->amount.weight);
    return longest;
}

/*
 * Off-CPU samples have no time stamps. Sleep that does not fit between the other samples must have
 * come before or after them, and so lengthens the run. A focus is scattered over the recording, so
 * it has an elapsed time only if there are such samples.
 */
static double elapsed_seconds(const Samples *samples)
{
    double elapsed = has_focus(samples) ? MISSING : samples->slices.last - samples->slices.first;
    if (!samples->has_sampled_sleeps)
        return elapsed > 0 ? elapsed : MISSING;
    EACH (thread, samples->threads) {
        double life = thread->schedule.last - thread->schedule.first;
        double awake = known_or(thread->amount.weight * samples->unit.seconds_per_weight,
                                thread->sampled_sleep > life ? life : 0);
        elapsed = fmax(elapsed, awake + thread->sampled_sleep);
    }
    return elapsed;
}

void write_measures(const Samples *samples)
{
    Writer *writer = samples->writer;
    double seconds = samples->unit.seconds_per_weight;
    writer_measure(writer, MEASURE_SAMPLES, samples->all.count);
    writer_measure(writer, MEASURE_SAMPLE_WEIGHT,
                   samples->unit.is_share || samples->unit.is_elapsed ? MISSING : samples->whole);
    writer_measure(writer, MEASURE_SECONDS_PER_WEIGHT, seconds);
    writer_measure(writer, MEASURE_SAMPLES_ARE_TIME, samples->unit.is_time);
    if (!samples->unit.is_elapsed)
        writer_measure(writer, MEASURE_CPU_SECONDS, samples->whole * seconds);
    writer_measure(writer, MEASURE_PROFILED_SECONDS, longest_weight(samples) * seconds);
    if (samples->hosts.count == 1)
        writer_measure(writer, MEASURE_ASLEEP_SECONDS,
                       occupancy_asleep_seconds(samples->hosts.items[0].occupancy));
    writer_measure(writer, MEASURE_WALL_SECONDS, elapsed_seconds(samples));
    if (samples->unit.is_clock && !has_focus(samples))
        writer_flag(writer, MEASURE_SAMPLES_ARE_CLOCK);
    if (samples->unit.is_cycles && known(seconds))
        writer_flag(writer, MEASURE_SECONDS_ARE_ESTIMATED);
    if (samples->unit.is_sleep)
        writer_flag(writer, MEASURE_SAMPLES_ARE_SLEEP);
    if (samples->has_sampled_sleeps)
        writer_flag(writer, MEASURE_SLEEPS_ARE_SAMPLED);
    if (!samples->unit.lacks_symbols)
        writer_measure(writer, MEASURE_UNRESOLVED_PERCENT,
                       100 * ratio(unresolved_weight(samples), samples->whole));
    if (samples->has_stacks && !samples->unit.is_elapsed)
        writer_measure(writer, MEASURE_ONE_FRAME_PERCENT,
                       100 * ratio(samples->one_frame_weight, samples->whole));
    write_coverage(samples);
}
