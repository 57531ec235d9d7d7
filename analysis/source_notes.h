/* What a source recorded about how it measured. Pages use this for the remarks on their figures. */
#ifndef ANALYSIS_SOURCE_NOTES_H
#define ANALYSIS_SOURCE_NOTES_H

#include "analysis/run.h"

/* Each field is the measure of the same name in store/measures.def. A number may be MISSING. */
typedef struct {
    double ended;
    double host_names_cut_at;
    double merged_executions;
    double ranks_per_bin;
    double ranks_with_events;
    double ranks_with_peers;
    double repetitions;
    bool memory_is_of_one_rank;
    bool paths_are_folded;
    bool peers_are_local;
    bool sees_only_executable;
    bool sizes_are_bucketed;
    bool sizes_are_means;
    bool times_are_elapsed;
    bool wall_includes_startup;
} SourceNotes;

/* If `source` is NULL, every number is MISSING and every flag is false. The run owns the result. */
const SourceNotes *source_notes(Run *run, const Source *source);

#endif
