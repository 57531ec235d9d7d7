/* Detects a file's format from its first bytes, and derives a label from its name. */
#ifndef INGEST_RECOGNISE_H
#define INGEST_RECOGNISE_H

#include "ingest/reader.h"

/*
 * Returns the file's reader, which is `forced` if that is not NULL, and sets file->variety. If no
 * reader fits, returns NULL, and `error` says what the file seems to be.
 *
 * Nothing is consumed from the stream, unless the profile is printed far down in a job's output. In
 * that case the program's own output above it is skipped.
 */
const Reader *recognise(Stream *stream, Input *file, const Reader *forced, Error *error);

/* Whether a profiler wrote this text, in a form that no reader takes, such as IPM's banner. */
bool is_unread_profile(Span head);

/* Returns the base name without the extensions of profiles: "job" for "runs/job.ipm.xml.gz". */
const char *label_of(Pool *pool, const char *path);

#endif
