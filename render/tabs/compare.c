/* The Compare tab: the verdict, what differs in the set-up, and what changed. */
#include "analysis/compare/comparison_findings.h"
#include "analysis/compare/comparison_words.h"
#include "analysis/compare/rebuild.h"
#include "render/blocks/divergence.h"
#include "render/blocks/findings.h"
#include "render/blocks/grid.h"
#include "render/format.h"
#include "render/panels/comparison.h"
#include "render/tabs/pages.h"

#define NOTABLE 0.25

enum { DOT_LIMIT = 50 };

Node *add_lead(Page *page, Node *parent, Message message)
{
    Node *note = message.key ? add_note(page, parent, message) : NULL;
    if (note)
        node_set(note, "kind", "lead");
    return note;
}

void add_sentence(Page *page, Node *note, Message message)
{
    if (!message.key)
        return;
    node_add_text(note, " ");
    words_write(page->words, note, &message);
}

void write_main_changes(Page *page, Node *note, const ComparedSide *side)
{
    EACH (change, side->main_changes) {
        Message message = main_change_message(*change);
        node_add_text(note, change == side->main_changes.items ? " " : ", ");
        words_write(page->words, note, &message);
    }
    if (side->offset) {
        Message message = main_change_message(side->offset);
        message.key = "compare.offset";
        words_write(page->words, note, &message);
    }
    node_add_text(note, ".");
    const Change *wait = larger_wait(side);
    if (wait) {
        Message message = main_change_message(wait);
        message.key = "compare.larger-wait";
        add_sentence(page, note, message);
    }
    if (fabs(side->followed) > NOTABLE * fabs(side->to_explain))
        add_sentence(
            page, note,
            (Message){"compare.followed", {{"idle", UNIT_SECONDS, NUMBER(fabs(side->followed))}}});
}

static const char *colour_of(const TimeTest *test, double tolerance)
{
    return !time_test_stands_out(test, tolerance) ? "noise" : test->ratio > 1 ? "slower" : "faster";
}

static void add_side_bars(const Comparison *comparison, Grid *grid)
{
    double base = comparison->sides.items[0].seconds, tolerance = comparison->options.tolerance;
    DivergenceScale scale = {-2 * tolerance, 2 * tolerance};
    EACH (side, comparison->sides) {
        scale_include(&scale, side->test.low - 1);
        scale_include(&scale, side->test.high - 1);
        EACH (run, side->runs)
            scale_include(&scale, run_seconds(*run) / base - 1);
    }
    EACH (side, comparison->sides) {
        const TimeTest *test = &side->test;
        Divergence bar = {.value = test->ratio - 1,
                          .colour = colour_of(test, tolerance),
                          .low = test->low - 1,
                          .high = test->high - 1,
                          .chance = comparison->gate ? comparison->gate->limit - 1 : tolerance};
        for (size_t i = 0; side->runs.count > 1 && i < side->runs.count && i < DOT_LIMIT; i++)
            PUSH(grid->page->pool, bar.dots, run_seconds(side->runs.items[i]) / base - 1);
        grid_set_divergence(grid, &grid->rows.items[side - comparison->sides.items], bar);
    }
    grid->scale = scale;
}

static const Column columns[] = {
    {"label", "Side", UNIT_TEXT},
    {"runs", "Runs", UNIT_COUNT},
    {"seconds", "Time", UNIT_SECONDS,
     "The geometric mean of the runs' times. For a history of earlier runs, it is the median."},
    {"change", "Change", UNIT_FRACTION, "The change in time, relative to the first side."},
    {"interval", "95 % interval", UNIT_NUMBER},
    {"bar", "Against the base", UNIT_TEXT,
     "Dots are runs, and the pale band is the change that is tolerated."},
    {"verdict", "Verdict", UNIT_TEXT},
    {NULL},
};

static void add_sides(Page *page, Node *panel, const Comparison *comparison)
{
    Grid grid = grid_new(page, columns);
    EACH (side, comparison->sides) {
        const TimeTest *test = &side->test;
        double change = test->outcome == OUTCOME_BASE ? MISSING : test->ratio - 1;
        grid_add(&grid, 0,
                 VALUES(TEXT(side->label), NUMBER(side->runs.count), NUMBER(side->seconds),
                        signed_value(page->pool, UNIT_FRACTION, change, 0),
                        interval_value(page, UNIT_FRACTION, test->low - 1, test->high - 1, 0),
                        TEXT(""), TEXT(outcome_name(test->outcome))));
    }
    add_side_bars(comparison, &grid);
    grid_draw(&grid, panel, "sides", "label runs seconds change interval bar verdict");
}

static void add_rebuild(Page *page, Node *panel, const ComparedSide *base, const ComparedSide *side)
{
    Node *note = NULL;
    Messages messages = rebuild_messages(page->pool, base->typical, side->typical, side->label);
    EACH (message, messages)
        if (note)
            add_sentence(page, note, *message);
        else
            note = add_lead(page, panel, *message);
}

