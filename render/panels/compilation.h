/* How the code was compiled. */
#ifndef RENDER_PANELS_COMPILATION_H
#define RENDER_PANELS_COMPILATION_H

#include "render/page.h"

/* The panel of modules and their source files. None if the run does not know them. */
void add_compilation_options(Page *page);

/* A compiler's command without the hundred flags into which it spells out -march=native. */
const char *short_flags(Page *page, const char *command);

#endif
