/*
 * Saves what the executables say about the hot code, so that a recording can be reported without
 * them.
 */
#ifndef RECORD_CODE_FILE_H
#define RECORD_CODE_FILE_H

#include "record/job_files.h"

/* Call this once the samples are finished. If it fails, the recording just lacks that file. */
void save_code_file(const JobFiles *files, const Facts *facts);

#endif
