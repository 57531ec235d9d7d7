<?xml version="1.0" encoding="UTF-8"?>
<!-- What surrounds the findings: verdicts without one, caveats, and how to measure what is missing.
     analysis/findings/findings.h says which sentences a rule has. -->
<words>
  <say key="verdict.hottest">
    <if has="function">{function}</if><unless has="function">unnamed code<if has="module"> in
    {module}</if></unless>
  </say>
  <say key="verdict.next">
    <if has="loop">The hottest loop, with {loop_share} of the time, is at {loop}<if has="vectorised">, and
    is vectorised</if><if has="scalar">, and is scalar</if>. </if><if has="next_samples">Only a sampling
    profile can show whether that computation is efficient.</if><if has="next_script">A profiler for the
    script's language would show which lines of the script are responsible.</if><if has="next_symbols">A
    build with symbols would name the functions.</if><if has="next_loops">This profile has no loops or
    compiler options, so it cannot show whether that code is efficient.</if><if has="next_counters">Hardware
    counters would show whether it waits for memory.</if><if has="next_scaling">A run on another number of
    cores would show whether it scales.</if>
  </say>
  <say key="verdict.parallel">
    The {ranks} ranks compute for {efficiency} of the time<if has="function">, above all in {function}</if>,
    so they lose little to waiting for each other. <with key="verdict.next"/>
  </say>
  <say key="verdict.middling">
    The {ranks} ranks compute for only {efficiency} of the time, but no single loss stands out among
    those that were checked.
  </say>
  <say key="verdict.some-ranks">
    The {ranks} ranks in this profile compute for {efficiency} of the time. The job had {declared} ranks,
    and nothing is known about the others.
  </say>
  <say key="verdict.healthy">
    <if has="flat">The time is spread over many functions. The largest share, {share},
    goes</if><unless has="flat">{share} of the time goes</unless> to <with key="verdict.hottest"/>.
    <with key="verdict.next"/>
  </say>
  <say key="verdict.partial">
    The workers compute for {used} of <if has="wall">this run's {wall}</if><unless has="wall">the
    time</unless>. <with key="verdict.next"/>
  </say>
  <say key="verdict.one-rank">
    One rank computed for {efficiency} of {wall}. Only a sampling profile can show where that time went.
  </say>
  <say key="verdict.counted">
    This run<if has="wall"> took {wall} and</if><if has="cores"> kept {cores} {cores|core|cores}
    busy<if has="ipc">, at</if></if><if has="ipc"><unless has="cores"> completed</unless> {ipc} instructions
    per cycle</if>. Only a sampling profile can show where the time went.
  </say>
  <say key="verdict.totals">
    MPI takes {mpi} of this run<if has="uneven">, and load imbalance accounts for at most {uneven}</if>. A
    profile with each rank's time would show more.
  </say>
  <say key="verdict.kernels">{kernel_share} of the kernel time on the GPU goes to {kernel}.</say>
  <say key="verdict.graph-kernels">
    The kernels that ran inside CUDA graphs are missing from this profile, so it does not show where
    the GPU's time went.
  </say>
  <say key="verdict.asleep">
    This profile holds only time off the CPU, and {share} of that is spent in <with key="verdict.hottest"/>.
    It does not show what share of the whole run was spent off the CPU.
  </say>
  <say key="verdict.events">
    {share} of the <if has="event">{event} </if>events are in <with key="verdict.hottest"/>. Counts of
    events do not show where the time went.
  </say>
  <say key="verdict.idle">The processors were idle for at least {share} of this profile.</say>
  <say key="verdict.too-short">
    This <if has="part">part of the </if>run is too short to judge<if has="wall">, at {wall}</if>.
  </say>
  <say key="verdict.too-thin">
    {samples} {samples|sample is|samples are} too few to judge by.<if has="function"> The hottest function
    is {function:bare}.</if>
  </say>
  <say key="verdict.unknown">
    <if has="share">{share} of this profile is in <with key="verdict.hottest"/>.
    It</if><unless has="share">This profile</unless> holds too little information for a diagnosis.
  </say>

  <say key="findings.none">No check found a loss that is worth fixing.</say>
  <say key="findings.none-alone">
    No check found a loss that is worth fixing. These checks look at one run at a time, and do not compare runs.
  </say>
  <say key="findings.blind">This profile lacks the data that the checks need.</say>
  <say key="findings.passed">Checks that passed<if has="list">: {list}</if></say>
  <say key="findings.unchecked">
    <if has="list">Not measured: {list} (open to see how to measure them)</if><unless has="list">Checks that
    do not apply</unless>
  </say>
  <say key="findings.tuned">
    <b>The rules were changed for this report.</b><if has="ignored"> Ignored: {ignored}.</if><if
    has="changes"> Thresholds: {changes}.</if>
  </say>
  <say key="finding.basis">
    {confidence} confidence: <if has="high">measured<if has="tool"> by
    {tool}</if></if><if has="medium">estimated by a model<if has="tool"> from
    {tool}</if></if><if has="low">inferred from a symptom<if has="tool"> in
    {tool}</if></if><if has="doubted">, but see <a to="caveats">the caveat below</a></if>
  </say>
  <say key="finding.where">
    <with key="finding.who"/><if has="region">, region {region}</if><if has="call">,
    {call}</if><if has="function">, {function:verbatim}</if><if has="location">,
    {location}</if><if has="path">, {path}</if>
  </say>
  <say key="finding.who">
    <if has="thread">thread {thread}<if has="rank"> of </if></if><if has="rank">{rank}</if><if
    has="pid"> (process {pid})</if><if has="host"><if has="rank"> on </if><unless has="rank"><if
    has="thread"> on </if></unless>{host}</if>
  </say>
  <say key="finding.pid"><if has="pid"> (process {pid}<if has="host"> on {host}</if>)</if></say>
  <say key="finding.rank">{rank}<with key="finding.pid"/></say>
  <say key="finding.Rank">
    Rank {rank:bare}<with key="finding.pid"/><unless has="pid"><if has="host"> on {host}</if></unless>
  </say>
  <say key="finding.thread">
    <if has="main">the main thread</if><unless has="main">thread {thread}</unless>
  </say>
  <say key="finding.cost">
    <if has="whole">{cost:bare} of {whole:bare} seconds</if><unless
    has="whole">{cost} of the time</unless><if has="one_thread"> on <with key="finding.worker"/></if>
  </say>
  <say key="bar.mean">
    The bar shows the mean of all threads, so the time that one thread spends looks smaller there.
  </say>
  <say key="finding.site"><if has="site"> Most of that is called from {site}.</if></say>

  <say key="thin-data.text">
    <b>Little data.</b> <if has="seconds"><if has="part">The part that you chose</if><unless has="part">The
    run</unless> lasted only {seconds}<if has="samples"> and gave {samples} {samples|sample|samples}</if>, so
    <unless has="part">start-up and </unless>noise can distort its figures.</if><unless has="seconds"><if
    has="part">The part that you chose has</if><unless has="part">There {samples|is|are}</unless> only {samples}
    {samples|sample|samples}, so small shares are mostly noise.</unless> <if has="part">Choose a larger part, or
    record a longer run</if><unless has="part">Run longer</unless><if has="samples">, or sample faster</if>.
  </say>
  <say key="blind-stacks.unnamed">
    <b>Unnamed code.</b> {unresolved} of the samples are in code without a symbol<if has="module">,
    most of all in {module}</if>.
  </say>
  <say key="blind-stacks.text">
    <with key="blind-stacks.unnamed"/> Rebuild with <code>-g -fno-omit-frame-pointer</code>, and do
    not strip the program.
  </say>
  <say key="blind-stacks.text/kernel">
    <with key="blind-stacks.unnamed"/> perf can name kernel functions only if
    <code>kernel.kptr_restrict</code> is 0.
  </say>
  <say key="blind-stacks.text/library">
    <with key="blind-stacks.unnamed"/> Install that library's debug symbols, or use a build that is
    not stripped.
  </say>
  <say key="blind-stacks.text/shallow">
    <b>Broken stacks.</b> {shallow} of the stacks have only one frame, so callers are missing. Rebuild with
    <code>-fno-omit-frame-pointer</code>, or record with <code>--call-graph dwarf</code>.
  </say>
  <say key="off-cpu.verdict">
    No thread ran<if has="user_only"> outside the kernel</if> for more than {sampled}, although the run took
    {elapsed}. Nothing stands out in the time that was sampled.
  </say>
  <say key="off-cpu.text">
    <b>Time off the CPU<if has="user_only"> or in the kernel</if>.</b> The longest thread was sampled for
    {sampled} of {elapsed}. <if has="user_only">The kernel was not sampled, so the rest may be system calls
    or page faults, which <code>time</code> reports as "sys". Otherwise
    threads</if><unless has="user_only">For the rest of the time, threads</unless> slept or shared cores.
    Look for blocking I/O, and check their binding and the node's load.
  </say>
  <say key="off-cpu.verdict/ranks">
    <if has="ranks">The {ranks} ranks lose little to waiting, but each uses</if><unless
    has="ranks">The one rank uses</unless> only {cpu} of CPU time in {outside} outside MPI.
  </say>
  <say key="off-cpu.text/ranks">
    <b>Time off the CPU.</b> The bar counts {outside} as computation, but the mean rank used only {cpu} of CPU
    time. For the rest, the ranks slept, waited for files or a GPU, or shared cores. The recording
    that "Not measured" suggests would show which.
  </say>
  <say key="incomplete.text/ranks">
    <b>Ranks are missing.</b> The job had {declared} ranks, but every figure here covers only the {ranks}
    {ranks|rank|ranks} in the profile.
  </say>
  <say key="incomplete.text/samples">
    <b>Lost samples.</b> {lost} of the samples were dropped. Record again with a lower sampling rate
    (<code>-F</code>) or a larger buffer (<code>-m</code>).
  </say>
  <say key="incomplete.text/counters">
    <b>Scaled counters.</b> A counter was multiplexed with others, so it ran for only {counted} of the time,
    and its total is an estimate. Count fewer events at once.
  </say>

  <say key="sources-disagree.text">
    <b>The sources disagree.</b> The run took {first_seconds} according to {first}, but {second_seconds}
    according to {second}. They probably measured different executions, so do not mix their figures.
  </say>

  <!-- The command comes last, because only there does plain text give it a line of its own. -->
  <say key="need.ipm">
    (for Fortran, preload <code>libipmf.so:libipm.so</code>): <with key="command.ipm"/>
  </say>
  <say key="need.samples.name">functions</say>
  <say key="need.samples">
    <b>Functions and threads.</b> <if has="recorded">This recording has no samples. Either the job hardly ran, or a
    warning says what kept perf from recording.</if><unless has="recorded">Sample the program: <with key="command.run"/></unless>
  </say>
  <say key="need.time-samples.name">time by function</say>
  <say key="need.time-samples">
    <b>Time by function.</b> These samples count events, not time. To sample time, use:
    <with key="command.run"/>
  </say>
  <say key="need.more-samples.name">more samples</say>
  <say key="need.more-samples">
    <b>More samples.</b> Some checks have too few samples to decide. Run longer, or sample faster:
    <with key="command.run-faster"/>
  </say>
  <say key="need.symbols.name">names of library functions</say>
  <say key="need.symbols">
    <b>Names of library functions.</b> Unnamed code may hide I/O, allocation or copying. Profile again
    with the libraries' debug symbols installed.
  </say>
  <say key="need.longer-run.name">a longer run</say>
  <say key="need.longer-run">
    <b>A longer run.</b> This one is mostly start-up. Profile a case that runs for ten seconds or more.
  </say>
  <say key="need.mpi.name">MPI calls</say>
  <say key="need.mpi">
    <b>MPI calls</b><unless has="ranks">, if the program makes any</unless>. Run it under IPM <with
    key="need.ipm"/>
  </say>
  <say key="need.mpi-timers.name">counts of MPI calls</say>
  <say key="need.mpi-timers">
    <b>Counts of MPI calls,</b> with each rank's exact time in them. Run it under IPM <with
    key="need.ipm"/>
  </say>
  <say key="need.rank-times.name">time by rank</say>
  <say key="need.rank-times">
    <b>Time by rank.</b> mpiP records it unless the variable <code>MPIP</code> contains <code>-c</code>. IPM
    records it too <with key="need.ipm"/>
  </say>
  <say key="need.messages.name">message sizes and peers</say>
  <say key="need.messages">
    <b>Message sizes and peers.</b> Ask IPM for its full log <with key="need.ipm"/>
  </say>
  <say key="need.peers.name">which ranks exchange messages</say>
  <say key="need.peers">
    <b>Which ranks exchange messages.</b> IPM's full log records that <with key="need.ipm"/>
  </say>
  <say key="need.counters.name">hardware counters</say>
  <say key="need.counters">
    <b>Hardware counters.</b> If the machine has them, run <with key="command.run"/>
    to count the main ones. For cache misses by level: <with key="command.perf-stat"/>
  </say>
  <say key="need.more-counters.name">{events}</say>
  <say key="need.more-counters">
    <b>More counters:</b> {events}. If the machine has them, run <with key="command.run"/>
    to count the main ones. For cache misses by level: <with key="command.perf-stat"/>
  </say>
  <say key="back-end-bound.counters">cache misses per instruction</say>
  <say key="instruction-supply.counters">branch misses per instruction</say>
  <say key="slow-clock.counters">the clock rate</say>
  <say key="need.loops.name">loops</say>
  <say key="need.loops">
    <b>Loops and vectorisation.</b> Build the program with <code>-g</code>, and do not strip
    it.<unless has="recorded"> Then record it: <with key="command.run"/></unless>
  </say>
  <say key="need.io.name">I/O calls</say>
  <say key="need.io">
    <b>I/O calls.</b> Run it under an IPM that was built with <code>--enable-posixio</code>.
  </say>
  <say key="need.flags">The compiler's flags are not known. Build with <code>-g -grecord-gcc-switches</code>, and profile with <with key="command.run"/>.</say>
  <say key="need.cores">
    The number of cores that the job was given is not known. Give it with <code>--cores N</code>.
  </say>
  <say key="need.wall.name">the elapsed time</say>
  <say key="need.wall">
    <b>The elapsed time.</b> The profile has samples, but no separate measurement of how long the run took.
    This command measures it: <with key="command.run"/>
  </say>
  <say key="need.regions">The program marks no regions. IPM takes them from <code>MPI_Pcontrol(1, "name")</code>.</say>
  <say key="need.memory">
    The profile does not have each rank's memory.<unless has="recorded"> This command measures it:
    <with key="command.run"/></unless>
  </say>
  <say key="need.strides">The profile does not say in what steps (strides) the loops go through memory.</say>
  <say key="need.world-peers">
    The profile numbers peers within each communicator, so they cannot be matched to ranks of
    <code>MPI_COMM_WORLD</code>.
  </say>
  <say key="need.calls-by-rank">The profile does not have every call's time in every rank.</say>
  <say key="need.thread-times.name">time by thread</say>
  <say key="need.thread-times">
    <b>Time by thread.</b> The profile does not tell the threads of a process apart. This command does:
    <with key="command.run"/>
  </say>
  <say key="need.kernel.name">time in the kernel</say>
  <say key="need.kernel">
    <b>Time in the kernel.</b> The profile does not show time in the operating system. This command does:
    <with key="command.run"/>
  </say>
  <say key="need.libraries.name">time in libraries</say>
  <say key="need.libraries">
    <b>Time in libraries.</b> The profile counts most libraries as part of the program. This command
    separates them: <with key="command.run"/>
  </say>
  <say key="need.requests">Samples do not have the sizes of I/O requests.</say>
  <say key="need.mpi-use">No sample is in an MPI library.</say>
  <say key="need.ranks">There are too few ranks to compare them with each other.</say>
  <say key="need.nodes">Too few nodes run the same number of ranks, so the nodes cannot be compared.</say>
  <say key="need.threads">No process has more than one working thread.</say>
  <say key="need.hot-loops">The loops that the profiler modelled take too little of the time.</say>
  <say key="need.optimised-code">Loops that were built without optimisation cannot be judged.</say>
  <say key="need.less-waiting">The counters would mostly describe waiting in MPI or OpenMP.</say>
</words>
