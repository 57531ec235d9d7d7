#include "render/blocks/findings.h"

#include "analysis/calls/calls.h"
#include "analysis/counters/counters.h"
#include "analysis/findings/tuning.h"
#include "analysis/time/usage.h"
#include "base/text.h"
#include "render/blocks/suggestion.h"
#include "render/format.h"

static Node *add_part(Page *page, Node *node, const Finding *finding, const char *part)
{
    Message message = finding_part(page->pool, finding, part);
    if (!words_have(page->words, message.key))
        return NULL;
    Node *element = node_add(node, part, NULL);
    words_write(page->words, element, &message);
    return element;
}

/*
 * Returns the fragment of the row that shows what is blamed, or NULL. A sentence asks for that row
 * as <a to="KIND TAB">, and the link goes to the tab if there is no row.
 */
static const char *row_of(Pool *pool, Blame at, Span kind)
{
    if (span_is(kind, "call") && at.call)
        return fragment_of(pool, "call", at.call);
    if (span_is(kind, "function") && at.function)
        return pool_printf(pool, "function-%lld", (long long)at.function->id);
    if (span_is(kind, "loop") && at.loop)
        return pool_printf(pool, "loop-%lld", (long long)at.loop->id);
    if (span_is(kind, "region") && at.region)
        return pool_printf(pool, "region-%lld", (long long)at.region->id);
    return NULL;
}

static void aim_link(Page *page, Node *link, Blame at)
{
    Node *anchor = link ? node_find(link, "a", NULL, NULL) : NULL;
    if (!anchor)
        return;
    Span fallback = span_of(pool_copy(page->pool, node_get(anchor, "to"))), first;
    span_split(&fallback, ' ', &first);
    const char *row = row_of(page->pool, at, first);
    node_set(anchor, "to", row ? row : span_copy(page->pool, first));
    node_set(anchor, "else", fallback.at);
}

static const char *caveats_fragment(Page *page, const char *prefix)
{
    return pool_printf(page->pool, "%s-caveats", prefix);
}

static void add_basis(Page *page, Node *node, const Finding *finding, const char *prefix)
{
    const char *basis = confidence_name(finding->confidence + finding->is_doubted);
    bool names_tool = finding->source && page->run->sources.count > 1;
    Message message = {
        "finding.basis",
        {{"confidence", UNIT_TEXT, TEXT(confidence_name(finding->confidence))},
         {basis, UNIT_ID, NUMBER(1)},
         {"doubted", UNIT_ID, NUMBER(finding->is_doubted ? 1 : MISSING)},
         {"tool", UNIT_TEXT, TEXT(names_tool ? source_title(finding->source) : NULL)}}};
    Node *element = node_add(node, "basis", NULL);
    words_write(page->words, element, &message);
    if (finding->is_doubted)
        node_set(node_find(element, "a", NULL, NULL), "to", caveats_fragment(page, prefix));
}

static Node *add_finding(Page *page, Node *parent, const Finding *finding, const char *id,
                         FindingLinks links)
{
    Node *node = node_add(parent, "finding", NULL);
    node_set(node, "id", id);
    node_set(node, "rule", finding->rule);
    node_set(node, "severity", severity_name(finding->severity));
    node_set(node, "seconds", format_number(page->pool, UNIT_SECONDS, finding->seconds));
    node_set(node, "share", format_number(page->pool, UNIT_FRACTION, finding->share));
    add_part(page, node, finding, "title");
    add_part(page, node, finding, "text");
    if (!finding->cause) /* If there is a cause, it follows below with the same advice. */
        add_part(page, node, finding, "advice");
    if (links == WITH_LINKS)
        aim_link(page, add_part(page, node, finding, "link"), finding->at);
    return node;
}

void add_findings(Page *page, Node *parent, Findings findings, const char *prefix,
                  FindingLinks links)
{
    Node *block = node_add(parent, "findings", NULL);
    Node **nodes = NEW_ARRAY(page->pool, Node *, findings.count);
    for (size_t i = 0; i < findings.count; i++) {
        const Finding *finding = findings.items[i];
        Node *above = block;
        size_t repeats = 0;
        for (size_t j = 0; j < i; j++) {
            above = findings.items[j] == finding->parent ? nodes[j] : above;
            repeats += same(findings.items[j]->rule, finding->rule);
        }
        const char *id = pool_printf(page->pool, "%s-%s", prefix, finding->rule);
        nodes[i] =
            add_finding(page, above, finding,
                        repeats ? pool_printf(page->pool, "%s-%zu", id, repeats + 1) : id, links);
        add_basis(page, nodes[i], finding, prefix);
    }
}

void add_caveats(Page *page, Node *parent, Findings caveats, const char *prefix)
{
    EACH (caveat, caveats) {
        Message text = finding_part(page->pool, *caveat, "text");
        Node *note = add_note(page, parent, text);
        node_set(note, "kind", "warning");
        if (prefix && caveat == caveats.items)
            node_set(note, "id", caveats_fragment(page, prefix));
    }
}

static const char *say(Page *page, const char *stem, const char *part)
{
    return words_text(page->words, &(Message){pool_printf(page->pool, "%s.%s", stem, part)});
}

