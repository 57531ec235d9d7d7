/*
 * A progress bar on standard error. It appears after a second, only on a terminal, and not with
 * --quiet.
 */
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include "cli/command.h"

typedef struct {
    uint64_t done, total;
    double started, drawn; /* clock times; `drawn` is 0 until there is a bar */
} Progress;

/* Returns a watcher that refers to `progress`. `total` is in bytes on the disk. */
StreamWatcher progress_start(Progress *progress, const Request *request, uint64_t total);

/* Wipes the bar, if there is one. */
void progress_end(Progress *progress);

#endif
