#include "cli/document.h"

#include "base/pipeline.h"
#include "base/sanitizer.h"
#include "base/thread.h"
#include "cli/say.h"
#include "render/export/json_comparison.h"
#include "render/report.h"
#include "render/xslt/templates.h"

/* Ticket systems commonly refuse a larger attachment. */
enum { ATTACHMENT_SIZE = 10 << 20 };

Status document_prepare(Request *request)
{
    if (request->embeds_data && !same(request->format, "html"))
        return say_misuse(request, "only an HTML page can hold the data. Leave out --embed-data.");
    if (!request->embeds_data)
        request->ingest.drop_events = true; /* no page shows them */
    return STATUS_DONE;
}

static Status embed_data(Request *request, const Inputs *inputs, xmlDoc *document)
{
    Error error = {0};
    Text text = text_new(request->pool);
    if (!inputs_pack(inputs, request, &text, &error))
        return say_failure("%s", error.message);
    node_add(xmlDocGetRootElement(document), "data", text.data);
    if (text.length > ATTACHMENT_SIZE && !request->ingest.drop_events)
        say_remark(request, "the data adds %zu MiB to the page. --no-detail may make it smaller.",
                   text.length >> 20);
    return STATUS_DONE;
}

/*
 * Writes the document and closes `out`. After a page, it also prints a short summary and the path.
 */
static Status write_document(Request *request, Templates *templates, xmlDoc *document,
                             const Inputs *inputs, Outfile *out)
{
    Error error = {0};
    Status status = request->embeds_data ? embed_data(request, inputs, document) : STATUS_DONE;
    if (!status)
        status = inputs_check(inputs);
    if (!status && !templates_write(templates, document, request->format, out->file, &error))
        status = say_failure("%s", error.message);
    bool is_page = same(request->format, "html") && out->file != stdout && !out->direct;
    status = output_close(out, inputs, status);
    if (!status && is_page && !request->is_quiet) {
        if (!templates_write(templates, document, "brief", stdout, &error))
            say_warning(request, "%s", error.message);
        say(request, "Wrote %s", request->output);
    }
    return status;
}

/* As much of a label as is safe in the name of a file in the current folder. */
static const char *name_from(Pool *pool, const char *label)
{
    char *name = span_copy(pool, utf8_head(label, 60));
    for (char *at = name; (at = strpbrk(at, "/ \t\n"));)
        *at = '_';
    name += strspn(name, ".-");
    return name[0] ? name : "report";
}

/* LABEL.html, or LABEL+N.html with N further runs. A comparison is BASE-vs-OTHER.html. */
static const char *usual_name(const Request *request, Runs runs)
{
    Pool *pool = request->pool;
    const char *first = name_from(pool, runs.items[0]->label);
    if (runs.count == 1)
        return pool_printf(pool, "%s.html", first);
    if (request->report.focus == FOCUS_RUNS)
        return pool_printf(pool, "%s+%zu.html", first, runs.count - 1);
    if (runs.count == 2)
        return pool_printf(pool, "%s-vs-%s.html", first, name_from(pool, runs.items[1]->label));
    return pool_printf(pool, "%s-vs-%zu-others.html", first, runs.count - 1);
}

/* The two things that a page is made from. Each can be prepared on a thread of its own. */
typedef struct {
    const Request *request;
    Runs runs;
    Templates *templates;
    xmlDoc *document;
} Draft;

static void build_document(void *context)
{
    Draft *draft = context;
    draft->document = report_build(draft->runs, &draft->request->report);
}

static void compile_templates(void *context)
{
    const Draft *draft = context;
    templates_compile(draft->templates, draft->request->format);
    if (same(draft->request->format, "html") && !draft->request->templates)
        templates_compile(draft->templates, "brief");
}

Status document_report(Request *request, const Inputs *inputs, Runs all, Runs shown)
{
    Outfile out;
    bool takes_usual_name = !request->output && same(request->format, "html");
    if (takes_usual_name)
        request->output = usual_name(request, shown);
    Status status = takes_usual_name ? output_open_usual(&out, request, inputs)
                                     : output_open(&out, request, inputs);
    if (status)
        return status;
    if (same(request->format, "json")) {
        json_object *report = json_report(all);
        json_put_comparison(report, request->report.comparison, request->report.check);
        json_write(report, true, out.file);
        return output_close(&out, inputs, STATUS_DONE);
    }
    size_t threads = pipeline_threads(request->ingest.jobs);
    Draft draft = {
        .request = request, .runs = shown, .templates = templates_new(request->templates, threads)};
    tasks_run((Task){build_document, &draft}, (Task){compile_templates, &draft}, threads);
    status = write_document(request, draft.templates, draft.document, inputs, &out);
    /* The process ends next, which frees these large trees much faster than libxml2 does. */
    if (MEMORY_IS_CHECKED) {
        templates_free(draft.templates);
        xmlFreeDoc(draft.document);
    }
    return status;
}
