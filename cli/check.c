#include "analysis/run_load.h"
#include "cli/database.h"
#include "cli/output.h"
#include "cli/rank_sides.h"
#include "cli/say.h"
#include "cli/sides.h"
#include "store/select.h"

static Status against_history(CiCheck *check, Request *request, Store *store)
{
    Serials all = {0}, pinned = {0};
    Error error = {0};
    Status status = request->baseline ? database_select(request, store, request->baseline, &pinned)
                                      : STATUS_DONE;
    if (status)
        return status;
    select_all(store, request->pool, &all);
    StoredRuns stored = {.store = store, .total = all.count};
    if (!request->history)
        stored.selected = all;
    else if (!select_runs(store, request->pool, request->history, &stored.selected, &error))
        return say_misuse(request, "%s", error.message);
    EACH (serial, pinned)
        PUSH(request->pool, stored.baseline, run_load(request->pool, store, *serial));
    check_against_history(check, &stored, &request->compare);
    return STATUS_DONE;
}

static Status narrow_to_newest(CiCheck *check, Request *request, Inputs *inputs)
{
    Status status =
        inputs->database ? STATUS_DONE : database_open(request, STORE_READ, &inputs->database);
    if (status)
        return status;
    size_t old = check_drop_old_runs(check, inputs->database);
    if (old)
        say_remark(request, "%s holds %zu %s of earlier nights, so only the newest %s checked.",
                   check->latest.label, old, old == 1 ? "run" : "runs",
                   check->latest.runs.count == 1 ? "is" : "are");
    return STATUS_DONE;
}

/* `base` is NULL if there is none. An incomplete run ends the check, as its figures are wrong. */
static Status apply_criteria(CiCheck *check, Request *request, Inputs *inputs,
                             const ComparedSide *base)
{
    bool has_history = !base && request->database;
    Status status = has_history ? narrow_to_newest(check, request, inputs) : STATUS_DONE;
    if (status || !check_complete(check, check->latest.runs) ||
        (base && !check_complete(check, base->runs)))
        return status;
    status = sides_refuse(request, side_refusal(&check->latest, base || has_history));
    if (status)
        return status;
    if (base)
        check_against_base(check, *base, &request->compare);
    else if (has_history)
        status = against_history(check, request, inputs->database);
    EACH (requirement, request->requirements)
        check_requirement(check, requirement);
    return status;
}

static Status status_of(Request *request, const CiCheck *check)
{
    static const Status statuses[] = {[RESULT_PASSED] = STATUS_DONE,
                                      [RESULT_UNDECIDED] = STATUS_UNDECIDED,
                                      [RESULT_UNMET] = STATUS_UNMET,
                                      [RESULT_SLOWER] = STATUS_SLOWER,
                                      [RESULT_INVALID] = STATUS_FAILED};
    EACH (criterion, check->criteria)
        if (criterion->result == RESULT_INVALID)
            sides_refuse(request, criterion->text);
    return statuses[check->result];
}

static Status judge(Request *request, Inputs *inputs, ComparedSides sides)
{
    CiCheck *check = NEW(request->pool, CiCheck);
    *check = (CiCheck){.pool = request->pool, .latest = LAST(sides)};
    Status status = apply_criteria(check, request, inputs, sides.count == 2 ? sides.items : NULL);
    ComparedSides shown =
        check->comparison ? check->comparison->sides : (ComparedSides){&check->latest, 1, 1};
    request->report.check = check;
    request->report.comparison = check->comparison;
    if (!status && check->comparison)
        status = sides_report_caveats(request);
    if (!status)
        status = sides_write(request, inputs, shown);
    return status ? status : status_of(request, check);
}

static Status check_usage(const Request *request)
{
    size_t sides = request->operands.count;
    bool wants_history = request->history || request->baseline;
    if (sides < 1 || sides > 2)
        return say_misuse(request, "name NEW, or BASE and NEW. The repetitions of a side go in one "
                                   "folder, or under one selector.");
    if (sides == 2 && wants_history)
        return say_misuse(request, "--history and --baseline take the place of BASE.");
    if (sides == 1 && !request->database && (wants_history || !request->requirements.count))
        return say_misuse(request, "there is nothing to check against. Name a BASE, or a database "
                                   "of earlier runs with --db.");
    return STATUS_DONE;
}

static Status run(Request *request)
{
    rank_sides_gather(request, request->database || request->requirements.count ? 1 : 2);
    Inputs inputs = {0};
    ComparedSides sides = {0};
    Status status = check_usage(request);
    if (!status)
        status = output_choose_format(request, "text");
    if (!status)
        status = sides_load(&inputs, request, &sides);
    if (!status && sides.count)
        status = judge(request, &inputs, sides);
    inputs_close(&inputs);
    return status;
}

const Command check_command = {
    .name = "check",
    .operands = "[BASE] NEW",
    .summary = "for CI: fail if a program has become slower",
    .about = "Compares NEW with BASE or, without a BASE, with the last 20 comparable runs in the "
             "database. The exit status is 0 if NEW passes, 3 if it is slower, 4 if the runs are "
             "too few, too noisy or set up differently, and 5 if a --require is not met. It is 1 "
             "if a run is incomplete, or if more runs would never settle the question.",
    .options = "output format tolerance require history baseline varying title note "
               "templates " RULE_OPTIONS INPUT_OPTIONS,
    .formats = "text|markdown|junit|html|json|xml",
    .examples = "  hpcbrief check main/ branch/ --format markdown\n"
                "  hpcbrief check --db nightly.db tonight.xml --format junit -o check.xml\n"
                "  hpcbrief check job.ipm.xml --require 'load_balance>=0.8'\n",
    .run = run,
};
