/*
 * The inside of render/sides/sides.h. "Kin" are the blocks, facts or rows of different runs that
 * mean the same: a Sides in the order of the runs, without those that have no such thing.
 */
#ifndef RENDER_SIDES_JOIN_H
#define RENDER_SIDES_JOIN_H

#include "render/sides/sides.h"

typedef LIST(Sides) Families;

/* What a child has in common with its kin; NULL for one that is to be passed over. */
typedef const char *Likeness(Pool *pool, const Node *child, const void *context);

/* Sorts the sides' children into kin, in an order that keeps each side's own where it can. */
Families kin_of(Pool *pool, Sides sides, Likeness *likeness, const void *context);

/* The node that `kin` has for that side's run, or NULL. */
Node *kin_member(Sides kin, const Side *side);

/* Appends an empty element like the kin, with those attributes on which they do not differ. */
Node *kin_add_shell(Node *parent, Sides kin);

/* Appends a copy of a node that holds no chart. */
Node *copy_node(Node *parent, const Node *node);

/* All the text below a node. */
const char *content_of(Pool *pool, const Node *node);

/* An attribute as a number, or MISSING. */
double attribute_number(const Node *node, const char *attribute);
void attribute_remove(Node *node, const char *attribute);

/* Multiplies the `x` and `width` of the children, which are the parts of a bar. */
void shrink_bar(Node *bar, double factor);

/* Gives a name one colour in all runs, where each run has numbered its own. Start as {{pool}}. */
typedef struct {
    Interner names;
    Strings colours; /* by name */
} Colours;

enum { COLOUR_LIMIT = 8 };

/* Note every name first. If there are more names than colours, each run keeps its own. */
void colours_note(Colours *colours, const char *name, const char *own);
const char *common_colour(const Colours *colours, const char *name, const char *own);
bool is_series_colour(const char *colour);

/* Joins whatever blocks the sides' nodes hold. */
void join_blocks(Page *page, Node *parent, Sides sides);

void join_facts(Page *page, Node *parent, Sides kin);
void join_tables(Page *page, Node *parent, Sides kin);
void join_charts(Page *page, Node *parent, Sides kin);

/* Moves each block into a box with its run's label. */
typedef enum { IN_COLUMNS, IN_ROWS } Arrangement;
void set_apart(Node *parent, Sides kin, Arrangement arrangement);

/* Moves each block into a view named after its run. */
void set_in_views(Node *parent, Sides kin);

/*
 * Findings are read with the caveats and checks around them. If the kin hold any, this moves all
 * that each holds into one box, and is true.
 */
bool keep_together(Node *shell, Sides kin);

/* Gives the fragments below a run's page the run's number. */
void number_fragments(Pool *pool, Node *node, size_t number);

/* Makes `joined` the target of the links to any of the kin. */
void inherit_fragments(Pool *pool, Node *joined, Sides kin);

/* The two steps of sides_finish(). */
void resolve_fragments(Pool *pool, Node *report);
void keep_in_bounds(Page *page, Node *report);

#endif
