/* The panels of a run whose files were logged. They add nothing for any other run. */
#ifndef RENDER_PANELS_FILES_H
#define RENDER_PANELS_FILES_H

#include "render/page.h"

/* For the I/O tab: totals, ranks, request sizes, files, file systems and interfaces. */
void add_file_panels(Page *page);

/* For the Summary: the few files that take longest, unless I/O is a trifle beside other profiles.
 */
void add_top_files(Page *page);

#endif
