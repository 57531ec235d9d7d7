/*
 * Gives a name the same colour in all runs. By itself, each run assigns colours by size, so one
 * name could have a different colour in each. Start with (Colours){.names = {pool}}.
 */
#ifndef RENDER_SIDES_COLOURS_H
#define RENDER_SIDES_COLOURS_H

#include "render/page.h"

typedef struct {
    Interner names;
    Strings colours; /* indexed by the numbers of `names` */
} Colours;

enum { COLOUR_LIMIT = 8 };

/*
 * Call colours_note() for every name before common_colour(). If there are more names than colours,
 * each run keeps its own colours.
 */
void colours_note(Colours *colours, const char *name, const char *own);
const char *common_colour(const Colours *colours, const char *name, const char *own);

#endif
