/* Saves what the executables say about a part's hot code, so that its folder stands alone. */
#ifndef RECORD_CODE_FILE_H
#define RECORD_CODE_FILE_H

#include "record/job_files.h"

/* Call it once the samples are finished. If it fails, the part merely lacks that file. */
void save_code_file(const JobFiles *files, const Facts *facts);

#endif
