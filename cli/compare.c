#include "cli/output.h"
#include "cli/rank_sides.h"
#include "cli/say.h"
#include "cli/sides.h"
#include "render/report.h"

static Status write_comparison(Request *request, const Inputs *inputs, ComparedSides sides)
{
    const Comparison *comparison = comparison_of(request->pool, sides, &request->compare);
    request->report.comparison = comparison;
    /*
     * If a run is incomplete, the page is still written, so that it replaces any earlier verdict at
     * that path.
     */
    Status status = comparison->has_incomplete_run ? STATUS_DONE : sides_report_caveats(request);
    if (!status)
        status = sides_write(request, inputs, comparison->sides);
    return status ? status : sides_refuse(request, comparison->refusal);
}

static Status run(Request *request)
{
    rank_sides_gather(request, 2);
    if (request->operands.count < 2 || request->operands.count > REPORT_SIDE_LIMIT)
        return say_misuse(request,
                          "name 2 to %d sides. The repetitions of a side go in one folder, or "
                          "under one selector. To see a single job, use 'hpcbrief report'.",
                          REPORT_SIDE_LIMIT);
    if (request->ingest.part.to > 0)
        return say_misuse(request,
                          "--time with an end would make all sides equally long. Give only "
                          "its start, as in --time 2.., or use --focus.");
    Inputs inputs = {0};
    ComparedSides sides = {0};
    Status status = output_choose_format(request, "html");
    if (!status)
        status = sides_load(&inputs, request, &sides);
    if (!status && sides.count)
        status = write_comparison(request, &inputs, sides);
    inputs_close(&inputs);
    return status;
}

const Command compare_command = {
    .name = "compare",
    .operands = "BASE OTHER...",
    .summary = "say what changed between runs, and whether it is more than noise",
    .about = "Compares each OTHER with BASE. Each argument is a file, a folder or a selector, and "
             "the runs in it count as repetitions. With three or more runs on each side, a "
             "statistical test tells a real change from noise.",
    .options = "output format tolerance varying scaling rank " RULE_OPTIONS PAGE_OPTIONS
        PART_OPTIONS INPUT_OPTIONS,
    .formats = "html|text|markdown|json|xml",
    .examples = "  hpcbrief compare before/ after/\n"
                "  hpcbrief compare gcc/ clang/ icx/ --varying compiler -o compilers.html\n"
                "  hpcbrief compare --db runs.db @branch=main @branch=tiling --format markdown\n",
    .run = run,
};
