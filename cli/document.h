/* Writes a report document as --format, --templates and --embed-data ask, and prints any error. */
#ifndef CLI_DOCUMENT_H
#define CLI_DOCUMENT_H

#include "cli/output.h"
#include "render/node.h"

/*
 * Checks those options against each other. Call it after choosing the format, before reading input.
 */
Status document_prepare(Request *request);

/*
 * Writes the report in request->format to request->output, or to that format's default destination.
 * JSON holds `all` runs, and other formats cover those `shown`.
 */
Status document_report(Request *request, const Inputs *inputs, Runs all, Runs shown);

#endif
