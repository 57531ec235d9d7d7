/* Every option of every command, each declared once with its help. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "cli/command.h"

typedef struct {
    const char *name;
    const char *value; /* the name of its argument in the help; NULL if it takes none */
    const char *help;
    char letter;

    /*
     * An option either sets the bool or the string at this offset in the Request, or has `apply`.
     */
    size_t field;
    bool (*apply)(Request *request, const char *value, Error *error);

    const char *key; /* how commands name it, if another option has the same name */
} Option;

typedef LIST(const Option *) Options;

/* Returns a command's options, in the order in which the command lists them. */
Options options_of(Pool *pool, const Command *command);

/* Fills the request from the command line. words[0] is the command's name. */
Status options_parse(Request *request, int count, char **words);

#endif
