/* The text of --help, made from the tables of commands, options and readers. */
#ifndef CLI_HELP_H
#define CLI_HELP_H

#include "cli/command.h"

void help_overview(FILE *file);
void help_command(Pool *pool, const Command *command);

#endif
