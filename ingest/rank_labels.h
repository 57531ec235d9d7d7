/*
 * The labels that a launcher puts before each rank's output:
 *
 *     3: text                   srun --label
 *     [1,3]<STREAM>:text        Open MPI's --tag-output
 *     [3] text                  MPICH's and Intel MPI's -prepend-rank
 */
#ifndef INGEST_RANK_LABELS_H
#define INGEST_RANK_LABELS_H

#include "base/number.h"

typedef struct {
    double rank; /* missing if there is no label */
    Span text;
} LabelledText;

/*
 * Removes a label and its text from the start of a line. Open MPI labels each write, so one line
 * may hold pieces from several ranks. In that case `line` keeps the later pieces, and otherwise it
 * becomes empty.
 */
LabelledText take_labelled_text(Span *line);

#endif
