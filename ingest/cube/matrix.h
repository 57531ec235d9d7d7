/*
 * The values of one metric of a Cube file, by call path and location. The reading's pool owns them.
 */
#ifndef INGEST_CUBE_MATRIX_H
#define INGEST_CUBE_MATRIX_H

#include "ingest/cube/anchor.h"

typedef struct Matrix Matrix;

/* Returns NULL on failure, and also if `metric` is NULL, is not a plain number or has no data. */
Matrix *matrix_open(const Archive *archive, const Anchor *anchor, const CubeMetric *metric);

/*
 * Adds the path's exclusive values, multiplied by `factor`, to `sums`, which is indexed by
 * location.
 */
bool matrix_add_exclusive(Matrix *matrix, size_t path, double factor, double *sums);

/* Adds the values of all paths to each location's sum. */
bool matrix_add_whole(Matrix *matrix, double *sums);

#endif
