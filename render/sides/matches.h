/*
 * Matches the corresponding elements of different runs' pages, such as each run's panel "verdict".
 */
#ifndef RENDER_SIDES_MATCHES_H
#define RENDER_SIDES_MATCHES_H

#include "render/page.h"

/* An element of one run's page. */
typedef struct {
    const char *label; /* the run's */
    Node *node;
    size_t number; /* the run's, from 0; sides_merge() sets it */
} RunNode;

/* In the order of the runs, without those that have no such element. */
typedef LIST(RunNode) RunNodes;

typedef LIST(RunNodes) MatchGroups;

/* What an element has in common with its matches. */
typedef const char *MatchKey(Pool *pool, const Node *node);

/* Groups the children of the parents by key, in each run's own order where that is possible. */
MatchGroups match_children(Pool *pool, RunNodes parents, MatchKey *key_of);

/* Appends an empty element like the matches, with those attributes on which they do not differ. */
Node *add_common_element(Node *parent, RunNodes matches);

#endif
