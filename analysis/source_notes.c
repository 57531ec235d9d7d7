#include "analysis/source_notes.h"

#include "analysis/run_store.h"

static const void *load_notes(Run *run, const void *source, int64_t scope)
{
    (void)scope;
    SourceNotes *notes = NEW(run->pool, SourceNotes);
    *notes = (SourceNotes){
        .ended = source_measure(run, source, MEASURE_ENDED),
        .host_names_cut_at = source_measure(run, source, MEASURE_HOST_NAMES_CUT_AT),
        .merged_executions = source_measure(run, source, MEASURE_MERGED_EXECUTIONS),
        .ranks_per_bin = source_measure(run, source, MEASURE_RANKS_PER_BIN),
        .ranks_with_events = source_measure(run, source, MEASURE_RANKS_WITH_EVENTS),
        .ranks_with_peers = source_measure(run, source, MEASURE_RANKS_WITH_PEERS),
        .repetitions = source_measure(run, source, MEASURE_REPETITIONS),
        .memory_is_of_one_rank = source_flag(run, source, MEASURE_MEMORY_IS_OF_ONE_RANK),
        .paths_are_folded = source_flag(run, source, MEASURE_PATHS_ARE_FOLDED),
        .peers_are_local = source_flag(run, source, MEASURE_PEERS_ARE_LOCAL),
        .sees_only_executable = source_flag(run, source, MEASURE_SEES_ONLY_EXECUTABLE),
        .sizes_are_bucketed = source_flag(run, source, MEASURE_SIZES_ARE_BUCKETED),
        .sizes_are_means = source_flag(run, source, MEASURE_SIZES_ARE_MEANS),
        .times_are_elapsed = source_flag(run, source, MEASURE_TIMES_ARE_ELAPSED),
        .wall_includes_startup = source_flag(run, source, MEASURE_WALL_INCLUDES_STARTUP),
    };
    return notes;
}

const SourceNotes *source_notes(Run *run, const Source *source)
{
    return run_memo(run, load_notes, source, 0);
}
