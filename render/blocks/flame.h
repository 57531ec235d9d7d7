/*
 * Flame graphs. Each frame is as wide as its share of the whole, and hangs under its caller. The
 * panel chooses the colours and the words. A flame graph lives in its page's pool.
 */
#ifndef RENDER_BLOCKS_FLAME_H
#define RENDER_BLOCKS_FLAME_H

#include "render/page.h"

typedef struct {
    /*
     * The depth counts from 0. A frame hangs under the last frame before it that is less deep, to
     * the right of its siblings.
     */
    int depth;

    const char *name;
    double value;
    const char *colour; /* It must be a colour of the legend. */
    const char *detail; /* shown after its name and share; may be NULL */
} FlameFrame;

typedef struct {
    const char *colour, *meaning;
} FlameKey;

/* Start one as (Flame){page, title, whole}, and PUSH its frames and its legend. */
typedef struct {
    Page *page;
    const char *title; /* the label of the bar at the top, which stands for the whole */
    double whole;
    LIST(FlameFrame) frames;
    LIST(FlameKey) legend; /* A colour that no frame has is left out. */
    bool is_cut;           /* Frames were left out, so a search may find too little. */
} Flame;

/* Appends the <flame> of docs/templates.md. */
Node *flame_draw(const Flame *flame, Node *parent);

#endif
