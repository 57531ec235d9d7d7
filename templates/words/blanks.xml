<?xml version="1.0" encoding="UTF-8"?>
<!-- Why the cells of a column may be blank. A column that is at least half blank says so below its
     table: "A blank under HEADING means that ...". The key is blank.COLUMN, or blank.COLUMN/TABLE. -->
<words>
  <say key="blank.cycles">the profiler did not model that loop.</say>
  <say key="blank.paths"><with key="blank.cycles"/></say>
  <say key="blank.vector_percent"><with key="blank.cycles"/></say>
  <say key="blank.width_percent"><with key="blank.cycles"/></say>
  <say key="blank.speedup_no_scalar_integer"><with key="blank.cycles"/></say>
  <say key="blank.speedup_fp_vectorised"><with key="blank.cycles"/></say>
  <say key="blank.speedup_fully_vectorised"><with key="blank.cycles"/></say>
  <say key="blank.speedup_only_fp"><with key="blank.cycles"/></say>
  <say key="blank.bottleneck">the profiler named no bottleneck for that code.</say>
  <say key="blank.array_access_efficiency">
    the profiler found no strides in that loop, which happens when a loop has many branches.
  </say>
  <say key="blank.stride_0"><with key="blank.array_access_efficiency"/></say>
  <say key="blank.stride_1"><with key="blank.array_access_efficiency"/></say>
  <say key="blank.stride_n"><with key="blank.array_access_efficiency"/></say>
  <say key="blank.stride_unknown"><with key="blank.array_access_efficiency"/></say>
  <say key="blank.stride_indirect"><with key="blank.array_access_efficiency"/></say>

  <say key="blank.module">the profile does not place that row in one executable or library.</say>
  <say key="blank.category/functions">the row is a loop or a group, or the profiler gave it no category.</say>
  <say key="blank.self_percent">the row is time asleep, during which no samples are taken.</say>
  <say key="blank.seconds/functions">the profile does not give that row's own time.</say>
  <say key="blank.threads/functions">
    the row has no time of its own, or the profile does not split its time by thread.
  </say>
  <say key="blank.min_seconds/functions"><with key="blank.threads/functions"/></say>
  <say key="blank.mean_seconds/functions"><with key="blank.threads/functions"/></say>
  <say key="blank.deviation_percent">
    the code ran in one thread at most, the profile does not split it by thread, or the row sums several
    functions, as an MPI call does.
  </say>
  <say key="blank.function_percent">the phase is not named after a function.</say>

  <say key="blank.host">the profile does not say on which node that ran.</say>
  <say key="blank.name/helpers">the profiler did not record that thread's name.</say>
  <say key="blank.memory_bytes">the profiler did not record the memory there.</say>
  <say key="blank.entries">the profiler did not count how often that region was entered.</say>
  <say key="blank.bytes">the call moves no data, or the profiler did not record its sizes.</say>
  <say key="blank.call_bytes"><with key="blank.bytes"/></say>
  <say key="blank.callers">the profiler recorded no caller above that function.</say>

  <say key="blank.stripes">the file is not on Lustre, or the log does not record its striping.</say>
  <say key="blank.collective_percent">the interface has no collective calls. Only MPI-IO has them.</say>
  <say key="blank.sequential_percent">Darshan counts this only for POSIX reads and writes.</say>
  <say key="blank.misaligned_percent"><with key="blank.sequential_percent"/></say>

  <say key="blank.value/counters">the event was not counted. The column State says why.</say>
  <say key="blank.variation_percent/counters"><with key="blank.value/counters"/></say>
  <say key="blank.per_second/counters">the event was not counted, or is itself a time.</say>
  <say key="blank.value/instructions">no counter in this profile measures that part.</say>
  <say key="blank.value/l1d_accesses"><with key="blank.value/instructions"/></say>
  <say key="blank.parent_percent">the row is the total, or that it or its parent was not measured.</say>
  <say key="blank.watts">power was not measured there. It is read only once for each socket.</say>

  <say key="blank.job">the profile records no id of a batch job.</say>
  <say key="blank.trend">there are too few earlier runs of the same set-up to compare with.</say>

  <say key="blank.relative">the row is new, or its change is too small for a percentage to mean anything.</say>
</words>
