#include "cli/sides.h"

#include "analysis/run_load.h"
#include "base/path.h"
#include "cli/database.h"
#include "cli/document.h"
#include "cli/say.h"
#include "ingest/record/sets.h"

/*
 * Returns a side's label: that of its run if it has only one, or else its selector or folder name.
 */
static const char *label_of(Request *request, const ComparedSide *side, size_t number, bool in_full)
{
    const char *operand = request->operands.items[number];
    if (side->runs.count == 1 && !in_full)
        return side->runs.items[0]->label;
    if (request->redacts)
        return pool_printf(request->pool, "side %zu", number + 1);
    if (is_selector(operand))
        operand++;
    else if (!in_full)
        operand = path_base(path_resolve(request->pool, operand));
    Text label = text_new(request->pool);
    text_add_clean(&label, span_of(operand));
    return label.data;
}

static void label_sides(Request *request, ComparedSides sides)
{
    Interner seen = {request->pool}, taken = {request->pool};
    bool has_equal_labels = false;
    for (size_t i = 0; i < sides.count; i++)
        has_equal_labels |=
            !intern_is_new(&seen, span_of(label_of(request, &sides.items[i], i, false)));
    for (size_t i = 0; i < sides.count; i++) {
        const char *label = label_of(request, &sides.items[i], i, has_equal_labels);
        bool is_free = intern_is_new(&taken, span_of(label));
        sides.items[i].label =
            is_free ? label : pool_printf(request->pool, "%s (%zu)", label, i + 1);
    }
}

Status sides_check_varying(const Request *request, Runs runs)
{
    EACH (name, request->compare.varying)
        if (!setup_knows(runs, *name))
            return say_misuse(request,
                              "--varying does not know '%s'. Name a tag or an environment variable "
                              "of the runs, or one of: %s.",
                              *name, setup_keys(request->pool));
    return STATUS_DONE;
}

Status sides_load(Inputs *inputs, Request *request, ComparedSides *sides)
{
    request->has_sides = true;
    Status status = document_prepare(request);
    if (!status)
        status = inputs_load(inputs, request, request->operands);
    if (status || !inputs->runs.count)
        return status;
    Error error = {0};
    if (!sets_are_unmixed(request->pool, inputs->found.bundles, &error))
        return say_failure("%s", error.message);
    while (sides->count < request->operands.count)
        PUSH(request->pool, *sides, (ComparedSide){NULL});
    for (size_t i = 0; i < inputs->runs.count; i++)
        PUSH(request->pool, sides->items[inputs->operands.items[i]].runs, inputs->runs.items[i]);
    EACH (side, *sides)
        if (!side->runs.count)
            return say_failure("%s holds no run that could be read.",
                               request->operands.items[side - sides->items]);
    label_sides(request, *sides);
    return sides_check_varying(request, inputs->runs);
}

Status sides_refuse(Request *request, Message refusal)
{
    if (!refusal.key)
        return STATUS_DONE;
    Words *words = words_load(request->pool);
    Status status = say_failure("%s", words_text(words, &refusal));
    words_free(words);
    return status;
}

Status sides_report_caveats(Request *request)
{
    const Comparison *comparison = request->report.comparison;
    if (comparison->refusal.key)
        return sides_refuse(request, comparison->refusal);
    Words *words = words_load(request->pool);
    EACH (caveat, comparison->caveats)
        if (!same(caveat->rule, "one-job")) /* rank_sides_gather() has warned of it already. */
            say_warning(request, "%s", words_text(words, &caveat->text));
    words_free(words);
    return fail_if_strict(request);
}

Status sides_write(Request *request, const Inputs *inputs, ComparedSides sides)
{
    Runs shown = {0};
    Text title = text_new(request->pool);
    EACH (side, sides) {
        Run *run = side->typical ? side->typical : side->runs.items[0];
        if (!same(run->label, side->label)) { /* the run itself keeps its label, for the JSON */
            run = run_load(request->pool, run->store, run->serial);
            run->label = side->label;
            run->tuning = request->tuning;
        }
        PUSH(request->pool, shown, run);
        text_join(&title, " vs ", side->label);
    }
    bool has_tabs = same(request->format, "html") || same(request->format, "xml");
    request->report.focus = has_tabs ? FOCUS_COMPARISON : FOCUS_ONLY_COMPARISON;
    if (!request->report.title && sides.count <= 3)
        request->report.title = title.data;
    return document_report(request, inputs, inputs->runs, shown);
}
