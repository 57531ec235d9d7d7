/*
 * Matches the corresponding elements of different runs' pages, such as each run's panel "verdict".
 */
#ifndef RENDER_SIDES_MATCHES_H
#define RENDER_SIDES_MATCHES_H

#include "render/page.h"

/* An element of one run's page. */
typedef struct {
    const char *label; /* the label of the run */
    Node *node;
    size_t number; /* the index of the run; sides_merge() sets it */
} RunNode;

/* The list is in the order of the runs, and leaves out the runs that have no such element. */
typedef LIST(RunNode) RunNodes;

typedef LIST(RunNodes) MatchGroups;

/* Returns the key that an element has in common with its matches. */
typedef const char *MatchKey(Pool *pool, const Node *node);

/* Groups the children of the parents by key, in each run's own order where that is possible. */
MatchGroups match_children(Pool *pool, RunNodes parents, MatchKey *key_of);

/* Appends an empty element with the name of the matches, and the attributes on which they agree. */
Node *add_common_element(Node *parent, RunNodes matches);

#endif
