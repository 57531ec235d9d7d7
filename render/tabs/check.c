/* The Check tab: each criterion of a check, with its result. templates/junit.xsl reads it too. */
#include "analysis/compare/comparison_words.h"
#include "render/panels/comparison.h"
#include "render/tabs/pages.h"

static void add_criterion(Page *page, Node *panel, const CiCheck *check, const Criterion *criterion)
{
    const char *result = result_name(criterion->result);
    Node *note = add_note(page, panel, (Message){pool_printf(page->pool, "trial.%s", result)});
    node_set(note, "kind", result);
    node_set(note, "trial", criterion->name);
    add_sentence(page, note, criterion->text);
    if (check->comparison && same(criterion->name, "time"))
        add_sentence(page, note,
                     side_evidence(page->pool, check->comparison, criterion->explained));
    if (criterion->cause)
        add_sentence(page, note, finding_part(page->pool, criterion->cause, "text"));
    if (!criterion->explained || !criterion->explained->main_changes.count)
        return;
    add_sentence(page, note, main_changes_opening(criterion->explained));
    write_main_changes(page, note, criterion->explained);
}

static void draw(Page *page)
{
    const CiCheck *check = page->options->check;
    if (!check)
        return;
    Node *panel = add_panel(page, "trials", "Check", WIDE, NULL);
    Run *run = check->latest.runs.items[0];
    node_set(panel, "subject", run->app ? run->app : check->latest.label);
    words_write(page->words, node_add(panel, "verdict", NULL),
                &(Message){pool_printf(page->pool, "check.%s", result_name(check->result))});
    EACH (criterion, check->criteria)
        add_criterion(page, panel, check, criterion);
}

const PageSpec check_page = {"check", "Check", draw, .is_joint = true};
