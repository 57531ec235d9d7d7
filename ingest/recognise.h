/* Tells what a file is from its first bytes, and what to call it from its name. */
#ifndef INGEST_RECOGNISE_H
#define INGEST_RECOGNISE_H

#include "ingest/reader.h"

/*
 * The file's reader (`forced`, if there is one), with file->variety set. Otherwise NULL, and
 * `error` says what the file seems to be instead. The stream loses nothing but the program's own
 * output, far above a profile that is printed into it.
 */
const Reader *recognise(Stream *stream, Input *file, const Reader *forced, Error *error);

/* Whether a profiler wrote this text, in a form that no reader takes, such as IPM's banner. */
bool is_unread_profile(Span head);

/* The base name without the extensions that profiles have: "job" for "runs/job.ipm.xml.gz". */
const char *label_of(Pool *pool, const char *path);

#endif
