#include "analysis/verdict.h"

#include "analysis/gpu.h"
#include "analysis/rules/rule.h"

const Finding *verdict_finding(Run *run)
{
    Findings findings = diagnosis_of(run)->findings;
    if (!findings.count || findings.items[0]->severity == SEVERITY_NOTE)
        return NULL;
    const Finding *first = findings.items[0];
    EACH (child, findings)
        if ((*child)->parent == first && (*child)->is_cause && (*child)->share >= first->share / 3)
            return *child;
    return first;
}

static bool lacks(const Diagnosis *diagnosis, const char *needs)
{
    EACH (unchecked, diagnosis->unchecked)
        if (matches_any(unchecked->needs, needs))
            return true;
    return false;
}

/* A run is called healthy only as far as something could be checked. */
static const char *key_without_finding(Run *run)
{
    const Diagnosis *diagnosis = diagnosis_of(run);
    if (lacks(diagnosis, "longer-run|more-samples"))
        return "verdict.too-short";
    if (!diagnosis->passed.count)
        return "verdict.unknown";
    const Balance *balance = balance_of(run, 0);
    if (balance && balance->ranks.count > 1)
        return "verdict.parallel";
    return functions_of(run) ? "verdict.healthy" : "verdict.partial";
}

static const Function *hottest_function(Run *run)
{
    const Functions *functions = functions_of(run);
    return functions && functions->all.count ? functions->all.items : NULL;
}

Phrase verdict_of(Run *run)
{
    const Finding *finding = verdict_finding(run);
    if (finding)
        return finding_phrase(finding, finding_key(run->pool, finding, "verdict"));
    const Function *hottest = hottest_function(run);
    const Table *kernels = table_of(run, &gpu_kernels_table, 0);
    double wall =
        known_or(metric_value(run, "wall_seconds"), metric_value(run, "profiled_seconds"));
    return (Phrase){
        key_without_finding(run),
        {
            {"wall", UNIT_SECONDS, NUMBER(wall)},
            COUNT_BLANK("ranks", metric_value(run, "ranks")),
            SHARE_BLANK("efficiency", metric_value(run, "parallel_efficiency")),
            CODE_BLANK("function", hottest ? hottest->name : NULL),
            SHARE_BLANK("share", hottest ? hottest->self_percent / 100 : MISSING),
            CODE_BLANK("kernel", kernels->rows.count ? table_text(kernels, 0, "name") : NULL),
            SHARE_BLANK("kernel-share",
                        kernels->rows.count ? table_number(kernels, 0, "percent") / 100 : MISSING),
        }};
}
