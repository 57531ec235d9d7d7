/*
 * Turns a command's INPUTs into runs. Files are read into a temporary database, and selectors are
 * looked up in the user's database.
 */
#ifndef CLI_INPUTS_H
#define CLI_INPUTS_H

#include "analysis/run.h"
#include "cli/command.h"
#include "ingest/ingest.h"

/* Start it zeroed, and end it with inputs_close(). Its memory is the request's. */
typedef struct {
    Found found;
    Store *database, *temporary, *redacted;
    Runs runs;             /* in the order of the operands, and with distinct labels */
    LIST(size_t) operands; /* by run: the one that named it */
} Inputs;

/* Finds the profiles among the operands. What is wrong is said, and makes it fail. */
Status inputs_find(Inputs *inputs, Request *request, Strings operands);

/* For --dry-run. It reads the files, since their content decides which of them join. */
Status inputs_print_groups(Inputs *inputs, Request *request);

/* Ingests the profiles that were found, with a progress bar, and says what went wrong. */
Status inputs_ingest(const Inputs *inputs, Request *request, Ingest *ingest);

/*
 * All of the above, the runs' warnings, and --redact. After a dry run there are no runs; else at
 * least one.
 */
Status inputs_load(Inputs *inputs, Request *request, Strings operands);

/* Whether the file is one that the command reads. */
bool inputs_include(const Inputs *inputs, const Request *request, const char *path);

/* Fails, and says why, if a query has failed since the runs were loaded. */
Status inputs_check(const Inputs *inputs);

void inputs_close(Inputs *inputs);

#endif
