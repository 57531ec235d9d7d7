/* The panel of each worker's time by state, over the whole length of the run. */
#ifndef RENDER_PANELS_WORKERS_H
#define RENDER_PANELS_WORKERS_H

#include "render/page.h"

/* Draws nothing unless the run has sampled threads with times. */
void add_workers(Page *page);

/*
 * Tells whether the workers' efficiency says something that the ranks' parallel efficiency does
 * not.
 */
bool worker_efficiency_is_news(Run *run);

/* Explains why those two efficiencies differ, if the run has both and they do. */
void note_efficiencies(Page *page, Node *panel);

#endif
