<?xml version="1.0" encoding="UTF-8"?>
<!-- The help and the notes of the tabs about the job, MPI, balance and I/O. -->
<words>
  <say key="size.found">{found}<if has="declared"> of the job's {declared}</if></say>
  <say key="memory.estimated">
    Total Memory is an estimate: the profile has the memory of {ranks} {ranks|rank|ranks}, and the others
    are assumed to need as much.
  </say>
  <say key="memory.one-rank">
    <b>Not measured.</b> The log repeats rank 0's memory, {bytes}, for every rank. To get each
    rank's own from IPM, run the job again with <code>IPM_LOGWRITER=parallel</code>.
  </say>
  <say key="metrics.no-header">
    <b>Not measured.</b><unless has="flops"> gflop/s needs an IPM built with PAPI, and
    <code>IPM_HPM=PAPI_DP_OPS</code>, or <code>PAPI_FP_OPS</code> where <code>papi_avail</code>
    lists only that.</unless><unless has="switch"> Switch traffic is counted only by
    some builds of IPM 0.98.</unless>
  </say>
  <say key="traffic.partial">
    Sent Point to Point covers only the {ranks} {ranks|rank that logged its|ranks that logged their}
    peers.
  </say>
  <say key="hosts.cut">
    The profiler keeps only {length} characters of a host's name, so a row here may be several nodes.
  </say>
  <say key="environment.missing">
    <b>Not recorded.</b> This profile holds no environment variables.
  </say>
  <say key="properties.more">
    {count} more are left out. <code>hpcbrief export properties</code> lists them all.
  </say>
  <say key="environment.withheld">
    {names}. These may hold secrets, so their values are kept only with <code>--keep-env</code>.
  </say>
  <say key="panel.developer-info">The overhead of the profiler itself on each rank.</say>

  <say key="place.run">Run</say>
  <say key="place.node">Node<if has="name"> {name}</if></say>
  <say key="place.rank">Rank {number}</say>
  <say key="place.process">Process<if has="number"> {number}</if></say>
  <say key="place.thread">
    Thread<if has="number"> {number}</if><if has="name"> {name}</if><if has="main"> (main)</if>
  </say>
  <say key="place.more-node">{count} more {count|node|nodes}</say>
  <say key="place.more-rank">{count} more {count|rank|ranks}</say>
  <say key="place.more-process">{count} more {count|process|processes}</say>
  <say key="place.more-thread">{count} more {count|thread|threads}</say>
  <say key="place.mixed">
    The profile does not tell the threads of a process apart, so each time is the mean over a process's
    threads.
  </say>
  <say key="blind.kernel">
    Time in the kernel is not measured, so System holds at most the loader and system call wrappers. perf
    samples the kernel only if <code>kernel.perf_event_paranoid</code> is 1 or less.
  </say>
  <say key="blind.libraries">
    Math, System, Pthread, String and other libraries are not measured: their time is counted under Binary.
    perf tells them apart: <with key="command.run"/>.
  </say>
  <say key="blind.unlisted">
    The profile lists only {listed} of its samples, so each share is a lower bound. To see the rest, write
    the profile again without a filter or a limit.
  </say>
  <say key="place.folded">
    Where there are many nodes, ranks or threads, only the first, the busiest, the least busy and those
    that a finding names are shown. Add any other with <code>--rank N</code> or <code>--thread N</code>.
  </say>

  <say key="rows.calls">{count} <if has="more">more </if>MPI calls</say>
  <say key="regions.nothing">The profile records nothing of this kind in this part of the run.</say>
  <say key="regions.own">Outside its inner regions</say>
  <say key="calls.startup">
    The profiler does not time <code>MPI_Init</code>, so MPI's start-up counts as computation.
  </say>
  <say key="regions.hidden">
    {count} shorter {count|region is|regions are} left out. <code>hpcbrief export regions</code>
    lists them all.
  </say>
  <say key="panel.region-statistics">A region's figures include the regions inside it.</say>
  <say key="panel.mpi-events">
    The combinations of MPI call and buffer size that took most time, summed over all ranks.
  </say>
  <say key="events.detail">
    <if has="detail">The logged events cover {detail} of the MPI time (IPM's "detail"), and their sum
    differs from the total by {error} (its "error"). </if><if has="means">Each size is the mean over one
    rank's calls from one call site. </if><if has="bucketed">The profiler may have rounded sizes down.
    </if><code>hpcbrief export mpi_events</code> lists every row.
  </say>
  <say key="events.partial">
    <b>Only {logged} of {ranks} ranks</b> logged sizes and peers, so this table and the charts below
    cover only {logged|that one|those}. Pass <code>IPM_LOG=full</code> on to every node, as with
    <code>mpirun -x IPM_LOG</code>.
  </say>
  <say key="io.no-events">
    <b>Not measured.</b> This profile has totals by call, but no request sizes. To get them from
    IPM, run the job again with <code>IPM_LOG=full</code>.
  </say>
  <say key="events.missing">
    <b>Not measured.</b> This profile has totals by call, but no message sizes or peers, so there
    are no size distributions and no topology. To get them from IPM, run the job again with
    <code>IPM_LOG=full</code>. <code>IPM_REPORT=full</code> changes only the banner.
  </say>
  <say key="events.sampled">
    <b>Not measured.</b> Samples do not record call counts, message sizes or peers. To get them, run the job
    under IPM with <code>IPM_LOG=full</code>.
  </say>
  <say key="calls.sampled">
    These times come from the call stacks of samples, so a very short call may be missed. They
    leave out time in which a rank had no core.
  </say>
  <say key="axis.by-size">Buffer size, up to</say>
  <say key="slot.size">Up to {bytes}</say>
  <say key="panel.time-by-size">
    MPI time by the size of the call's buffer. Wait calls and empty buffers are left out.
  </say>
  <say key="panel.calls-by-size">
    The number of MPI calls by the size of their buffer. Wait calls and empty buffers are left out.
  </say>
  <say key="panel.topology">
    Point-to-point traffic, as each rank logged it. Collectives and receives from any source have no
    single peer, and are left out.
  </say>
  <say key="panel.senders">Point-to-point messages, over the whole run.</say>
  <say key="topology.empty">
    <b>Nothing to draw.</b> No rank logged a message to a single peer. Persistent requests, if the
    program uses them, are not logged.
  </say>
  <say key="topology.unknown">Not in the log</say>
  <say key="topology.binned">Each cell is the sum over a block of {ranks} ranks and {ranks} peers.</say>
  <say key="topology.local">
    This log numbers peers within their communicator, so traffic outside
    <code>MPI_COMM_WORLD</code> is drawn at the wrong peer.
  </say>

  <say key="panel.communication-balance">
    Each rank's MPI time, by call. The ranks with most work wait least, so they have the shortest bars.
  </say>
  <say key="panel.time-detail">
    CPU time above the wall time means that a rank runs several threads. CPU time below it means that the
    rank slept or waited for I/O.
  </say>
  <say key="panel.task-load">Each figure is shown as a share of its largest value on any rank.</say>
  <say key="panel.task-counters">Each counter is shown as a share of its largest value on any rank.</say>
  <say key="ranks.folded">
    These are the {each} busiest and the {each} least busy of {ranks} ranks. Add any other with
    <code>--rank N</code>, or list them all with <code>hpcbrief export ranks</code>.
  </say>
</words>
