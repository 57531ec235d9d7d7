/* Stores an execution's blocks as regions, counters and rates. */
#include "ingest/likwid/execution.h"

#include "store/write/counters.h"
#include "store/write/locations.h"

#define CYCLE_EVENTS "CPU_CLK_UNHALTED_*|CPU_CLOCKS_UNHALTED|ACTUAL_CPU_CLOCK|MAX_CPU_CLOCK"
#define INSTRUCTION_EVENTS "INSTR_RETIRED_ANY|RETIRED_INSTRUCTIONS"

/* The units of the metrics that add up over CPUs, and the metrics that one CPU of a socket has. */
#define SUMMED_METRICS "*/s|*/s[]]|*Bytes[]]|*[[]J[]]|*[[]W[]]"
#define SOCKET_METRICS "Memory *|*[[]J[]]|*[[]W[]]"

/*
 * The report has better figures for these. The intensity is one thread's flops by a socket's bytes.
 */
#define NEEDLESS_METRICS "Runtime*|CPI|IPC|Operational intensity*"

/* A register of 48 bits that has failed reads 2^48 - 1, which likwid-mpirun rounds. */
#define FAILED_COUNT 281474976710655.0
#define ROUNDING 1e-6
#define MOST_MBYTES_PER_SECOND 1e7
#define MOST_MFLOPS 1e7

/* Below this, the time with an exponent has more digits than the one with six decimals. */
#define EXPONENT_SECONDS 5e-5

typedef LIST(const Block *) Blocks;

/* What a column's heading says. */
typedef struct {
    const char *scope, *host;
    double rank;
} Cpu;

typedef struct {
    Writer *writer;
    CounterWriter *counters;
    const Execution *execution;
    Interner ranks; /* numbered in rising order */
} Output;

static double figure_at(const Block *block, BlockFigure figure, size_t column)
{
    return block->figures[figure] ? block->figures[figure][column] : MISSING;
}

static double column_seconds(const Block *block, size_t column)
{
    double marked = figure_at(block, FIGURE_MARKER_SECONDS, column);
    double metric = figure_at(block, FIGURE_SECONDS, column);
    return marked >= EXPONENT_SECONDS || !(metric > 0) ? known_or(marked, metric) : metric;
}

static double block_seconds(const Block *block)
{
    double seconds = MISSING;
    for (size_t i = 0; i < block->columns.count; i++)
        seconds = fmax(seconds, column_seconds(block, i));
    return seconds;
}

static double largest(const Block *block, const double *row)
{
    double most = MISSING;
    for (size_t i = 0; row && i < block->columns.count; i++)
        most = fmax(most, row[i]);
    return most;
}

/* The sum of the other columns would pass for the whole, so a row is withheld entirely. */
static void withhold(const Block *block, double *row)
{
    for (size_t i = 0; row && i < block->columns.count; i++)
        row[i] = MISSING;
}

static bool has_failed(const Block *block, const BlockEvent *event, bool has_instructions)
{
    for (size_t i = 0; i < block->columns.count; i++)
        if (!known(event->counts[i]) || fabs(event->counts[i] / FAILED_COUNT - 1) < ROUNDING)
            return true;
    return has_instructions && largest(block, event->counts) == 0 &&
           matches_any(event->name, CYCLE_EVENTS);
}

static void withhold_impossible(Block *block, Interner *withheld)
{
    bool has_instructions = false;
    EACH (event, block->events)
        has_instructions |=
            matches_any(event->name, INSTRUCTION_EVENTS) && largest(block, event->counts) > 0;
    EACH (event, block->events)
        if (has_failed(block, event, has_instructions)) {
            withhold(block, event->counts);
            block->metrics.count = 0; /* Nothing tells which of them rest on this event. */
            intern(withheld, span_of(event->name));
        }
    if (largest(block, block->figures[FIGURE_MEMORY_MBYTES]) > MOST_MBYTES_PER_SECOND) {
        withhold(block, block->figures[FIGURE_MEMORY_MBYTES]);
        block->metrics.count = 0;
        intern(withheld, span_of("the memory bandwidth"));
    }
    for (BlockFigure figure = FIGURE_MFLOPS; figure <= FIGURE_SCALAR_MUOPS; figure++)
        if (largest(block, block->figures[figure]) > MOST_MFLOPS) {
            withhold(block, block->figures[figure]);
            block->metrics.count = 0;
            intern(withheld, span_of("the floating-point rate"));
        }
}

