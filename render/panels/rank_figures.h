/* The times of an MPI job as total, mean, least and most, like the table in IPM's banner. */
#ifndef RENDER_PANELS_RANK_FIGURES_H
#define RENDER_PANELS_RANK_FIGURES_H

#include "render/page.h"

/* A panel, if the run has the times of several ranks. */
void add_rank_figures(Page *page);

#endif
