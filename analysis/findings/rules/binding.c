#include "analysis/findings/rules/binding.h"

#include "analysis/run_store.h"
#include "base/cpu_set.h"
#include "store/vocabulary.h"

/*
 * Returns the setting that binds the threads, such as "OMP_PLACES={0}", or NULL. The first variable
 * in the list that is set overrides the others.
 */
static const char *binding_setting(Run *run)
{
    static const char *const names[] = {"KMP_AFFINITY", "GOMP_CPU_AFFINITY", "OMP_PLACES",
                                        "OMP_PROC_BIND"};
    const char *policy = run_property(run, SECTION_ENVIRONMENT, "OMP_PROC_BIND");
    if (policy && matches_any(policy, "master*|primary*"))
        return pool_printf(run->pool, "OMP_PROC_BIND=%s", policy);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *value = run_property(run, SECTION_ENVIRONMENT, names[i]);
        if (value)
            return pool_printf(run->pool, "%s=%s", names[i], value);
    }
    return NULL;
}

static const ThreadUsage *usage_of(const Worker *worker)
{
    EACH (thread, worker->threads)
        if ((*thread)->place == worker->thread)
            return (*thread)->usage;
    return worker->usage ? busiest_thread_usage(worker->usage) : NULL;
}

void add_binding(Run *run, Finding *finding, const Worker *worker)
{
    const ThreadUsage *thread = usage_of(worker);
    double allowed = thread ? cpu_list_count(thread->cpus) : MISSING;
    if (!thread || !(allowed < source_measure(run, finding->source, MEASURE_NODE_CPUS)))
        return;
    finding_add(finding,
                (Argument){.name = "bound", .unit = UNIT_TEXT, .value = TEXT(thread->cpus)});
    if (allowed < cpu_list_count(thread->tree->cpus))
        finding_add(finding, CODE_ARG("setting", binding_setting(run)));
    else
        finding_add(finding, FLAG_ARG("confined", true));
}
