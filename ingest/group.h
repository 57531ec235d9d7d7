/* Decides which sources describe the same run, by the rules in docs/commands.md. */
#ifndef INGEST_GROUP_H
#define INGEST_GROUP_H

#include "ingest/find.h"

/* The sources of one run. The first gives it its label. */
typedef LIST(Bundle *) Group;
typedef LIST(Group) Groups;

/* In the order of their first bundles. All memory is the pool's. */
Groups group_bundles(Pool *pool, const Found *found, Grouping grouping);

#endif
