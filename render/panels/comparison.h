/* The parts of the Compare, Scaling and Check tabs that other pages use too. */
#ifndef RENDER_PANELS_COMPARISON_H
#define RENDER_PANELS_COMPARISON_H

#include "render/page.h"

/* These add panels to the page. */
void add_scaling(Page *page, const Scaling *scaling);
void add_setup(Page *page, const Comparison *comparison);
void add_changes(Page *page, const Comparison *comparison);
void add_stack_changes(Page *page, const Comparison *comparison);

/* Ends the sentence of main_changes_opening() with the list of the side's main changes. */
void write_main_changes(Page *page, Node *note, const ComparedSide *side);

/*
 * Adds a note in the size of ordinary text, to follow a verdict. Returns NULL if the message has no
 * key.
 */
Node *add_lead(Page *page, Node *parent, Message message);

/* Appends a sentence to a note, unless the message has no key. */
void add_sentence(Page *page, Node *note, Message message);

/*
 * These make values that a table shows with their signs, as "+0.25" or "-3 to +12". `largest` is as
 * for format_cell().
 */
Value signed_value(Pool *pool, Unit unit, double number, double largest);
Value interval_value(Page *page, Unit unit, double low, double high, double largest);

#endif
