/* The Check tab: each trial of a check, with its result. templates/junit.xsl reads it too. */
#include "analysis/compare/comparison_words.h"
#include "render/panels/comparison.h"
#include "render/tabs/pages.h"

static void add_trial(Page *page, Node *panel, const CiCheck *check, const Trial *trial)
{
    const char *result = result_name(trial->result);
    Node *note = add_note(page, panel, (Phrase){pool_printf(page->pool, "trial.%s", result)});
    node_set(note, "kind", result);
    node_set(note, "trial", trial->name);
    add_sentence(page, note, trial->text);
    if (check->comparison && same(trial->name, "time"))
        add_sentence(page, note, side_evidence(page->pool, check->comparison, trial->explained));
    if (trial->cause)
        add_sentence(page, note, finding_part(page->pool, trial->cause, "text"));
    if (!trial->explained || !trial->explained->culprits.count)
        return;
    add_sentence(page, note, culprits_opening(trial->explained));
    write_culprits(page, note, trial->explained);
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
                &(Phrase){pool_printf(page->pool, "check.%s", result_name(check->result))});
    EACH (trial, check->trials)
        add_trial(page, panel, check, trial);
}

const PageSpec check_page = {"check", "Check", draw, .is_joint = true};
