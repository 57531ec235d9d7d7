/*
 * Defines the file names in a recording, which is the folder that holds one job. The code in
 * record/ writes that folder, and the reader in ingest/record/ reads it. docs/record.md describes
 * the format.
 */
#ifndef INGEST_RECORD_FOLDER_H
#define INGEST_RECORD_FOLDER_H

/*
 * Raise the version when an older hpcbrief would misread a recording. Adding keys or files does not
 * require that.
 */
enum { RECORD_VERSION = 1 };

/* An empty file of this name marks a folder as a recording. */
#define RECORD_MARKER "hpcbrief-record"

/* `run --repeat` puts its jobs in a folder whose name is this prefix and a number. */
#define SET_PREFIX "set-"

/*
 * A recording has one part for each process tree, such as a rank with its children. A part's files
 * are named after the part, with these endings.
 */
#define FACTS_ENDING ".json"
#define SAMPLES_ENDING ".samples.gz"
#define CODE_ENDING ".code.gz" /* see ingest/binary/listing_file.h */

#define PART_RANK "rank-"        /* followed by the rank's number */
#define PART_PROCESS "process"   /* the only part of a job without ranks */
#define PART_LAUNCHER "launcher" /* mpirun or srun, if hpcbrief started it */

#endif
