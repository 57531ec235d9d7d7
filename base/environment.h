/*
 * The environment variables whose values may be recorded, stored and shown.
 *
 * They are known by their exact names, never by a prefix: beside the settings that bear on speed,
 * launchers and schedulers keep arguments, mail addresses and keys under the same prefixes
 * (OMPI_ARGV, SLURM_MAIL_USER, SLURM_JWT). To keep another variable, add its name to the list in
 * base/environment.c. It qualifies if it bears on performance or identifies the job, and its value
 * is never a command line, an address or a key.
 */
#ifndef BASE_ENVIRONMENT_H
#define BASE_ENVIRONMENT_H

#include <stdbool.h>

/* Whether the name is on the list, and the value holds nothing that base/secrets.h would hide. */
bool environment_is_safe(const char *name, const char *value);

#endif
