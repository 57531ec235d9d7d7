/* Shows how the code was compiled. */
#ifndef RENDER_PANELS_COMPILATION_H
#define RENDER_PANELS_COMPILATION_H

#include "render/page.h"

/* Adds the panel of modules and their source files, if the run knows them. */
void add_compilation_options(Page *page);

/* Returns a compiler's command without the hundred flags into which it expands -march=native. */
const char *short_flags(Page *page, const char *command);

#endif
