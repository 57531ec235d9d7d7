#include "analysis/history/run_list.h"
#include "analysis/run_load.h"
#include "cli/database.h"
#include "cli/output.h"
#include "cli/say.h"
#include "render/export/listing.h"
#include "store/select.h"

static void write_list(const Request *request, Store *store, Serials serials, FILE *file)
{
    LIST(const Value *) rows = {0};
    EACH (serial, serials)
        PUSH(request->pool, rows, run_list_row(run_load(request->pool, store, *serial)));
    if (same(request->format, "text")) {
        listing_aligned(file, run_list_columns, rows.items, rows.count);
        return;
    }
    const TableSpec spec = {.columns = run_list_columns};
    Listing listing = {file, same(request->format, "csv") ? LISTING_CSV : LISTING_JSON, &spec};
    listing_begin(&listing);
    EACH (row, rows)
        listing_row(&listing, *row);
    listing_end(&listing);
}

static Status list_runs(Request *request, const Inputs *inputs)
{
    Serials serials = {0};
    Status status = STATUS_DONE;
    if (!request->operands.count)
        select_all(inputs->database, request->pool, &serials);
    for (size_t i = 0; i < request->operands.count && !status; i++)
        status = database_select(request, inputs->database, request->operands.items[i], &serials);
    Outfile out;
    if (!status)
        status = output_open(&out, request, inputs);
    if (status)
        return status;
    if (!serials.count)
        say_remark(request, "%s holds no runs.", request->database);
    write_list(request, inputs->database, serials, out.file);
    return output_close(&out, inputs, STATUS_DONE);
}

static Status run(Request *request)
{
    Inputs inputs = {0};
    Status status = output_choose_format(request, "text");
    if (!status)
        status = database_open(request, STORE_READ, &inputs.database);
    if (!status)
        status = list_runs(request, &inputs);
    inputs_close(&inputs);
    return status;
}

const Command runs_command = {
    .name = "runs",
    .operands = "--db FILE [@RUNS...]",
    .summary = "list the stored runs",
    .about = "Lists all stored runs, or the selected ones, oldest first.",
    .options = "db output format quiet",
    .formats = "text|csv|json",
    .examples = "  hpcbrief runs --db runs.db\n"
                "  hpcbrief runs --db runs.db --format json @app=halo,date=2026-12\n",
    .run = run,
};
