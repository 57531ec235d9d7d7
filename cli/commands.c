/* The list of commands, in the order in which --help shows them. */
#include "cli/command.h"

/* clang-format off */
const Command *const commands[] = {
    &run_command,
    &record_command,
    &report_command,
    &compare_command,
    &check_command,
    &export_command,
    &ingest_command,
    &runs_command,
    &tag_command,
    &remove_command,
    &merge_command,
    &site_command,
    &templates_command,
    NULL,
};
/* clang-format on */
