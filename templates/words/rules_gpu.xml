<?xml version="1.0" encoding="UTF-8"?>
<!-- The sentences of analysis/findings/rules/gpu.c. Their times are sums, and never called elapsed. -->
<words>
  <say key="gpu.base">
    <if has="base">The percentage refers to {base}, the larger of the GPU's work and the host's GPU calls,
    and not to the whole run.</if>
  </say>

  <say key="gpu-idle.topic">GPU use</say>
  <say key="gpu-idle.passed">Kernels run for much of the elapsed time.</say>
  <say key="gpu-idle.title">The GPU runs no kernel for most of the time</say>
  <say key="gpu-idle.verdict">The GPU runs kernels for at most {busy} of the time.</say>
  <say key="gpu-idle.text">
    A process's kernels add up to {kernels}, in a run of {whole}. That holds only if the GPU's profile
    covers the whole run, and no other process shares the GPU.
  </say>
  <say key="gpu-idle.advice">
    move the host's longest work to the GPU or overlap it with kernels, or let several ranks share
    each GPU.
  </say>
  <say key="gpu-idle.link"><a to="gpu-totals gpu">See the GPU's work</a></say>

  <say key="gpu-copies.topic">GPU copies</say>
  <say key="gpu-copies.passed">Copies to and from the GPU do not outweigh its kernels.</say>
  <say key="gpu-copies.title">Copies outweigh the kernels</say>
  <say key="gpu-copies.verdict">
    Copies to and from the GPU take {copies}, and its kernels only {kernels}.
  </say>
  <say key="gpu-copies.text">
    {count} {count|copy|copies} between host and GPU<if has="bytes">, of {bytes} in total,</if>
    {count|takes|add up to} {copies}, while the kernels take {kernels}. Some of that may overlap.
    <with key="gpu.base"/>
  </say>
  <say key="gpu-copies.advice">
    keep the data on the GPU between kernels. Copy the rest from pinned memory, on a stream of its own.
  </say>
  <say key="gpu-copies.link"><a to="gpu-copies gpu">See the copies</a></say>

  <say key="gpu-short-kernels.topic">kernel launches</say>
  <say key="gpu-short-kernels.passed">Launching short kernels costs little.</say>
  <say key="gpu-short-kernels.title">Many kernels are very short</say>
  <say key="gpu-short-kernels.verdict">
    {short} of the kernels are too short to be worth the cost of their launch.
  </say>
  <say key="gpu-short-kernels.text">
    {launches} launches ({short} of the total) are of kernels that usually end within {limit}. Launching
    them costs a process about {launching}. The most frequent is {kernel}. <with key="gpu.base"/>
  </say>
  <say key="gpu-short-kernels.advice">
    fuse or batch them, or replay the sequence as a CUDA or HIP graph.
  </say>
  <say key="gpu-short-kernels.link"><a to="gpu-lengths gpu">See kernels by length</a></say>

  <say key="gpu-allocation.topic">GPU memory allocation</say>
  <say key="gpu-allocation.passed">Allocating GPU memory again and again costs little.</say>
  <say key="gpu-allocation.title">GPU memory is allocated again and again</say>
  <say key="gpu-allocation.verdict">
    Allocating and freeing GPU memory takes {allocating}, while the GPU has {working} of work.
  </say>
  <say key="gpu-allocation.text">
    {count} calls allocate or free memory, and {call} takes longest. They add up to {allocating},
    while the GPU has {working} of work. <with key="gpu.base"/>
  </say>
  <say key="gpu-allocation.advice">
    allocate the buffers once and reuse them, or take them from a pool with
    <code>cudaMallocAsync</code> or <code>hipMallocAsync</code>.
  </say>
  <say key="gpu-allocation.link"><a to="gpu-calls gpu">See the calls</a></say>

  <say key="gpu-synchronising.topic">GPU synchronisation</say>
  <say key="gpu-synchronising.passed">The host waits little, or only for a GPU that is at work.</say>
  <say key="gpu-synchronising.title">The host waits for the GPU</say>
  <say key="gpu-synchronising.verdict">
    The host spends {waiting} waiting for the GPU, above all in {call}.
  </say>
  <say key="gpu-synchronising.text">
    It waits {waits} {waits|time|times} for {launches} {launches|kernel|kernels}, above all in {call}. That
    adds up to {waiting}, while the GPU has {working} of work. After a wait the GPU may have nothing queued.
    <with key="gpu.base"/>
  </say>
  <say key="gpu-synchronising.advice">
    queue many kernels before you synchronise, and order streams with events instead of waiting on the host.
  </say>
  <say key="gpu-synchronising.link"><a to="gpu-calls gpu">See the calls</a></say>

  <say key="need.gpu">The profile has no GPU kernels.</say>
  <say key="need.whole-gpu">Some rows of the GPU profile are missing.</say>
  <say key="need.gpu-graphs.name">kernels inside CUDA graphs</say>
  <say key="need.gpu-graphs">
    <b>Kernels inside CUDA graphs.</b> Run
    <with key="command.nsys-graphs"/>
  </say>
  <say key="need.gpu-wall.name">the GPU's idle time</say>
  <say key="need.gpu-wall">
    <b>The GPU's idle time.</b> Add an IPM log, an mpiP report or <code>perf stat</code> output of the
    same run, and profile one process with one GPU.
  </say>
  <say key="need.gpu-copies.name">GPU copies</say>
  <say key="need.gpu-copies">
    <b>GPU copies.</b> Add <code>cuda_gpu_mem_time_sum</code> from <code>nsys stats</code>, or run
    <with key="command.rocprof"/>
  </say>
  <say key="need.gpu-calls.name">GPU calls</say>
  <say key="need.gpu-calls">
    <b>GPU calls.</b> Add <code>cuda_api_sum</code> from <code>nsys stats</code>, or run
    <with key="command.rocprof"/>
  </say>
</words>
