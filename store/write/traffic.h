/* Sums the events of store/write/calls.h into the tables traffic, rank_traffic and neighbour. */
#ifndef STORE_WRITE_TRAFFIC_H
#define STORE_WRITE_TRAFFIC_H

#include "store/write/calls.h"

enum { TRAFFIC_BINS = 128, TRAFFIC_NEIGHBOURS = 8 };

/* The writer's pool owns it. */
typedef struct Traffic Traffic;

Traffic *traffic_new(Writer *writer, int64_t ranks);

/* Only sends and receives that have a peer and a size count as traffic. */
void traffic_add(Traffic *traffic, int64_t rank, CallRole role, const Event *event);

/* Add all events of one rank together, and then call this. */
void traffic_end_rank(Traffic *traffic, int64_t rank);

void traffic_finish(Traffic *traffic);

#endif
