/*
 * Flame graphs: each frame is as wide as its share of the whole, and hangs under its caller.
 * The caller chooses the colours and the words. A flame lives in its page's pool.
 */
#ifndef RENDER_BLOCKS_FLAME_H
#define RENDER_BLOCKS_FLAME_H

#include "render/page.h"

typedef struct {
    int depth; /* from 0: it hangs under the last frame that is less deep, after its siblings */
    const char *name;
    double value;
    const char *colour; /* one that the legend has */
    const char *detail; /* shown after its name and share; may be NULL */
} FlameFrame;

typedef struct {
    const char *colour, *meaning;
} FlameKey;

/* Start one as (Flame){page, title, whole}, and PUSH its frames and its legend. */
typedef struct {
    Page *page;
    const char *title; /* of the bar at the top, which stands for the whole */
    double whole;
    LIST(FlameFrame) frames;
    LIST(FlameKey) legend; /* a colour that no frame has is left out */
    bool is_cut;           /* frames were left out, so a search may find too little */
} Flame;

/* Appends the <flame> of docs/templates.md. */
Node *flame_draw(const Flame *flame, Node *parent);

#endif
