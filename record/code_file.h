/*
 * Saves the instructions, source lines and compiler flags of the hot functions, so that a recording
 * can be reported without the executables.
 */
#ifndef RECORD_CODE_FILE_H
#define RECORD_CODE_FILE_H

#include "record/job_files.h"

/* Call this once the samples are finished. If it fails, the recording just lacks that file. */
void save_code_file(const JobFiles *files, const Facts *facts);

#endif
