/*
 * A page is one tab of the report: panels that hold a few generic blocks. It is drawn for one run
 * at a time, and never asks which tool measured it; render/sides/sides.h sets several runs side by
 * side. A page is one constant PageSpec, and one line in render/tabs/pages.c.
 */
#ifndef RENDER_PAGE_H
#define RENDER_PAGE_H

#include "analysis/history/ci_check.h"
#include "analysis/metric.h"
#include "render/words.h"

/* Of the pages on all runs, the leading one comes first, or all do, or no others follow. */
typedef enum { FOCUS_RUNS, FOCUS_COMPARISON, FOCUS_ONLY_COMPARISON } Focus;

/* What the user asked of a report. Zero is the default of each. */
typedef struct {
    const char *title, *note;
    LIST(int64_t) ranks, threads; /* to show besides those that stand out */

    const Comparison *comparison; /* of the runs, if there are several */
    const CiCheck *check;
    Focus focus;
} ReportOptions;

typedef struct {
    Pool *pool; /* lasts until the page is laid out */
    Run *run;
    const Words *words;
    const ReportOptions *options;
    Node *node;

    /*
     * The runs whose pages will be set side by side, `run` included. A tree that is too large to
     * hand over whole looks here to keep the rows that the other runs show.
     */
    Runs runs;
} Page;

/* A page that draws no panel is left out. */
typedef struct {
    const char *id, *title;
    void (*draw)(Page *page);
    bool is_joint; /* it is drawn once, from the options' comparison or check */
} PageSpec;

/* Panels fill a line in order, and grow into whatever room is left on it. */
typedef enum { WIDE, MAJOR, HALF, MINOR } PanelWidth;

/*
 * `id` is its URL fragment: lower-case ASCII, unique in the report, and never a page's. The
 * sentence "panel.ID", if there is one, becomes its help. `source` may be NULL.
 */
Node *add_panel(Page *page, const char *id, const char *title, PanelWidth width,
                const Source *source);

/* The fragment of something that has a name rather than a number: "call-MPI_Send". */
const char *fragment_of(Pool *pool, const char *kind, const char *name);

/* The fragment with a suffix. Either may be NULL. */
const char *fragment_with(Pool *pool, const char *fragment, const char *suffix);

/* A remark; and a statement of what was not measured, with the way to measure it. */
Node *add_note(Page *page, Node *parent, Message message);
Node *add_missing(Page *page, Node *parent, Message message);

/* Blocks that start closed. */
Node *add_fold(Node *parent, const char *title);

/*
 * Alternatives, of which the first shows. Choosing a view also chooses the views of that title in
 * the same `group`, which may be NULL. Beside other runs, a view is matched by its key. A view that
 * is named after something in the profile, such as a region, has that name for its key.
 */
Node *add_views(Node *parent, const char *group);
Node *add_view(Node *views, const char *name);
Node *add_keyed_view(Node *views, const char *key, const char *title);

/* A list of labelled values. Each of these leaves out a missing one, and then returns NULL. */
Node *add_facts(Node *parent);
Node *add_fact(Node *facts, const char *label, const char *text);
Node *add_figure(Page *page, Node *facts, const Column *column, double value);
Node *add_metric(Page *page, Node *facts, MetricKey key);
Node *add_inner_metric(Page *page, Node *facts, MetricKey key); /* a factor of the one above */

/* "at least 12 s", for a figure that is only a lower bound; and the same for a figure's fact. */
const char *at_least(Page *page, const char *figure);
Node *add_lower_bound(Page *page, Node *facts, const Column *column, double value);

/* The colour of the nth of several things that have none of their own. */
const char *series_colour(size_t number);

/* The colour of a category, which may be a library of the user's own; NULL for NULL. */
const char *category_colour(Page *page, const char *category);

#endif