static void check_values(Writer *writer, Execution *execution, const char *file_name)
{
    enum { MOST_NAMED = 6 };
    Interner withheld = {writer->pool};
    EACH (block, execution->blocks)
        withhold_impossible(block, &withheld);
    Text names = text_new(writer->pool);
    for (size_t i = 0; i < withheld.keys.count && i < MOST_NAMED; i++)
        text_join(&names, ", ", withheld.keys.items[i].at);
    if (names.length)
        writer_warn(writer, "impossible-counts",
                    "%s: counters overflowed or did not count, so these are left out: %s%s. Check "
                    "that LIKWID supports this processor and may read its registers.",
                    file_name, names.data, withheld.keys.count > MOST_NAMED ? " and more" : "");
}

/* A scope's name leaves out the host, which --redact must be able to hide. */
static Cpu cpu_of(Pool *pool, const char *heading)
{
    Span rest = span_of(heading), host, rank, cpu;
    if (span_split(&rest, ':', &host) && span_split(&rest, ':', &rank) &&
        span_split(&rest, ':', &cpu) && is_digits(rank) && is_digits(cpu))
        return (Cpu){.scope = pool_printf(pool, "rank %s, CPU %s", span_copy(pool, rank),
                                          span_copy(pool, cpu)),
                     .host = span_copy(pool, host),
                     .rank = parse_number(rank)};
    bool is_numbered = matches_any(heading, "Core [0-9]*|HWThread [0-9]*");
    return (Cpu){.scope = is_numbered ? pool_printf(pool, "CPU%s", strchr(heading, ' ')) : heading,
                 .rank = MISSING};
}

static int by_rank(const void *left, const void *right)
{
    return COMPARE(((const Cpu *)left)->rank, ((const Cpu *)right)->rank);
}

static void write_ranks(Output *output)
{
    Pool *pool = output->writer->pool;
    Interner seen = {pool};
    LIST(Cpu) cpus = {0};
    EACH (block, output->execution->blocks)
        EACH (heading, block->columns)
            if (intern_is_new(&seen, span_of(*heading)) && known(cpu_of(pool, *heading).rank))
                PUSH(pool, cpus, cpu_of(pool, *heading));
    SORT(cpus, by_rank);
    EACH (cpu, cpus)
        if (intern_is_new(&output->ranks, KEY(cpu->rank))) {
            ProcessRow process = process_row((int64_t)output->ranks.keys.count, cpu->rank);
            process.host = cpu->host;
            writer_process(output->writer, process);
        }
}

static int64_t process_of(const Output *output, Cpu cpu)
{
    return known(cpu.rank) ? (int64_t)intern_find(&output->ranks, KEY(cpu.rank)) + 1 : 0;
}

static bool same_columns(const Block *a, const Block *b)
{
    bool is_same = a->columns.count == b->columns.count;
    for (size_t i = 0; is_same && i < a->columns.count; i++)
        is_same = same(a->columns.items[i], b->columns.items[i]);
    return is_same;
}

/* A rate in units rather than millions, from the first group that has it. */
static double rate_at(Blocks groups, BlockFigure figure, size_t column)
{
    EACH (group, groups)
        if ((*group)->figures[figure])
            return 1e6 * (*group)->figures[figure][column];
    return MISSING;
}

