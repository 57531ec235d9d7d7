/* Turns the operands of `compare` and `check` into sides. Each function prints its own errors. */
#ifndef CLI_SIDES_H
#define CLI_SIDES_H

#include "cli/inputs.h"

/* Loads a side for each operand, with distinct labels. After a dry run there are none. */
Status sides_load(Inputs *inputs, Request *request, ComparedSides *sides);

/* Refuses a name for --varying that is not a setting, tag or variable of these runs. */
Status sides_check_varying(const Request *request, Runs runs);

/* If `refusal` has a key, prints it as an error and fails. */
Status sides_refuse(Request *request, Message refusal);

/* Fails if the request's comparison was refused. Otherwise prints its caveats as warnings. */
Status sides_report_caveats(Request *request);

/* Writes the request's comparison or check. The other tabs show each side's typical run. */
Status sides_write(Request *request, const Inputs *inputs, ComparedSides sides);

#endif
