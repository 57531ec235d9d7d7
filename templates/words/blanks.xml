<?xml version="1.0" encoding="UTF-8"?>
<!-- Why the cells of a column may be blank, by the column's key. A mostly blank column says so. -->
<words>
  <say key="blank.cycles">the profiler did not model that loop.</say>
  <say key="blank.paths"><with key="blank.cycles"/></say>
  <say key="blank.vector_percent"><with key="blank.cycles"/></say>
  <say key="blank.width_percent"><with key="blank.cycles"/></say>
  <say key="blank.speedup_no_scalar_integer"><with key="blank.cycles"/></say>
  <say key="blank.speedup_fp_vectorised"><with key="blank.cycles"/></say>
  <say key="blank.speedup_fully_vectorised"><with key="blank.cycles"/></say>
  <say key="blank.speedup_only_fp"><with key="blank.cycles"/></say>
  <say key="blank.array_access_efficiency">
    the profiler found no strides in that loop, as happens when a loop has many paths.
  </say>
  <say key="blank.stride_0"><with key="blank.array_access_efficiency"/></say>
  <say key="blank.stride_1"><with key="blank.array_access_efficiency"/></say>
  <say key="blank.stride_n"><with key="blank.array_access_efficiency"/></say>
  <say key="blank.stride_unknown"><with key="blank.array_access_efficiency"/></say>
  <say key="blank.stride_indirect"><with key="blank.array_access_efficiency"/></say>
  <say key="blank.deviation_percent">
    that code ran in one thread at most, or the profile does not split it by thread.
  </say>
  <say key="blank.memory_bytes">the profiler did not record the memory there.</say>
  <say key="blank.bytes">that call moves no data, or the profiler did not record its sizes.</say>
</words>
