/* The tabs, in their order. Each page has a file of its own in this folder. */
#include "render/page.h"

/* One to a line, so that adding a page changes no other. */
/* clang-format off */

const PageSpec *const pages[] = {
    NULL,
};
/* clang-format on */
