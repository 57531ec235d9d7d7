#include "render/page.h"

#include <ctype.h>

#include "analysis/time/places.h"
#include "base/text.h"
#include "render/format.h"
#include "store/vocabulary.h"

Node *add_panel(Page *page, const char *id, const char *title, PanelWidth width,
                const Source *source)
{
    static const char *const widths[] = {"wide", "major", "half", "minor"};
    Node *panel = node_add(page->node, "panel", NULL);
    node_set(panel, "id", id);
    node_set(panel, "title", title);
    node_set(panel, "width", widths[width]);
    if (source && page->run->sources.count > 1)
        node_set(panel, "source", source_title(source));
    Phrase help = {pool_printf(page->pool, "panel.%s", id)};
    if (words_have(page->words, help.key))
        words_write(page->words, node_add(panel, "help", NULL), &help);
    return panel;
}

const char *fragment_of(Pool *pool, const char *kind, const char *name)
{
    Text fragment = text_new(pool);
    text_printf(&fragment, "%s-", kind);
    for (const unsigned char *at = (const unsigned char *)name; *at; at++)
        text_printf(&fragment, isalnum(*at) || *at == '_' ? "%c" : "-%02x", *at);
    return fragment.data;
}

Node *add_note(Page *page, Node *parent, Phrase phrase)
{
    Node *note = node_add(parent, "note", NULL);
    words_write(page->words, note, &phrase);
    return note;
}

Node *add_missing(Page *page, Node *parent, Phrase phrase)
{
    Node *note = add_note(page, parent, phrase);
    node_set(note, "kind", "missing");
    return note;
}

Node *add_fold(Node *parent, const char *title)
{
    Node *fold = node_add(parent, "fold", NULL);
    node_set(fold, "title", title);
    return fold;
}

Node *add_views(Node *parent, const char *group)
{
    Node *views = node_add(parent, "views", NULL);
    node_set(views, "group", group);
    return views;
}

Node *add_view(Node *views, const char *title)
{
    Node *view = node_add(views, "view", NULL);
    node_set(view, "title", title);
    return view;
}

Node *add_facts(Node *parent)
{
    return node_add(parent, "facts", NULL);
}

Node *add_fact(Node *facts, const char *label, const char *text)
{
    if (!text)
        return NULL;
    Node *fact = node_add(facts, "fact", NULL);
    node_set(fact, "label", label);
    node_add(fact, "value", text);
    return fact;
}

Node *add_figure(Page *page, Node *facts, const Column *column, double value)
{
    Node *fact = add_fact(facts, column->heading, format_number(page->pool, column->unit, value));
    if (!fact)
        return NULL;
    node_set(facts, "kind", "figures");
    node_set(fact, "key", column->key);
    node_set(fact, "help", column->help);
    node_set(fact->children, "exact", exact_digits(value).text);
    node_set(fact->children, "grade", format_grade(column, value));
    if (column->unit == UNIT_FRACTION || column->unit == UNIT_PERCENT)
        node_set_number(fact->children, "bar",
                        fmax(fmin(column->unit == UNIT_FRACTION ? 100 * value : value, 100), 0));
    return fact;
}

Node *add_metric(Page *page, Node *facts, const char *key)
{
    Metric metric = metric_of(page->run, key);
    Node *fact = metric.column ? add_figure(page, facts, metric.column, metric.value) : NULL;
    if (fact && page->run->sources.count > 1)
        node_set(fact->children, "note", source_title(metric.source));
    return fact;
}

Node *add_inner_metric(Page *page, Node *facts, const char *key)
{
    Node *fact = add_metric(page, facts, key);
    if (fact)
        node_set_flag(fact, "inside", true);
    return fact;
}

Node *add_shares(Page *page, Node *parent, Unit unit, const Part *parts, size_t count)
{
    Node *shares = node_add(parent, "shares", NULL);
    double whole = 0, before = 0;
    for (size_t i = 0; i < count; i++)
        whole += fmax(parts[i].value, 0);
    if (unit != UNIT_PERCENT && unit != UNIT_FRACTION)
        node_set(shares, "whole", exact_digits(whole).text);
    for (size_t i = 0; i < count; i++) {
        if (!(parts[i].value > 0))
            continue;
        Node *part = node_add(shares, "part", parts[i].name);
        node_set(part, "colour", parts[i].colour);
        node_set(part, "value", format_number(page->pool, unit, parts[i].value));
        if (unit != UNIT_PERCENT)
            node_set(part, "share",
                     format_number(page->pool, UNIT_FRACTION, parts[i].value / whole));
        node_set_number(part, "x", 100 * before / whole);
        node_set_number(part, "width", 100 * parts[i].value / whole);
        before += parts[i].value;
    }
    return shares;
}

const char *series_colour(size_t number)
{
    static const char *const colours[] = {"series-1", "series-2", "series-3", "series-4",
                                          "series-5", "series-6", "series-7", "series-8"};
    return colours[number % COUNT_OF(colours)];
}

const char *category_colour(Page *page, const char *category)
{
    static const char *const colours[] = {"library-1", "library-2", "library-3", "library-4"};
    bool is_own = category && category_named(category) == CATEGORY_COUNT;
    const Places *places = is_own ? places_of(page->run) : NULL;
    for (size_t i = CATEGORY_COUNT; places && i < places->categories.count; i++)
        if (same(places->categories.items[i], category))
            return colours[(i - CATEGORY_COUNT) % COUNT_OF(colours)];
    return category;
}