static void write_rates(Output *output, int64_t region, Blocks groups, size_t column, Cpu cpu)
{
    double flops = add_known(rate_at(groups, FIGURE_DOUBLE_MFLOPS, column),
                             rate_at(groups, FIGURE_SINGLE_MFLOPS, column));
    writer_put(output->writer,
               "counter_rate(region, scope, process, calls, seconds, flops_per_second,"
               " vector_per_second, scalar_per_second, bytes_per_second, hertz,"
               " nominal_hertz, is_marked)",
               VALUES(NUMBER(region), NUMBER(counters_scope(output->counters, cpu.scope)),
                      NUMBER(process_of(output, cpu)),
                      NUMBER(figure_at(groups.items[0], FIGURE_CALLS, column)),
                      NUMBER(column_seconds(groups.items[0], column)),
                      NUMBER(known_or(flops, rate_at(groups, FIGURE_MFLOPS, column))),
                      NUMBER(rate_at(groups, FIGURE_PACKED_MUOPS, column)),
                      NUMBER(rate_at(groups, FIGURE_SCALAR_MUOPS, column)),
                      NUMBER(rate_at(groups, FIGURE_MEMORY_MBYTES, column)),
                      NUMBER(rate_at(groups, FIGURE_CLOCK_MHZ, column)),
                      NUMBER(output->execution->nominal_hertz),
                      NUMBER(groups.items[0]->region != NULL)));
}

/* An event comes from the first group that has it, scaled to the time of the first of all. */
static void write_counts(Output *output, int64_t region, Blocks groups, const Cpu *cpus)
{
    CounterWriter *counters = output->counters;
    Interner names = {output->writer->pool};
    EACH (item, groups) {
        const Block *group = *item;
        size_t taken = names.keys.count;
        double scale =
            item == groups.items ? 1 : ratio(block_seconds(groups.items[0]), block_seconds(group));
        for (size_t i = 0; i < group->columns.count; i++) {
            int64_t scope = cpus[i].scope ? counters_scope(counters, cpus[i].scope) : 0;
            EACH (event, group->events) {
                if (!scope || intern(&names, span_of(event->name)) < taken)
                    continue;
                Count count = {.counter = counters_named(counters, event->name),
                               .region = region,
                               .value = event->counts[i] * scale};
                counters_add(counters, process_of(output, cpus[i]), count);
                if (!event->is_of_socket || count.value != 0)
                    counters_add_to_scope(counters, scope, count);
            }
        }
    }
    counters_flush(counters);
}

static void write_metric(Output *output, int64_t region, size_t id, const Block *block,
                         const BlockMetric *metric)
{
    bool is_of_socket = matches_any(metric->name, SOCKET_METRICS);
    double sum = 0, count = 0, least = MISSING, most = MISSING;
    for (size_t i = 0; i < block->columns.count; i++) {
        double value = metric->values[i];
        if (!known(value) || figure_at(block, FIGURE_CALLS, i) == 0 || (is_of_socket && value == 0))
            continue;
        sum += value;
        count++;
        least = fmin(least, value);
        most = fmax(most, value);
    }
    if (count > 0)
        writer_put(output->writer, "group_metric(region, id, name, total, mean, least, most)",
                   VALUES(NUMBER(region), NUMBER(id), TEXT(metric->name),
                          NUMBER(matches_any(metric->name, SUMMED_METRICS) ? sum : MISSING),
                          NUMBER(sum / count), NUMBER(least), NUMBER(most)));
}

static void write_metrics(Output *output, int64_t region, Blocks groups)
{
    Interner names = {.pool = output->writer->pool};
    EACH (group, groups)
        EACH (metric, (*group)->metrics)
            if (!matches_any(metric->name, NEEDLESS_METRICS) &&
                intern_is_new(&names, span_of(metric->name)))
                write_metric(output, region, names.keys.count, *group, metric);
}

