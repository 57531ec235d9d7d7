#include "analysis/verdict.h"

#include "analysis/gpu.h"
#include "analysis/rules/code.h"

enum { FEWEST_SAMPLES = 100 };

const Finding *verdict_finding(Run *run)
{
    Findings findings = diagnosis_of(run)->findings;
    if (!findings.count || findings.items[0]->severity == SEVERITY_NOTE)
        return NULL;
    const Finding *first = findings.items[0];
    EACH (child, findings)
        if ((*child)->parent == first && (*child)->is_cause && (*child)->share >= first->share / 2)
            return *child;
    return first;
}

static bool lacks(Run *run, const char *needs)
{
    EACH (unchecked, diagnosis_of(run)->unchecked)
        if (same(unchecked->needs, needs))
            return true;
    return false;
}

/* A run is called healthy only as far as something could be checked. */
static const char *key_without_finding(Run *run, const Function *hottest)
{
    const Balance *balance = balance_of(run, 0);
    bool is_checked = diagnosis_of(run)->passed.count > 0;
    if (lacks(run, "longer-run") || (balance && balance->wall.max < 1 && !hottest))
        return "verdict.too-short";
    if (balance && balance->ranks.count > 1)
        return is_checked ? "verdict.parallel" : "verdict.unknown";
    if (metric_value(run, "samples") < FEWEST_SAMPLES)
        return "verdict.too-thin";
    if (hottest && is_idling(hottest))
        return "verdict.idle";
    if (hottest)
        return is_checked && !is_unresolved(hottest) ? "verdict.healthy" : "verdict.unknown";
    if (table_of(run, &gpu_kernels_table, 0)->rows.count)
        return "verdict.kernels";
    if (balance)
        return "verdict.one-rank";
    if (run_source(run, "gpu_activity"))
        return "verdict.no-kernels";
    if (known(metric_value(run, "mpi_percent")) && !places_of(run))
        return "verdict.totals";
    if (places_of(run))
        return is_checked ? "verdict.partial" : "verdict.unknown";
    return known(fmax(metric_value(run, "ipc"), metric_value(run, "cpus_utilised")))
               ? "verdict.counted"
               : "verdict.unknown";
}

Phrase verdict_of(Run *run)
{
    const Finding *finding = verdict_finding(run);
    if (finding)
        return finding_phrase(finding, finding_key(run->pool, finding, "verdict"));
    const Functions *functions = functions_of(run);
    const Function *hottest = functions && functions->all.count ? functions->all.items : NULL;
    const Table *kernels = table_of(run, &gpu_kernels_table, 0);
    bool has_kernels = kernels->rows.count > 0;
    double wall =
        known_or(metric_value(run, "wall_seconds"), metric_value(run, "profiled_seconds"));
    return (Phrase){
        key_without_finding(run, hottest),
        {
            {"wall", UNIT_SECONDS, NUMBER(wall)},
            COUNT_BLANK("ranks", metric_value(run, "ranks")),
            COUNT_BLANK("samples", metric_value(run, "samples")),
            SHARE_BLANK("efficiency", metric_value(run, "parallel_efficiency")),
            SHARE_BLANK("mpi", metric_value(run, "mpi_percent") / 100),
            CODE_BLANK("function", has_name(hottest) ? hottest->name : NULL),
            CODE_BLANK("module", hottest ? hottest->module : NULL),
            SHARE_BLANK("share", hottest ? hottest->self_percent / 100 : MISSING),
            CODE_BLANK("kernel", has_kernels ? table_text(kernels, 0, "name") : NULL),
            SHARE_BLANK("kernel_share",
                        has_kernels ? table_number(kernels, 0, "percent") / 100 : MISSING),
            {"ipc", UNIT_NUMBER, NUMBER(metric_value(run, "ipc"))},
            {"cores", UNIT_NUMBER, NUMBER(round(100 * metric_value(run, "cpus_utilised")) / 100)},
        }};
}
