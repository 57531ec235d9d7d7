/* The tabs. Each has a file of its own in this folder; pages.c gives their order. */
#ifndef RENDER_TABS_PAGES_H
#define RENDER_TABS_PAGES_H

#include "render/page.h"

/* The pages in the order of their tabs, ending in NULL. */
extern const PageSpec *const pages[];

extern const PageSpec summary_page;
extern const PageSpec global_page;
extern const PageSpec application_page;
extern const PageSpec stacks_page;
extern const PageSpec functions_page;
extern const PageSpec loops_page;
extern const PageSpec timeline_page;
extern const PageSpec mpi_page;
extern const PageSpec balance_page;
extern const PageSpec counters_page;
extern const PageSpec io_page;
extern const PageSpec gpu_page;
extern const PageSpec check_page;
extern const PageSpec compare_page;
extern const PageSpec scaling_page;
extern const PageSpec about_page;

#endif
