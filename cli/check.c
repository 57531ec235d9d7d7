#include "cli/database.h"
#include "cli/output.h"
#include "cli/say.h"
#include "cli/sides.h"
#include "store/select.h"

static Status against_history(CiCheck *check, Request *request, Inputs *inputs)
{
    Serials stored = {0}, pinned = {0};
    Error error = {0};
    Status status =
        inputs->database ? STATUS_DONE : database_open(request, STORE_READ, &inputs->database);
    if (!status && request->baseline)
        status = database_select(request, inputs->database, request->baseline, &pinned);
    if (status)
        return status;
    if (!request->history)
        select_all(inputs->database, request->pool, &stored);
    else if (!select_runs(inputs->database, request->pool, request->history, &stored, &error))
        return say_misuse(request, "%s", error.message);
    Runs baseline = {0};
    EACH (serial, pinned)
        PUSH(request->pool, baseline, run_load(request->pool, inputs->database, *serial));
    check_against_history(check, inputs->database, stored, baseline, &request->compare);
    return STATUS_DONE;
}

static Status judge(Request *request, Inputs *inputs, ComparedSides sides)
{
    static const Status statuses[] = {[RESULT_PASSED] = STATUS_DONE,
                                      [RESULT_UNDECIDED] = STATUS_UNDECIDED,
                                      [RESULT_UNMET] = STATUS_UNMET,
                                      [RESULT_SLOWER] = STATUS_SLOWER};
    CiCheck *check = NEW(request->pool, CiCheck);
    *check = (CiCheck){request->pool, LAST(sides)};
    bool needs_time = sides.count == 2 || request->database;
    Status status = sides_refuse(request, side_refusal(&check->latest, needs_time));
    if (status)
        return status;
    if (sides.count == 2)
        check_against_base(check, sides.items[0], &request->compare);
    else if (request->database)
        status = against_history(check, request, inputs);
    EACH (requirement, request->requirements)
        check_requirement(check, requirement);
    request->report.check = check;
    request->report.comparison = check->comparison;
    if (!status && check->comparison)
        status = sides_heed(request);
    if (!status)
        status = sides_write(request, inputs, check->comparison ? check->comparison->sides : sides);
    return status ? status : statuses[check->result];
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
    .about = "Holds NEW against BASE, or else against the last 20 comparable runs in the database. "
             "The exit status is 0 if it passes, 3 if it is slower, 4 if that cannot be told, and "
             "5 if a --require is not met.",
    .options = "output format tolerance require history baseline varying title note "
               "templates " RULE_OPTIONS INPUT_OPTIONS,
    .formats = "text|markdown|junit|html|json|xml",
    .examples = "  hpcbrief check main/ branch/ --format markdown\n"
                "  hpcbrief check --db nightly.db tonight.xml --format junit -o check.xml\n"
                "  hpcbrief check job.ipm.xml --require 'load_balance>=0.8'\n",
    .run = run,
};
