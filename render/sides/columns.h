/* Chooses the columns of a joined table. */
#ifndef RENDER_SIDES_COLUMNS_H
#define RENDER_SIDES_COLUMNS_H

#include "render/sides/rows.h"

typedef enum { LEFT_OUT, ONCE, BY_RUN } Showing;

/* The order in which columns get what room is left. */
typedef enum { CLAIM_OF_FIGURES, CLAIM_OF_TEXT, CLAIM_OF_ZEROS } Claim;

typedef struct {
    Sides kin; /* the headings */
    const char *key;
    Showing showing;
    Claim claim;
    bool is_main;
    bool is_common; /* every run has it, and they agree in each row that they share */
    double full_bar;
} Heading;

typedef struct {
    Page *page;
    Sides tables;
    LIST(Heading) headings;
    size_t width;  /* in cells */
    bool is_whole; /* no column is left out */
} Joint;

/* Besides those that must be there, the leftmost that fit on a line: common ones, then by claim. */
void choose_columns(Joint *joint, const Pairing *root);

size_t width_of(const Heading *heading);

/* Whether the runs' bars fit beside their figures. If not, they are drawn slim. */
bool has_bars(const Joint *joint, const Heading *heading);

#endif
