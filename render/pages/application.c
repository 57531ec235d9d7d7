/* The Application tab: where the time went, from the whole run down to each thread. */
#include "render/pages/pages.h"
#include "render/pages/place_tree.h"

static void draw(Page *page)
{
    const Places *places = places_of(page->run);
    if (places)
        add_place_tree(page, places);
}

const PageSpec application_page = {"application", "Application", draw};
