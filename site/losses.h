/* The part of the front page that shows where a centre's core-hours are lost. */
#ifndef SITE_LOSSES_H
#define SITE_LOSSES_H

#include "site/parts.h"

/* Draws the tab "Losses", unless the runs are few or none of them lost anything. */
void draw_losses(SiteDoc *doc, RunIndex rows);

#endif
