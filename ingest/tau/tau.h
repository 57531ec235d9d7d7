/*
 * TAU's profiles: a folder with a file profile.N.C.T for each thread, or one tauprofile.xml.
 *
 *     tau.c       finds the files of a run
 *     text.c      reads one profile.N.C.T, and merged.c the XML, into a TauProfile (profile.c)
 *     names.c     tells what a timer's name stands for
 *     tree.c      makes call paths of the timers
 *     write.c     hands those to store/write/timers/
 */
#ifndef INGEST_TAU_TAU_H
#define INGEST_TAU_TAU_H

#include "ingest/reader.h"

extern const Reader tau_reader;

/* The folder of the run to which a file profile.N.C.T belongs; NULL for any other name. */
const char *tau_run_folder(Pool *pool, const char *path);

#endif
