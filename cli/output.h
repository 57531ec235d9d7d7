/*
 * Chooses where a command's result goes, and in which format. Each function prints its own errors.
 */
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include "base/outfile.h"
#include "cli/inputs.h"

/* Sets request->format from --format, or else from the output's extension, or else to `usual`. */
Status output_choose_format(Request *request, const char *usual);

/*
 * Opens request->output, or standard output if there is none. Refuses to replace an input, a
 * profile or a database.
 */
Status output_open(Outfile *out, const Request *request, const Inputs *inputs);

/*
 * Like output_open(), for a page's default name. It replaces only a page that hpcbrief wrote.
 * A command that has just run a job cannot simply be repeated, so it takes another name instead.
 */
Status output_open_usual(Outfile *out, Request *request, const Inputs *inputs);

/*
 * Puts the file in place if `status` is STATUS_DONE and no query has failed. Otherwise discards it.
 */
Status output_close(Outfile *out, const Inputs *inputs, Status status);

#endif
