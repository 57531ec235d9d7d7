#include "analysis/catalog.h"
#include "analysis/part.h"
#include "analysis/run_store.h"
#include "base/path.h"
#include "cli/database.h"
#include "cli/output.h"
#include "cli/say.h"
#include "render/export/listing.h"

static bool any_has(Runs runs, const TableSpec *spec)
{
    EACH (run, runs)
        if (run_source(*run, spec->needs))
            return true;
    return false;
}

static Status list_tables(Request *request, Inputs *inputs)
{
    Status status =
        request->operands.count ? inputs_load(inputs, request, request->operands) : STATUS_DONE;
    for (const TableSpec *const *spec = catalog_tables; *spec && !status; spec++)
        if (!request->operands.count || any_has(inputs->runs, *spec))
            printf("%-16s %s\n", (*spec)->name, (*spec)->help);
    return status;
}

static Status write_rows(Request *request, const Inputs *inputs, const TableSpec *spec)
{
    Outfile out;
    Status status = output_open(&out, request, inputs);
    if (status)
        return status;
    ListingForm form = same(request->format, "csv")    ? LISTING_CSV
                       : same(request->format, "json") ? LISTING_JSON
                                                       : LISTING_LINES;
    Listing listing = {out.file, form, spec, inputs->runs.count > 1 ? "" : NULL};
    listing_begin(&listing);
    EACH (run, inputs->runs) {
        listing.run = listing.run ? (*run)->label : NULL;
        if (!table_scan(*run, spec, listing_row, &listing))
            say_warning(request, "%s has no table %s.", (*run)->label, spec->name);
    }
    listing_end(&listing);
    EACH (run, inputs->runs)
        if (shown_part(*run).name)
            say_remark(request, "%s is only a part of its recording, with %.3g %% of the samples.",
                       (*run)->label, shown_part(*run).percent);
    return output_close(&out, inputs, fail_if_strict(request));
}

static Status export_table(Request *request, Inputs *inputs, const TableSpec *spec)
{
    Strings operands = {request->operands.items + 1, request->operands.count - 1};
    Status status = output_choose_format(request, spec->line ? "text" : "csv");
    if (!status && same(request->format, "text") && !spec->line)
        status = say_misuse(request, "%s has no text form. Use --format csv or json.", spec->name);
    request->ingest.drop_events = !same(spec->needs, "event");
    if (!status)
        status = inputs_load(inputs, request, operands);
    if (status || !inputs->runs.count)
        return status;
    if (!any_has(inputs->runs, spec))
        return say_failure(
            "the input has no data for %s.%s `hpcbrief export --list INPUT` names the tables it "
            "has.",
            spec->name,
            same(spec->needs, "event")
                ? " It needs a log made with IPM_LOG=full, and stored without --no-detail."
                : "");
    if (same(request->format, "text") && inputs->runs.count > 1)
        return say_misuse(request,
                          "the text form of %s holds one run. Name one, or use --format csv.",
                          spec->name);
    return write_rows(request, inputs, spec);
}

static Status run(Request *request)
{
    Inputs inputs = {0};
    const char *name = request->operands.count ? request->operands.items[0] : NULL;
    Status status;
    if (request->wants_list)
        status = list_tables(request, &inputs);
    else if (catalog_table(name))
        status = export_table(request, &inputs, catalog_table(name));
    else if (name && (is_selector(name) || path_same_file(name, name)))
        status = say_misuse(request,
                            "the table must come first, as in: hpcbrief export mpi_calls %s", name);
    else if (name)
        status = say_misuse(request, "there is no table '%s'. `hpcbrief export --list` names them.",
                            name);
    else
        status = say_misuse(
            request, "name a table and a profile. `hpcbrief export --list` names the tables.");
    inputs_close(&inputs);
    return status;
}

const Command export_command = {
    .name = "export",
    .operands = "TABLE INPUT...",
    .summary = "write a whole table as CSV or JSON",
    .about = "Writes one table with all its rows and exact values. The default is CSV, except for "
             "tables in another tool's text format, such as folded stacks. With several runs, the "
             "first column has each run's label. An INPUT may also be a selector of stored runs.",
    .options = "list output format source redact " PART_OPTIONS INPUT_OPTIONS,
    .formats = "csv|json|text",
    .examples = "  hpcbrief export --list job.ipm.xml\n"
                "  hpcbrief export mpi_calls job.ipm.xml -o calls.csv\n"
                "  hpcbrief export map_data --db runs.db @latest\n",
    .run = run,
};
