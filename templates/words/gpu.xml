<?xml version="1.0" encoding="UTF-8"?>
<words>
  <say key="panel.gpu-totals">
    Times are summed over all streams and GPUs. Kernels and copies can overlap, so these are not elapsed
    times.
  </say>
  <say key="panel.top-gpu">
    Times are summed over all streams and GPUs, which can overlap. The <a to="gpu">GPU tab</a> has the rest.
  </say>
  <say key="panel.top-gpu-host">
    These calls are timed on the host, and summed over its threads. The <a to="gpu">GPU tab</a> has the
    rest.
  </say>
  <say key="verdict.no-kernels">This profile has no kernel times, so the GPU's use cannot be judged.</say>
  <say key="panel.gpu-lengths">
    A launch costs a few microseconds, so the shortest kernels cannot keep a GPU busy.
  </say>
  <say key="panel.gpu-kernels">
    A mean far above the median comes from a few slow launches, often the first.
  </say>
  <say key="panel.gpu-copies">Transfers to, from and on the GPU, timed on the GPU.</say>
  <say key="panel.gpu-calls">
    The host's time in the GPU's runtime. A call that blocks includes its wait for earlier kernels.
  </say>
  <say key="panel.gpu-ranges">
    The ranges that the program marked with NVTX or ROCTx, timed on the host. A range includes the ranges
    inside it.
  </say>
  <say key="axis.by-length">A kernel's median duration (or its mean), up to</say>
  <say key="gpu.inner-calls">
    HIP calls HSA internally, so the time of the HSA calls is already part of the HIP calls and gets no
    share.
  </say>
  <say key="gpu.no-wall">
    <b>Not measured:</b> the elapsed time, and so how busy the GPU was. Add the job's IPM log, mpiP report or
    <code>perf stat</code> output.
  </say>
  <say key="missing.gpu-kernels">
    <b>Not measured:</b> kernels. Add <code>cuda_gpu_kern_sum</code> from <code>nsys stats</code>, or run
    <with key="command.rocprof"/>.
  </say>
  <say key="missing.gpu-copies">
    <b>Not measured:</b> the time of copies. Add <code>cuda_gpu_mem_time_sum</code> from <code>nsys stats</code>, or run
    <with key="command.rocprof"/>.
  </say>
  <say key="missing.gpu-calls">
    <b>Not measured:</b> the host's calls. Add <code>cuda_api_sum</code> from <code>nsys stats</code>, or run
    <with key="command.rocprof"/>.
  </say>
</words>
