<?xml version="1.0" encoding="UTF-8"?>
<!-- The words about counted regions: their rates, the roofline, and the rules that judge them. -->
<words>
  <say key="rates.Subject"><if has="region">Region {region}</if><unless has="region">The run</unless></say>
  <say key="rates.subject"><if has="region">region {region}</if><unless has="region">the run</unless></say>
  <say key="rates.link"><a to="region-rates counters">See the rates</a></say>
  <say key="verdict.rates">
    <if has="region">The longest region, {region},</if><unless has="region">This run</unless> took {time} on
    {cpus} {cpus|CPU|CPUs}<if has="gflops">, at {gflops} GFLOP/s</if><if has="traffic">, with {traffic} GB/s
    of memory traffic</if><if has="ipc">, at {ipc} instructions per cycle</if>.<if has="bound"> Memory
    bandwidth limits it.</if><if has="domain"> Most of its data is in one socket's
    memory.</if><if has="scalar"> Its arithmetic is mostly not vectorised.</if><if has="next_peaks"> To
    judge those rates, give the node's peak GFLOP/s and memory bandwidth.</if><if has="next_group"> Its
    flops and memory traffic were not measured.</if>
  </say>
  <say key="verdict.markers">
    The calls of the longest region, {region}, are too short to judge: the overhead of the markers may be
    much of what was counted. Put the markers around a longer piece of work.
  </say>

  <say key="panel.region-rates">Regions may be nested, so their times must not be added up.</say>
  <say key="rates.overhead">
    The calls of {count} {count|region|regions} last only microseconds, so the overhead of the markers may
    be much of what was counted there.
  </say>
  <say key="rates.more-metrics">Those of the other regions are in <code>hpcbrief export group_metrics</code>.</say>
  <say key="rates.more">{count} more are in <code>hpcbrief export region_rates</code>.</say>

  <say key="panel.roofline">
    The roof is the highest rate that the machine can reach. Under its sloping part, memory bandwidth is the
    limit, and reusing data moves a point to the right. A larger point took more time.
  </say>
  <say key="roofline.x">Flops per byte of memory traffic</say>
  <say key="roofline.y">GFLOP/s</say>
  <say key="roofline.compute">peak {peak} GFLOP/s</say>
  <say key="roofline.memory">peak {peak} GB/s</say>
  <say key="roofline.point">{name}: {gflops} GFLOP/s at {intensity} flops per byte, for {time}</say>
  <say key="roofline.peaks">
    The roof is drawn only if you give the node's peak rates. Measure a node with <code>likwid-bench</code>,
    and add <unless has="gflops"><code>--peak-gflops N</code></unless><if has="neither"> and
    </if><unless has="bandwidth"><code>--peak-bandwidth GB/S</code></unless>.
  </say>
  <say key="roofline.nodes">
    The roof shows the peak rates that you gave for one node<if has="nodes">, multiplied by {nodes}
    nodes</if>.
  </say>
  <say key="roofline.hosts">
    The profile does not say how many nodes the ranks ran on, so no roof can be drawn from a node's peak
    rates.
  </say>
  <say key="roofline.above">
    {count:Word} {count|point lies|points lie} above the roof, so a supplied peak is too low for this
    machine, or a counter is wrong.
  </say>
  <say key="roofline.misses">
    Memory traffic is estimated as 64 bytes for each last-level cache miss. That leaves out prefetches and
    write-backs, so the true points lie further left.
  </say>
  <say key="roofline.hidden">
    {count:Word} {count|region is|regions are} not drawn, because {count|it takes|they take} hardly any time
    or {count|does|do} hardly any arithmetic. <code>hpcbrief export roofline</code> has them all.
  </say>

  <say key="need.rates">The profile has no rates by CPU, as LIKWID gives them.</say>
  <say key="need.longer-regions">The regions, or their calls, are too short to judge.</say>
  <say key="need.cpus">Only one CPU was counted.</say>
  <say key="need.sockets">Memory traffic was counted on only one socket of a node.</say>
  <say key="need.nominal-clock">The clock, or the processor's nominal clock, is not known.</say>
  <say key="need.peaks.name">the use of memory bandwidth</say>
  <say key="need.peaks">
    <b>The use of memory bandwidth.</b> Measure a node's true peak with <code>likwid-bench</code>, and
    add <code>--peak-bandwidth GB/S</code>
  </say>
  <say key="need.memory-rates.name">memory traffic</say>
  <say key="need.memory-rates">
    <b>Memory traffic.</b> Measure with <code>likwid-perfctr -g MEM_DP</code>, or else <code>-g MEM</code>
  </say>
  <say key="need.other-groups.name">cache and branch misses</say>
  <say key="need.other-groups">
    <b>Cache and branch misses.</b> Measure with another group, such as <code>L3CACHE</code> or
    <code>BRANCH</code>. This lists the processor's groups: <code>likwid-perfctr -a</code>
  </say>
  <say key="need.flop-rates.name">floating-point rates</say>
  <say key="need.flop-rates">
    <b>Floating-point rates.</b> Measure with <code>likwid-perfctr -g FLOPS_DP</code>. Only some processors
    count vector (packed) and scalar instructions separately.
  </say>

  <say key="memory-bandwidth.topic">memory bandwidth</say>
  <say key="memory-bandwidth.passed">Memory traffic stays below the peak.</say>
  <say key="memory-bandwidth.title">Memory bandwidth limits <with key="rates.subject"/></say>
  <say key="memory-bandwidth.verdict"><with key="memory-bandwidth.title"/>.</say>
  <say key="memory-bandwidth.text">
    For {time} it moves {rate} GB/s, which is {used} of the peak of {peak} GB/s.<if has="intensity"> It
    does {intensity} flops for each byte.</if> More cores on these nodes will not make it faster.
  </say>
  <say key="memory-bandwidth.advice">move fewer bytes: fuse loops, block for the cache, or use smaller types.</say>
  <say key="memory-bandwidth.link"><a to="roofline region-rates counters">See the rates</a></say>

  <say key="one-memory-domain.topic">NUMA placement</say>
  <say key="one-memory-domain.passed">No heavy memory traffic goes to one socket alone.</say>
  <say key="one-memory-domain.title">One socket serves most of the memory traffic</say>
  <say key="one-memory-domain.verdict"><with key="one-memory-domain.title"/>.</say>
  <say key="one-memory-domain.text">
    <with key="rates.Subject"/> moves {rate} GB/s for {time}. CPUs of several sockets were counted, but
    one socket has {socket} of its node's traffic.
  </say>
  <say key="one-memory-domain.advice">
    pin the threads, and let each initialise the data that it uses, or try <code>numactl --interleave=all</code>.
  </say>
  <say key="one-memory-domain.link"><with key="rates.link"/></say>

  <say key="scalar-code.topic">vector arithmetic</say>
  <say key="scalar-code.passed">No long region is dominated by scalar arithmetic.</say>
  <say key="scalar-code.title">The arithmetic of <with key="rates.subject"/> is mostly scalar</say>
  <say key="scalar-code.verdict"><with key="scalar-code.title"/>.</say>
  <say key="scalar-code.text">
    {packed} of its floating-point instructions are vector (packed) instructions. It takes
    {time}<if has="gflops">, at {gflops} GFLOP/s</if>.
  </say>
  <say key="scalar-code.advice">
    build with <code>-O3 -march=native</code>, and read the compiler's report on the loops that it did
    not vectorise.
  </say>
  <say key="scalar-code.link"><with key="rates.link"/></say>

  <say key="uneven-cpus.topic">balance between CPUs</say>
  <say key="uneven-cpus.passed">The CPUs share the work of each long region evenly.</say>
  <say key="uneven-cpus.title">The work of <with key="rates.subject"/> is uneven across CPUs</say>
  <say key="uneven-cpus.verdict">
    <with key="uneven-cpus.title"/>. Balancing it would save up to {cost} of its {time}.
  </say>
  <say key="uneven-cpus.text">
    It takes {time} on {busiest}. On average, the {cpus} CPUs need only {balance} of that time.
  </say>
  <say key="uneven-cpus.text/flops">
    Most operations are done by {busiest}. On average, the {cpus} CPUs do only {balance} as many.
  </say>
  <say key="uneven-cpus.advice">divide the work more evenly, and check that each thread is pinned to a CPU of its own.</say>
  <say key="uneven-cpus.link"><a to="counter-scopes counters">See the counters</a></say>

  <say key="low-clock.topic">the nominal clock</say>
  <say key="low-clock.passed">The cores reach about their nominal clock, or more.</say>
  <say key="low-clock.title">The cores run below their nominal clock</say>
  <say key="low-clock.verdict">
    The cores run at {slow} GHz instead of {nominal}. That costs <with key="rates.subject"/> up to {cost}
    of its {time}.
  </say>
  <say key="low-clock.text">
    Even the fastest core runs at {slow} GHz, and the nominal clock is {nominal} GHz. Wide vectors can lower
    it by design.
  </say>
  <say key="low-clock.advice">check the frequency governor, the power cap and the cooling.</say>
  <say key="low-clock.link"><with key="rates.link"/></say>
</words>
