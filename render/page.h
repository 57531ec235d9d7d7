/*
 * A page is one tab of the report. It consists of panels, which hold a few generic kinds of block.
 * A page is drawn for one run at a time, and never asks which tool measured that run.
 * render/sides/sides.h then sets the pages of several runs side by side. To add a page, write a
 * constant PageSpec and list it in render/tabs/pages.c.
 */
#ifndef RENDER_PAGE_H
#define RENDER_PAGE_H

#include "analysis/history/ci_check.h"
#include "analysis/metric.h"
#include "render/words.h"

/*
 * Decides where the tabs about all runs together, such as Compare and Scaling, are placed. With
 * FOCUS_RUNS, only the leading one comes before the tabs of the single runs. With FOCUS_COMPARISON,
 * they all do. With FOCUS_ONLY_COMPARISON, the tabs of the single runs are left out.
 */
typedef enum { FOCUS_RUNS, FOCUS_COMPARISON, FOCUS_ONLY_COMPARISON } Focus;

/* What the user asked of a report. Zero is the default of each field. */
typedef struct {
    const char *title, *note;
    LIST(int64_t) ranks, threads; /* to be shown besides those that stand out */

    const Comparison *comparison; /* the comparison of the runs, if there are several */
    const CiCheck *check;
    Focus focus;
} ReportOptions;

typedef struct {
    Pool *pool; /* It lasts until the page has been laid out. */
    Run *run;
    const Words *words;
    const ReportOptions *options;
    Node *node;

    /*
     * The runs whose pages will be set side by side, `run` included. A panel that must prune a
     * large tree uses them to keep the rows that the other runs show.
     */
    Runs runs;
} Page;

/* A page that draws no panel is left out. */
typedef struct {
    const char *id, *title;
    void (*draw)(Page *page);

    /* It is drawn once for all runs, from the comparison or the check in the options. */
    bool is_joint;
} PageSpec;

/* Panels fill a line in order, and grow into whatever room is left on it. */
typedef enum { WIDE, MAJOR, HALF, MINOR } PanelWidth;

/*
 * Adds a panel to the page. `id` is its URL fragment, which must be lower-case ASCII, unique in the
 * report, and different from every page's id. The sentence "panel.ID", if there is one, becomes the
 * panel's help. `source` may be NULL.
 */
Node *add_panel(Page *page, const char *id, const char *title, PanelWidth width,
                const Source *source);

/* Returns the URL fragment of something that has a name rather than a number: "call-MPI_Send". */
const char *fragment_of(Pool *pool, const char *kind, const char *name);

/* Returns the fragment with the suffix appended. Either may be NULL. */
const char *fragment_with(Pool *pool, const char *fragment, const char *suffix);

/* add_note() adds a remark. add_missing() says what was not measured, and how to measure it. */
Node *add_note(Page *page, Node *parent, Message message);
Node *add_missing(Page *page, Node *parent, Message message);

/* Adds a section for blocks that is collapsed at first. */
Node *add_fold(Node *parent, const char *title);

/*
 * Views are alternatives, of which the first is shown at first. Choosing a view also chooses the
 * views with that title in the same `group`, which may be NULL. In a side-by-side report, views are
 * matched by their keys. add_view() uses the name as the key, which suits something that the
 * profile names, such as a region.
 */
Node *add_views(Node *parent, const char *group);
Node *add_view(Node *views, const char *name);
Node *add_keyed_view(Node *views, const char *key, const char *title);

/* Facts are a list of labelled values. If a value is missing, these add no fact and return NULL. */
Node *add_facts(Node *parent);
Node *add_fact(Node *facts, const char *label, const char *text);
Node *add_figure(Page *page, Node *facts, const Column *column, double value);
Node *add_metric(Page *page, Node *facts, MetricKey key);
Node *add_inner_metric(Page *page, Node *facts, MetricKey key); /* indented under the one above */

/*
 * at_least() returns "at least 12 s", for a figure that is only a lower bound. add_lower_bound()
 * adds a fact with such a figure.
 */
const char *at_least(Page *page, const char *figure);
Node *add_lower_bound(Page *page, Node *facts, const Column *column, double value);

/* Returns the colour for the nth of several things that have no colour of their own. */
const char *series_colour(size_t number);

/* Returns the colour of a category, which may be a library of the user's own, or NULL for NULL. */
const char *category_colour(Page *page, const char *category);

#endif
