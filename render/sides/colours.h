/*
 * Each run numbers its colours by size, so one name may have a different colour in each. This gives
 * a name one colour in all runs. Start with (Colours){.names = {pool}}.
 */
#ifndef RENDER_SIDES_COLOURS_H
#define RENDER_SIDES_COLOURS_H

#include "render/page.h"

typedef struct {
    Interner names;
    Strings colours; /* by name */
} Colours;

enum { COLOUR_LIMIT = 8 };

/* Note every name first. If there are more names than colours, each run keeps its own. */
void colours_note(Colours *colours, const char *name, const char *own);
const char *common_colour(const Colours *colours, const char *name, const char *own);

#endif