/* `lead` is the region's longest block. Its other groups add what that one did not count. */
static void write_region(Output *output, int64_t region, const Block *lead, Blocks all)
{
    Pool *pool = output->writer->pool;
    Blocks groups = {0};
    PUSH(pool, groups, lead);
    EACH (block, all)
        if (*block != lead && same_columns(*block, lead))
            PUSH(pool, groups, *block);
    Interner scopes = {pool};
    Cpu *cpus = NEW_ARRAY(pool, Cpu, lead->columns.count);
    for (size_t i = 0; i < lead->columns.count; i++) {
        Cpu cpu = cpu_of(pool, lead->columns.items[i]);
        if (!intern_is_new(&scopes, span_of(cpu.scope)))
            continue; /* A CPU that is listed twice was counted once. */
        cpus[i] = cpu;
        write_rates(output, region, groups, i, cpu);
    }
    write_counts(output, region, groups, cpus);
    write_metrics(output, region, groups);
}

static const Block *longest(Blocks blocks)
{
    const Block *lead = blocks.items[0];
    EACH (block, blocks)
        if (block_seconds(*block) > known_or(block_seconds(lead), -1))
            lead = *block;
    return lead;
}

static void warn_of_turns(Writer *writer, Blocks groups)
{
    double seconds = 0;
    EACH (group, groups)
        seconds += known_or(block_seconds(*group), 0);
    if (groups.count > 1)
        writer_warn(writer, "groups-took-turns",
                    "%zu event groups took turns for %.3g s in all. The time and the counts are "
                    "those of the longest turn, and the rates are estimates. Measure one group at "
                    "a time.",
                    groups.count, seconds);
}

static void describe(Writer *writer, const Execution *execution)
{
    Interner seen = {writer->pool};
    Text groups = text_new(writer->pool);
    EACH (block, execution->blocks)
        if (block->group && intern_is_new(&seen, span_of(block->group)))
            text_join(&groups, ", ", block->group);
    writer->tool = "LIKWID";
    writer_describe(writer, CONTENT_TECHNICAL, SECTION_EXPERIMENT, PROPERTY_CPU,
                    execution->cpu_name);
    writer_describe(writer, CONTENT_TECHNICAL, SECTION_EXPERIMENT, PROPERTY_ARCHITECTURE,
                    execution->cpu_type);
    writer_describe(writer, CONTENT_TECHNICAL, SECTION_TOOL, "Event groups", groups.data);
}

void likwid_write(Writer *writer, Execution *execution, const char *file_name)
{
    Pool *pool = writer->pool;
    Output output = {.writer = writer,
                     .counters = counters_new(writer),
                     .execution = execution,
                     .ranks = {pool}};
    check_values(writer, execution, file_name);
    describe(writer, execution);
    write_ranks(&output);

    Blocks *by_region = NEW_ARRAY(pool, Blocks, execution->blocks.count + 1), leads = {0};
    EACH (block, execution->blocks) {
        int64_t region = block->region ? writer_region(writer, 0, block->region, false) : 0;
        PUSH(pool, by_region[region], block);
    }
    for (size_t region = 1; region <= writer->regions.keys.count; region++) {
        PUSH(pool, leads, longest(by_region[region]));
        write_region(&output, (int64_t)region, LAST(leads), by_region[region]);
    }

    /* Regions may nest, so they have no sum. With markers, the longest stands for the run. */
    Blocks whole = by_region[0];
    if (!whole.count) {
        const char *name = longest(leads)->region;
        whole = by_region[writer_region(writer, 0, name, false)];
        writer_warn(writer, "regions-only",
                    "Only marked regions were measured. The run's time and figures are those of "
                    "the longest, %s.",
                    name);
    }
    write_region(&output, 0, longest(whole), whole);
    writer_measure(writer, MEASURE_WALL_SECONDS, block_seconds(longest(whole)));
    warn_of_turns(writer, whole);
    counters_finish(output.counters);
}
