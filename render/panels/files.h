/* The panels of a run whose files were logged. They add nothing for any other run. */
#ifndef RENDER_PANELS_FILES_H
#define RENDER_PANELS_FILES_H

#include "render/page.h"

/*
 * Adds the panels of the I/O tab: totals, ranks, request sizes, files, file systems and interfaces.
 */
void add_file_panels(Page *page);

/*
 * Adds the few files that take longest to the Summary. They are left out if I/O takes little time
 * and the run has other profiles too.
 */
void add_top_files(Page *page);

#endif
