/*
 * Prints all messages to the user. Control characters from a profile or a file name never reach the
 * terminal.
 */
#ifndef CLI_SAY_H
#define CLI_SAY_H

#include "cli/command.h"

/* Prints a line on standard output, unless --quiet was given. */
void say(const Request *request, const char *format, ...) PRINTF_LIKE(2, 3);

/* These go to standard error. The last two return the status to exit with. */
void say_remark(const Request *request, const char *format, ...) PRINTF_LIKE(2, 3);
void say_warning(Request *request, const char *format, ...) PRINTF_LIKE(2, 3);
Status say_failure(const char *format, ...) PRINTF_LIKE(1, 2);
Status say_misuse(const Request *request, const char *format, ...) PRINTF_LIKE(2, 3);

/* If --strict was given and there was a warning, prints an error and returns STATUS_FAILED. */
Status fail_if_strict(const Request *request);

/* Whether standard error is a terminal that understands escape sequences. */
bool says_to_terminal(void);

#endif