static void add_verdicts(Page *page, Node *panel, const Comparison *comparison)
{
    const ComparedSide *last = &LAST(comparison->sides);
    bool is_one_job = comparison->options.is_one_job;
    bool is_pair = comparison->sides.count == 2 && !is_one_job;
    Message verdict = is_pair ? side_verdict(page->pool, comparison, last)
                              : sides_ranking(page->pool, comparison);
    words_write(page->words, node_add(panel, "verdict", NULL), &verdict);
    if (is_pair) {
        add_lead(page, panel, side_evidence(page->pool, comparison, last));
        if (last->main_changes.count)
            write_main_changes(page, add_lead(page, panel, main_changes_opening(last)), last);
        add_rebuild(page, panel, comparison->sides.items, last);
        return;
    }
    for (const ComparedSide *side = comparison->sides.items + 1; side <= last; side++) {
        Node *note = add_lead(page, panel, side_verdict(page->pool, comparison, side));
        /* Neither the sizes of a scaling study nor ranks compete, so more runs are not advised. */
        if (!comparison->scaling && !is_one_job)
            add_sentence(page, note, side_next_step(page->pool, comparison, side));
        add_rebuild(page, panel, comparison->sides.items, side);
    }
}

/*
 * Adds the caveats that put any of these findings in doubt, because their run may have no tab of
 * its own.
 */
static void add_doubts(Page *page, Node *panel, Findings findings, const ComparedSide *owner,
                       const char *prefix)
{
    EACH (run, owner->runs) {
        const Diagnosis *diagnosis = diagnosis_of(*run);
        bool is_doubted = false;
        EACH (own, diagnosis->findings)
            EACH (shown, findings)
                is_doubted |= *own == *shown && (*own)->is_doubted;
        if (is_doubted) {
            add_caveats(page, panel, diagnosis->caveats, prefix);
            prefix = NULL; /* Only one note can be the target of the links. */
        }
    }
}

/*
 * Adds the findings that appeared or disappeared. `kind` is "came" or "went". The panel is made
 * when it is first needed.
 */
static void add_turnover(Page *page, Node **panel, Findings findings, const char *kind,
                         const Comparison *comparison, const ComparedSide *side)
{
    if (!findings.count)
        return;
    if (!*panel)
        *panel = add_panel(page, "changed-findings", "Findings that came or went", WIDE, NULL);
    add_lead(page, *panel,
             (Message){pool_printf(page->pool, "findings.%s", kind),
                       {{"side", UNIT_TEXT, TEXT(side->label)},
                        {"base", UNIT_TEXT, TEXT(comparison->sides.items[0].label)}}});
    const char *prefix = pool_printf(page->pool, "%s%td", kind, side - comparison->sides.items);
    add_findings(page, *panel, findings, prefix, WITHOUT_LINKS);
    add_doubts(page, *panel, findings, same(kind, "came") ? side : comparison->sides.items, prefix);
}

static void add_changed_findings(Page *page, const Comparison *comparison)
{
    const ComparedSide *base = comparison->sides.items;
    Node *panel = NULL;
    for (const ComparedSide *side = base + 1; side <= &LAST(comparison->sides); side++) {
        add_turnover(page, &panel, findings_only_in(page->pool, side, base), "came", comparison,
                     side);
        add_turnover(page, &panel, findings_only_in(page->pool, base, side), "went", comparison,
                     side);
    }
}

static void add_clocks(Page *page, const Comparison *comparison)
{
    Findings findings = clock_findings(page->pool, comparison);
    if (findings.count)
        add_findings(page, add_panel(page, "clocks", "Clock rate", WIDE, NULL), findings, "clock",
                     WITHOUT_LINKS);
}

static void draw(Page *page)
{
    const Comparison *comparison = page->options->comparison;
    if (!comparison)
        return;
    Node *panel = add_panel(page, "comparison", "Run time", WIDE, NULL);
    if (comparison->refusal.key) {
        words_write(page->words, node_add(panel, "verdict", NULL), &(Message){"compare.refused"});
        add_lead(page, panel, comparison->refusal);
        return;
    }
    if (!page->options->check) /* The Check tab has given the verdict already. */
        add_verdicts(page, panel, comparison);
    EACH (side, comparison->sides)
        EACH (change, side->libraries)
            add_lead(page, panel, library_change_message(side, change));
    add_sides(page, panel, comparison);
    EACH (caveat, comparison->caveats)
        node_set(add_note(page, panel, caveat->text), "kind", "warning");
    add_clocks(page, comparison);
    add_setup(page, comparison);
    add_changes(page, comparison);
    if (page->options->focus != FOCUS_ONLY_COMPARISON) /* Plain text cannot show a flame graph. */
        add_stack_changes(page, comparison);
    add_changed_findings(page, comparison);
}

const PageSpec compare_page = {"compare", "Compare", draw, .is_joint = true};