static Node *add_titled_fold(Page *page, Node *panel, const char *key, const char *list)
{
    return add_fold(panel,
                    words_text(page->words, &(Message){key, {{"list", UNIT_TEXT, TEXT(list)}}}));
}

static void add_passed(Page *page, Node *panel, const Diagnosis *diagnosis)
{
    Strings passed = diagnosis->passed;
    Text topics = text_new(page->pool);
    EACH (topic, diagnosis->passed_topics)
        text_join(&topics, ", ", say(page, *topic, "topic"));
    Node *fold = add_titled_fold(page, panel, "findings.passed", topics.data);
    Node *list = node_add(fold, "list", NULL);
    /*
     * Plain text prints only the title of a fold with this role, which says nothing without
     * topics.
     */
    node_set(fold, "role", topics.length ? "passed" : NULL);
    EACH (rule, passed)
        node_set(node_add(list, "item", say(page, *rule, "passed")), "note", *rule);
}

/*
 * If the run already has some counters or MPI calls, the need is reworded to name what they lack.
 */
static const char *narrowed_need(Run *run, const char *needs)
{
    if (same(needs, "counters") && table_of(run, &counters_table, 0)->rows.count)
        return "more-counters";
    if (same(needs, "mpi") && table_of(run, &mpi_calls_table, 0)->rows.count)
        return "mpi-timers";
    return needs;
}

/* Lists the events that the rules which lack counters would read. */
static const char *lacking_counters(Page *page)
{
    Text list = text_new(page->pool);
    EACH (unchecked, diagnosis_of(page->run)->unchecked)
        if (same(unchecked->needs, "counters") &&
            words_have(page->words, pool_printf(page->pool, "%s.counters", unchecked->rule)))
            text_join(&list, ", ", say(page, unchecked->rule, "counters"));
    return list.data;
}

static Message need_message(Page *page, const char *needs)
{
    Run *run = page->run;
    Message message =
        suggestion_message(page, pool_printf(page->pool, "need.%s", narrowed_need(run, needs)));
    message.arguments[SUGGESTION_ARGUMENTS] =
        (Argument){"events", UNIT_TEXT, TEXT(lacking_counters(page))};
    message.arguments[SUGGESTION_ARGUMENTS + 1] = (Argument){
        "recorded", UNIT_ID, NUMBER(table_of(run, &usage_table, 0)->rows.count ? 1 : MISSING)};
    return message;
}

/* Adds an item for each missing measurement, with the rules that need it. */
static void add_unchecked(Page *page, Node *panel, const Diagnosis *diagnosis)
{
    Node *fold = add_fold(panel, NULL), *list = node_add(fold, "list", NULL);
    Text names = text_new(page->pool), rules = text_new(page->pool);
    Interner named = {.pool = page->pool};
    EACH (unchecked, diagnosis->unchecked) {
        text_join(&rules, ", ", unchecked->rule);
        if (unchecked != &LAST(diagnosis->unchecked) && same(unchecked[1].needs, unchecked->needs))
            continue;
        Message need = need_message(page, unchecked->needs);
        Node *item = node_add(list, "item", NULL);
        words_write(page->words, item, &need);
        node_set(item, "note", rules.data);
        text_clear(&rules);
        need.key = pool_printf(page->pool, "%s.name", need.key);
        if (!words_have(page->words, need.key))
            continue;
        if (intern_is_new(&named, span_of(need.key)))
            text_join(&names, ", ", words_text(page->words, &need));
        node_set_flag(item, "measurable", true);
    }
    Message title = {"findings.unchecked", {{"list", UNIT_TEXT, TEXT(names.data)}}};
    node_set(fold, "title", words_text(page->words, &title));
    node_set(fold, "role", "unchecked");
    node_set_flag(fold, "open", !diagnosis->findings.count && !diagnosis->passed.count);
}

static void note_tuning(Page *page, Node *panel, const Tuning *tuning)
{
    Text ignored = text_new(page->pool);
    EACH (rule, tuning->ignored)
        text_join(&ignored, ", ", *rule);
    const char *changes = tuning_changes(tuning, page->pool);
    if (ignored.length || changes[0])
        add_note(page, panel,
                 (Message){"findings.tuned",
                           {{"ignored", UNIT_TEXT, TEXT(ignored.data)},
                            {"changes", UNIT_TEXT, TEXT(changes)}}});
}

void add_diagnosis(Page *page, PanelWidth width)
{
    const Diagnosis *diagnosis = diagnosis_of(page->run);
    Node *panel = add_panel(page, "findings", "Findings", width, NULL);
    if (diagnosis->findings.count)
        add_findings(page, panel, diagnosis->findings, "finding", WITH_LINKS);
    else if (!diagnosis->passed.count)
        add_note(page, panel, (Message){"findings.blind"});
    else
        add_note(page, panel,
                 (Message){page->runs.count > 1 ? "findings.none-alone" : "findings.none"});
    add_caveats(page, panel, diagnosis->caveats, "finding");
    if (page->run->tuning)
        note_tuning(page, panel, page->run->tuning);
    if (diagnosis->passed.count)
        add_passed(page, panel, diagnosis);
    if (diagnosis->unchecked.count)
        add_unchecked(page, panel, diagnosis);
}
