#include "render/page.h"

#include <ctype.h>

#include "analysis/time/account.h"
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
    Message help = {pool_printf(page->pool, "panel.%s", id)};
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

const char *fragment_with(Pool *pool, const char *fragment, const char *suffix)
{
    return fragment && suffix ? pool_printf(pool, "%s%s", fragment, suffix) : fragment;
}

Node *add_note(Page *page, Node *parent, Message message)
{
    Node *note = node_add(parent, "note", NULL);
    words_write(page->words, note, &message);
    return note;
}

Node *add_missing(Page *page, Node *parent, Message message)
{
    Node *note = add_note(page, parent, message);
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

Node *add_view(Node *views, const char *name)
{
    return add_keyed_view(views, name, name);
}

Node *add_keyed_view(Node *views, const char *key, const char *title)
{
    Node *view = node_add(views, "view", NULL);
    node_set(view, "key", key);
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

const char *at_least(Page *page, const char *figure)
{
    return words_text(page->words,
                      &(Message){"figure.at-least", {{"figure", UNIT_TEXT, TEXT(figure)}}});
}

static Node *add_worded_figure(Node *facts, const Column *column, double value, const char *text)
{
    Node *fact = add_fact(facts, column->heading, text);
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

Node *add_figure(Page *page, Node *facts, const Column *column, double value)
{
    return add_worded_figure(facts, column, value, format_number(page->pool, column->unit, value));
}

Node *add_lower_bound(Page *page, Node *facts, const Column *column, double value)
{
    if (!known(value))
        return NULL;
    const char *text = at_least(page, format_number(page->pool, column->unit, value));
    Node *fact = add_worded_figure(facts, column, value, text);
    node_set_flag(fact->children, "lower-bound", true);
    return fact;
}

Node *add_metric(Page *page, Node *facts, MetricKey key)
{
    Metric metric = metric_of(page->run, key);
    Node *fact = metric.column ? add_figure(page, facts, metric.column, metric.value) : NULL;
    if (fact && page->run->sources.count > 1)
        node_set(fact->children, "note", source_title(metric.source));
    return fact;
}

Node *add_inner_metric(Page *page, Node *facts, MetricKey key)
{
    Node *fact = add_metric(page, facts, key);
    if (fact)
        node_set_flag(fact, "inside", true);
    return fact;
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
