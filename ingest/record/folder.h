/*
 * The names in the folder of one job, which record/ writes and this reader reads.
 * docs/record.md describes the format.
 */
#ifndef INGEST_RECORD_FOLDER_H
#define INGEST_RECORD_FOLDER_H

/* It rises when an older hpcbrief would misread a folder. New keys and files do not raise it. */
enum { RECORD_VERSION = 1 };

#define RECORD_MARKER "hpcbrief-record" /* an empty file, by which the folder is known */

#define SET_PREFIX "set-" /* and a number: the folder that holds the jobs of one `run --repeat` */

/* A part is a process tree. Its files are its name with these endings. */
#define FACTS_ENDING ".json"
#define SAMPLES_ENDING ".samples.gz"
#define CODE_ENDING ".code.gz" /* see ingest/binary/listing_file.h */

#define PART_RANK "rank-"        /* and its number */
#define PART_PROCESS "process"   /* a job without ranks */
#define PART_LAUNCHER "launcher" /* mpirun or srun, where hpcbrief started it */

#endif
