/*
 * Declarations that the files of render/sides/ share. `matches` are always the corresponding blocks
 * of the runs, such as each run's table "functions".
 */
#ifndef RENDER_SIDES_MERGE_H
#define RENDER_SIDES_MERGE_H

#include "render/blocks/joined.h"
#include "render/sides/colours.h"
#include "render/sides/matches.h"

typedef struct Merge Merge;

struct Merge {
    Page *page;
    size_t run_count;
    const CodeMatch *code;

    /* The colours of the bars' parts, so that a table beside them can use the same. */
    Colours *colours;

    /*
     * Joins all the blocks inside `parents`, and appends the result to `parent`. A block that holds
     * other blocks calls this.
     */
    void (*join_blocks)(const Merge *merge, Node *parent, RunNodes parents);
};

/* Each of these joins one kind of block. */
void join_facts(const Merge *merge, Node *parent, RunNodes matches);
void join_tables(const Merge *merge, Node *parent, RunNodes matches);
void join_charts(const Merge *merge, Node *parent, RunNodes matches);
void join_shares(const Merge *merge, Node *parent, RunNodes matches);

/* These tell whether all the matches have the same values. */
bool facts_are_equal(const Merge *merge, RunNodes matches);
bool tables_are_equal(const Merge *merge, RunNodes matches);

/*
 * Decides how each column is shown, so that the table fits the line. Returns false if any is left
 * out.
 */
bool choose_columns(Joined *table);

/* Moves each block into a box with its run's label. */
typedef enum { IN_COLUMNS, IN_ROWS } Arrangement;
void set_apart(Node *parent, RunNodes matches, Arrangement arrangement);

/* Moves each block into a view that is named after its run. */
void set_in_views(Node *parent, RunNodes matches);

/*
 * Findings must stay next to the caveats and checks of their own run. So if the matches hold any
 * findings, this moves all the blocks of each run into one box, and returns true.
 */
bool keep_together(Node *parent, RunNodes matches);

/* Appends the run's number to the URL fragments in its page. */
void number_fragments(Pool *pool, Node *node, size_t number);

/* Makes `joined` the target of the links to that fragment, which may be NULL. */
void inherit_fragment(Pool *pool, Node *joined, const char *fragment);

/* These two are the steps of sides_finish(). */
void resolve_fragments(Pool *pool, Node *report);
void keep_in_bounds(Page *page, Node *report);

#endif
