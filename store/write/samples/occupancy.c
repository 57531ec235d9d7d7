#include "store/write/samples/occupancy.h"

enum { INSTANTS = 2048, CPU_LIMIT = 8192 };

#define FIRST_SPACING (1.0 / 8192) /* seconds */
#define LATEST_TIME 1e12           /* Later times are nonsense, and would overflow an index. */

/* Counts the job's threads on one CPU at one instant. */
typedef struct {
    uint8_t running, ready;
} Probe;

typedef struct {
    double number;
    /* Instant n is at the time n * spacing, and is stored at the index n % INSTANTS. */
    Probe *probes;
} Cpu;

struct Occupancy {
    Pool *pool;
    Interner numbers;
    LIST(Cpu) cpus;
    double first, last, spacing;
};

Occupancy *occupancy_new(Pool *pool)
{
    Occupancy *occupancy = NEW(pool, Occupancy);
    *occupancy = (Occupancy){.pool = pool,
                             .numbers = {pool},
                             .first = MISSING,
                             .last = MISSING,
                             .spacing = FIRST_SPACING};
    return occupancy;
}

/* Returns the first instant at or after that time. */
static int64_t instant_from(const Occupancy *occupancy, double time)
{
    return (int64_t)ceil(time / occupancy->spacing);
}

static void drop_odd_instants(Occupancy *occupancy)
{
    EACH (cpu, occupancy->cpus) {
        Probe kept[INSTANTS] = {{0}};
        int64_t end = instant_from(occupancy, occupancy->last);
        for (int64_t n = instant_from(occupancy, occupancy->first); n < end; n++)
            if (n % 2 == 0)
                kept[n / 2 % INSTANTS] = cpu->probes[n % INSTANTS];
        memcpy(cpu->probes, kept, sizeof kept);
    }
    occupancy->spacing *= 2;
}

static Probe *probes_of(Occupancy *occupancy, double number)
{
    double key = number >= 0 && number < CPU_LIMIT ? number : -1;
    size_t index = intern(&occupancy->numbers, KEY(key));
    if (index == occupancy->cpus.count)
        PUSH(occupancy->pool, occupancy->cpus,
             (Cpu){key, NEW_ARRAY(occupancy->pool, Probe, INSTANTS)});
    return occupancy->cpus.items[index].probes;
}

bool occupancy_cover(Occupancy *occupancy, double start, double stop)
{
    if (!(start >= 0 && start < stop && stop < LATEST_TIME))
        return false;
    double first = fmin(occupancy->first, start), last = fmax(occupancy->last, stop);
    while ((last - first) / occupancy->spacing >= INSTANTS - 1)
        drop_odd_instants(occupancy);
    occupancy->first = first;
    occupancy->last = last;
    return true;
}

void occupancy_add(Occupancy *occupancy, CpuDemand demand)
{
    if (!occupancy_cover(occupancy, demand.start, demand.stop))
        return;
    Probe *probes = probes_of(occupancy, demand.cpu);
    int64_t end = instant_from(occupancy, demand.stop);
    for (int64_t n = instant_from(occupancy, demand.start); n < end; n++) {
        uint8_t *count =
            demand.is_running ? &probes[n % INSTANTS].running : &probes[n % INSTANTS].ready;
        *count += *count < UINT8_MAX;
    }
}

double occupancy_asleep_seconds(const Occupancy *occupancy)
{
    if (!occupancy->cpus.count)
        return MISSING;
    double seconds = 0;
    int64_t end = instant_from(occupancy, occupancy->last);
    for (int64_t n = instant_from(occupancy, occupancy->first); n < end; n++) {
        int threads = 0;
        EACH (cpu, occupancy->cpus)
            threads += cpu->probes[n % INSTANTS].running + cpu->probes[n % INSTANTS].ready;
        seconds += threads ? 0 : occupancy->spacing;
    }
    return seconds;
}

void occupancy_write(const Occupancy *occupancy, Writer *writer, int64_t node)
{
    EACH (cpu, occupancy->cpus) {
        double running = 0, shared = 0, taken = 0;
        for (const Probe *probe = cpu->probes; probe < cpu->probes + INSTANTS; probe++) {
            running += probe->running > 0;
            shared += fmax(probe->running + probe->ready - 1, 0);
            taken += probe->ready && !probe->running;
        }
        if (cpu->number >= 0)
            writer_put(
                writer, "cpu_time(node, cpu, running_seconds, shared_seconds, taken_seconds)",
                VALUES(NUMBER(node), NUMBER(cpu->number), NUMBER(running * occupancy->spacing),
                       NUMBER(shared * occupancy->spacing), NUMBER(taken * occupancy->spacing)));
    }
}
