<?xml version="1.0" encoding="UTF-8"?>
<!-- The words of the Counters tab. -->
<words>
  <say key="panel.top-down">
    In each cycle a core has a few slots in which to start work. Only those that retire did any.
  </say>
  <say key="panel.counter-misses">MPKI is misses for each 1,000 instructions.</say>
  <say key="panel.instruction-tree">
    One instruction can load, store and compute at once, so the kinds may overlap.
  </say>
  <say key="panel.access-tree">
    Each level serves the misses of the one above. Prefetches and write-backs are mostly left out.
  </say>
  <say key="panel.energy-tree">Of whole sockets, whatever else ran on them.</say>
  <say key="domain.all">all code</say>
  <say key="domain.user">user code</say>
  <say key="domain.kernel">kernel code</say>
  <say key="counters.inconsistent">
    The parts add up to more than their whole, so a remainder is negative. The counters overlap,
    took turns, or come from different executions.
  </say>
  <say key="counters.scopes">
    <if has="more">{more} more are not shown. </if><code>hpcbrief export counter_scopes</code> has
    every count.
  </say>
  <say key="counters.more">{count} more are in <code>hpcbrief export counters</code>.</say>
  <say key="counters.system-wide">
    These counts are of whole CPUs, whatever ran on them, so they give no CPU time and no clock rate.
  </say>
  <say key="counters.domains">
    Kinds of core and privilege levels are never added or mixed: perf scales each kind of core up to
    the whole run. The run's own figures are those of {first}.
  </say>
  <say key="counters.scant">from {counted} of the run</say>
  <say key="counters.extrapolated">
    That is extrapolated from counters that ran for only {counted} of the time.
  </say>
  <say key="need.user-counts">The counters cover only the kernel's code.</say>
  <say key="counters.user-only">Only user code was counted, and not the kernel's work for it.</say>
  <say key="counters.repeated">Each count is the mean of {count} repetitions.</say>
  <say key="counters.merged">
    {count:Word} executions are merged. Each count is the mean of those that counted it.
  </say>
  <say key="counters.uneven">
    Some ranks lack some events. The derived figures take them to be like the ranks that have them.
  </say>
  <say key="counters.unplaced">
    Several ranks counted whole sockets, and their hosts are unknown, so no energy or memory traffic
    is derived. Count those events once on each node.
  </say>
  <say key="counters.unsupported">
    Cycles and instructions were asked for but not counted. A virtual machine often has no hardware
    counters: try <with key="command.try-counters"/> on a compute node.
  </say>
  <say key="counters.no-hardware">
    Cycles, instructions and cache misses were not counted. Collect them with
    <with key="command.run"/>.
  </say>
</words>
