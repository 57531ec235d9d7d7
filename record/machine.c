#include "record/machine.h"

#include <pwd.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "base/cpu_set.h"
#include "base/environment.h"
#include "base/text.h"
#include "record/proc.h"
#include "record/rank.h"
#include "store/vocabulary.h"

#define CPU_FOLDER "/sys/devices/system/cpu/"

static void add(Pool *pool, Settings *settings, const char *name, Span value)
{
    if (value.length)
        PUSH(pool, *settings, (Setting){.name = name, .value = span_copy(pool, value)});
}

/*
 * Returns the selected word of a setting such as "always [madvise] never", or else the whole text.
 */
static Span chosen_in(Span text)
{
    const char *open = span_find(text, "["), *close = span_find(text, "]");
    return open && close > open ? span_between(open + 1, close) : text;
}

static Settings machine_settings(Pool *pool, const struct utsname *system)
{
    static const struct {
        const char *name, *path;
    } files[] = {
        {"Hardware Threads (SMT)", CPU_FOLDER "smt/control"},
        {"Frequency Driver", CPU_FOLDER "cpu0/cpufreq/scaling_driver"},
        {"Frequency Governor", CPU_FOLDER "cpu0/cpufreq/scaling_governor"},
        {"NUMA Node Numbers", "/sys/devices/system/node/online"},
        {"NUMA Balancing", "/proc/sys/kernel/numa_balancing"},
        {"Huge Pages", "/sys/kernel/mm/transparent_hugepage/enabled"},
        {"perf_event_paranoid", "/proc/sys/kernel/perf_event_paranoid"},
    };
    Settings settings = {0};
    add(pool, &settings, PROPERTY_OS, span_of(system->release));
    add(pool, &settings, PROPERTY_ARCHITECTURE, span_of(system->machine));
    add(pool, &settings, PROPERTY_CPU, proc_value(proc_read(pool, "/proc/cpuinfo"), "model name"));
    add(pool, &settings, "Node Memory", proc_value(proc_read(pool, "/proc/meminfo"), "MemTotal"));
    for (size_t i = 0; i < COUNT_OF(files); i++)
        add(pool, &settings, files[i].name, chosen_in(proc_read(pool, "%s", files[i].path)));
    return settings;
}

/* The environment is asked first, because thousands of ranks would swamp a directory server. */
static const char *user_name(Pool *pool)
{
    if (getenv("USER"))
        return getenv("USER");
    const struct passwd *entry = getpwuid(getuid());
    return entry ? pool_copy(pool, entry->pw_name) : NULL;
}

static double count_cpus(Pool *pool, Span list)
{
    return cpu_list_count(span_copy(pool, list));
}

/*
 * Returns the number of CPUs that were allocated to the job on this node, or MISSING. They count as
 * allocated only if Slurm says so or if someone narrowed the job's affinity, so a plain job on a
 * workstation has no allocation. A rank's own affinity does not count, because its launcher chose
 * it.
 */
static double given_cpus(Pool *pool, const Facts *facts, double allowed)
{
    const char *by_slurm = getenv("SLURM_CPUS_ON_NODE");
    double allocated = by_slurm ? parse_amount(span_of(by_slurm)) : MISSING;
    if (known(facts->rank))
        return allocated;
    double unbound =
        count_cpus(pool, proc_value(proc_read(pool, "/proc/1/status"), "Cpus_allowed_list"));
    return known(allocated) || allowed < unbound ? fmin(allocated, allowed) : MISSING;
}

void describe_machine(Pool *pool, Facts *facts)
{
    struct utsname system = {0};
    uname(&system);
    Span cpus = proc_value(proc_read(pool, "/proc/self/status"), "Cpus_allowed_list");
    facts->host = pool_copy(pool, system.nodename);
    facts->user = user_name(pool);
    facts->job = batch_job_id();
    facts->cpus = cpus.length ? span_copy(pool, cpus) : NULL;
    facts->node_cpus = (double)sysconf(_SC_NPROCESSORS_ONLN);
    facts->threads_per_core =
        count_cpus(pool, proc_read(pool, CPU_FOLDER "cpu0/topology/thread_siblings_list"));
    facts->given_cpus = given_cpus(pool, facts, cpu_list_count(facts->cpus));
    facts->node_load = proc_column(proc_read(pool, "/proc/loadavg"), 0);
    facts->machine = machine_settings(pool, &system);
}

Settings recorded_environment(Pool *pool, bool keeps_all)
{
    Settings settings = {0};
    for (char **variable = environ; *variable; variable++) {
        const char *equals = strchr(*variable, '=');
        const char *name = equals ? span_copy(pool, span_between(*variable, equals)) : NULL;
        if (name && (keeps_all || environment_is_safe(name, equals + 1)))
            PUSH(pool, settings, (Setting){.name = name, .value = equals + 1});
    }
    return settings;
}

const char *command_line(Pool *pool, Strings words)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
                                "_./=:,+-@%";
    Text line = text_new(pool);
    EACH (word, words) {
        bool is_plain = (*word)[0] && !(*word)[strspn(*word, plain)];
        text_join(&line, " ", is_plain ? *word : "'");
        for (const char *at = *word; !is_plain && *at; at++)
            text_add_span(&line, *at == '\'' ? span_of("'\\''") : (Span){at, 1});
        text_add(&line, is_plain ? "" : "'");
    }
    return line.data;
}
