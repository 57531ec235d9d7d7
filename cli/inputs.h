/*
 * Turns a command's INPUTs into runs. Files are read into a temporary database, and selectors are
 * looked up in the user's database.
 */
#ifndef CLI_INPUTS_H
#define CLI_INPUTS_H

#include "analysis/run.h"
#include "base/text.h"
#include "cli/command.h"
#include "ingest/ingest.h"

/* Initialise it to zero, and close it with inputs_close(). The request's pool owns its memory. */
typedef struct {
    Found found;
    Store *database, *temporary, *redacted;
    Runs runs;             /* in the order of the operands, and with distinct labels */
    LIST(size_t) operands; /* for each run, the index of the operand that named it */
} Inputs;

/* Finds the profiles among the operands. It prints any problem, and fails if one is an error. */
Status inputs_find(Inputs *inputs, Request *request, Strings operands);

/*
 * Prints the runs that the files would form, for --dry-run. It has to read the files, since their
 * content decides which of them join.
 */
Status inputs_print_groups(Inputs *inputs, Request *request);

/* Ingests the profiles that were found, with a progress bar, and prints any problems. */
Status inputs_ingest(const Inputs *inputs, Request *request, Ingest *ingest);

/*
 * Finds, reads and selects the runs, prints their warnings, and applies --redact. On success there
 * is at least one run, except after a dry run, which leaves none.
 */
Status inputs_load(Inputs *inputs, Request *request, Strings operands);

/* Whether the file is one that the command reads. */
bool inputs_include(const Inputs *inputs, const Request *request, const char *path);

/* Prints the error and fails if any query has failed since the runs were loaded. */
Status inputs_check(const Inputs *inputs);

/* Packs the runs for --embed-data, and appends them to `text` in Base64. */
bool inputs_pack(const Inputs *inputs, const Request *request, Text *text, Error *error);

void inputs_close(Inputs *inputs);

#endif
