/* Pairs the rows of tables or trees that have been drawn for different runs. */
#ifndef RENDER_SIDES_ROWS_H
#define RENDER_SIDES_ROWS_H

#include "render/sides/join.h"

typedef struct Pairing Pairing;
typedef LIST(Pairing *) Pairings;

struct Pairing {
    Sides kin;      /* the rows; at the root, the tables */
    Pairings inner; /* in the order to show */
    double size;    /* the greatest figure in the main column, or MISSING */
    size_t order;
    bool is_rest;
};

/*
 * Rows are kin if they have the same `key`, or else the same first cells: as many as it takes to
 * tell a run's own rows apart.
 */
Pairing *pair_rows(Pool *pool, Sides tables);

/* The rows below, at any depth: all, or those that more than one run has. */
size_t pairing_count(const Pairing *pairing, size_t least_kin);

/* Keeps the `limit` greatest rows, and returns how many were dropped. */
size_t pairing_cut(Pool *pool, Pairing *root, size_t limit);

/* A row's cell in the column with that key; NULL if there is no such row or column. */
Node *cell_of(Node *row, const char *key);

/* The first cell that the rows have in a column, and whether another says something else. */
Node *first_cell(const Pairing *row, const char *key, bool *differs);

/* What a cell says, uncut and unrounded. */
const char *cell_substance(const Node *cell);

#endif
