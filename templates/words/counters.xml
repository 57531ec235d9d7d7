<?xml version="1.0" encoding="UTF-8"?>
<!-- The words of the Counters tab. -->
<words>
  <say key="panel.top-down">
    In each cycle, a core has a few pipeline slots in which it can start an operation. Only the slots under
    Retiring did useful work.
  </say>
  <say key="panel.counter-misses">MPKI means misses per 1,000 instructions.</say>
  <say key="panel.instruction-tree">
    One instruction can load, store and compute at once, so the kinds may overlap.
  </say>
  <say key="panel.access-tree">
    Each cache level serves the accesses that missed the level before it. Prefetches and write-backs are
    mostly left out.
  </say>
  <say key="panel.energy-tree">
    Energy is measured for whole sockets, so it includes whatever else ran on them.
  </say>
  <say key="domain.all">all code</say>
  <say key="domain.user">user code</say>
  <say key="domain.kernel">kernel code</say>
  <say key="counters.inconsistent">
    The parts add up to more than their whole, so a remainder is negative. The counters overlap, were
    multiplexed, or come from different executions.
  </say>
  <say key="counters.scopes">
    <if has="more">{more} more are not shown. </if><code>hpcbrief export counter_scopes</code> has
    every count.
  </say>
  <say key="counters.more">{count} more are in <code>hpcbrief export counters</code>.</say>
  <say key="counters.system-wide">
    These counts cover whole CPUs, including whatever else ran on them, so they give no CPU time and no
    clock rate.
  </say>
  <say key="counters.domains">
    Counts from different kinds of core, or from user and kernel mode, are shown separately and never added,
    because perf scales each kind of core up to the whole run. The run's overall figures are those of
    {first}.
  </say>
  <say key="counters.scant">extrapolated from {counted} of the run</say>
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
    Some events were not counted on every rank. The derived figures assume that the other ranks behave like
    those that were counted.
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
