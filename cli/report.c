#include "render/report.h"
#include "analysis/completeness.h"
#include "analysis/time/allocation.h"
#include "analysis/time/job.h"
#include "cli/document.h"
#include "cli/say.h"
#include "cli/sides.h"

static bool any_has_rank(Runs runs, int64_t rank)
{
    EACH (run, runs)
        if (run_has_rank(*run, rank))
            return true;
    return false;
}

/* A listing of jobs is no experiment, unless they all have one name and ran to their end. */
static bool are_unrelated_jobs(Runs runs)
{
    bool are_alike = true;
    EACH (run, runs) {
        if (!run_is_only_accounting(*run))
            return false;
        are_alike &= same((*run)->app, runs.items[0]->app) && run_is_complete(*run);
    }
    return !are_alike;
}

static Status write_report(Request *request, const Inputs *inputs)
{
    Runs runs = inputs->runs;
    EACH (rank, request->report.ranks)
        if (!any_has_rank(runs, *rank))
            say_warning(request,
                        "the profile holds no rank %lld. `hpcbrief export ranks` lists its ranks.",
                        (long long)*rank);
    Status status = fail_if_strict(request);
    if (!status)
        status = sides_check_varying(request, runs);
    if (status)
        return status;
    request->compare.expects_sizes = true;
    /* --time cut them, so none can be faster. */
    bool are_equally_long = request->ingest.part.to > 0;
    if (runs.count > 1 && runs.count <= REPORT_SIDE_LIMIT && !are_equally_long &&
        !are_unrelated_jobs(runs))
        request->report.comparison = comparison_of_runs(request->pool, runs, &request->compare);
    return document_report(request, inputs, runs, runs);
}

static Status run(Request *request)
{
    Inputs inputs = {0};
    Status status = output_choose_format(request, "html");
    if (!status)
        status = document_prepare(request);
    if (!status)
        status = inputs_load(&inputs, request, request->operands);
    if (!status && inputs.runs.count)
        status = write_report(request, &inputs);
    inputs_close(&inputs);
    return status;
}

const Command report_command = {
    .name = "report",
    .operands = "INPUT...",
    .summary = "write the report of a run, or of several side by side",
    .about = "Writes one self-contained HTML page that says where the time went. Without -o, the "
             "page is named after the run, and other formats go to standard output. An INPUT may "
             "also be a selector of stored runs.",
    .options = "output format rank scaling varying thread " RULE_OPTIONS PAGE_OPTIONS PART_OPTIONS
        INPUT_OPTIONS,
    .formats = "html|text|markdown|json|xml",
    .examples = "  hpcbrief report job.ipm.xml\n"
                "  hpcbrief report before.xml after.xml -o both.html\n"
                "  hpcbrief report --format json job.ipm.xml.gz\n"
                "  hpcbrief report --db runs.db @app=halo,latest\n",
    .run = run,
};
