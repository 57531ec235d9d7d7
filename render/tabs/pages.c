#include "render/tabs/pages.h"

/* Each page has a line of its own, so that adding one changes no other line. */
/* clang-format off */
const PageSpec *const pages[] = {
    &summary_page,
    &global_page,
    &application_page,
    &functions_page,
    &loops_page,
    &stacks_page,
    &timeline_page,
    &mpi_page,
    &balance_page,
    &counters_page,
    &io_page,
    &gpu_page,
    &check_page,
    &compare_page,
    &scaling_page,
    &about_page,
    NULL,
};
/* clang-format on */
