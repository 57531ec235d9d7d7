#include "render/report.h"
#include "cli/document.h"
#include "render/json.h"

/* LABEL.html in the current folder, whatever the label holds. */
static const char *usual_name(Pool *pool, Runs runs)
{
    char *name = span_copy(pool, utf8_head(runs.items[0]->label, 60));
    for (char *at = name; (at = strpbrk(at, "/ \t\n"));)
        *at = '_';
    name += strspn(name, ".-");
    if (runs.count > 1)
        return pool_printf(pool, "%s+%zu.html", name, runs.count - 1);
    return pool_printf(pool, "%s.html", name[0] ? name : "report");
}

static Status write_document(Request *request, const Inputs *inputs, Outfile *out)
{
    xmlDoc *report = report_build(inputs->runs, &request->report);
    Status status = document_write(request, inputs, report, out);
    xmlFreeDoc(report);
    return status;
}

static Status write_report(Request *request, const Inputs *inputs)
{
    Outfile out;
    if (!request->output && same(request->format, "html"))
        request->output = usual_name(request->pool, inputs->runs);
    Status status = output_open(&out, request, inputs);
    if (status)
        return status;
    if (!same(request->format, "json"))
        return write_document(request, inputs, &out);
    json_write(json_report(inputs->runs), true, out.file);
    return output_close(&out, inputs, STATUS_DONE);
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
    .about =
        "Writes one self-contained page that says where the time went. Without -o it is called "
        "LABEL.html, and other formats go to standard output. An INPUT may also be a selector.",
    .options = "output format rank thread " PAGE_OPTIONS INPUT_OPTIONS,
    .formats = "html|json|xml",
    .examples = "  hpcbrief report job.ipm.xml\n"
                "  hpcbrief report before.xml after.xml -o both.html\n"
                "  hpcbrief report --format json job.ipm.xml.gz\n"
                "  hpcbrief report --db runs.db @app=halo,latest\n",
    .run = run,
};
