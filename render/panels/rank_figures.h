/* The times of an MPI job as total, mean, minimum and maximum, like the table in IPM's banner. */
#ifndef RENDER_PANELS_RANK_FIGURES_H
#define RENDER_PANELS_RANK_FIGURES_H

#include "render/page.h"

/* Adds the panel if the run has the times of several ranks. */
void add_rank_figures(Page *page);

#endif
