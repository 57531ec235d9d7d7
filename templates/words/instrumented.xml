<?xml version="1.0" encoding="UTF-8"?>
<!-- What is said only of tools that instrument a program, such as Score-P, TAU and gprof. -->
<words>
  <say key="distortion.names">
    {first:verbatim}<if has="second"><if has="third">,</if><unless has="third"> and</unless>
    {second:verbatim}</if><if has="third"><if has="more">,</if><unless has="more"> and</unless>
    {third:verbatim}</if><if has="more"> and {more} more</if>
  </say>
  <say key="distortion.cause">
    {count:Word} tiny {count|function was|functions were} entered {visits} times
  </say>
  <say key="distortion.verdict">
    Measuring tiny functions such as {first} has distorted this run. Filter them out, and measure
    again.
  </say>
  <say key="distortion.verdict/counted">
    Counting the calls of tiny functions such as {first} has distorted this run. Let the compiler
    inline them, and profile again.
  </say>
  <say key="distortion.text">
    <b>Measuring has distorted the run.</b> <with key="distortion.cause"/>. Timing those calls takes roughly
    {overhead} of the time or more, and makes them and their callers look slower. Leave out
    <with key="distortion.names"/>, with Score-P's <code>SCOREP_FILTERING_FILE</code> or TAU's
    <code>-optTauSelectFile</code>, and measure again. <a to="tiny-functions">See all functions to filter
    out</a>
  </say>
  <say key="distortion.text/counted">
    <b>Profiling has distorted the run.</b> <with key="distortion.cause"/>. Counting those calls takes
    roughly {overhead} of the run, which these figures leave out. Let the compiler inline <with
    key="distortion.names"/>, or sample a build without <code>-pg</code>. <a
    to="tiny-functions">See all of them</a>
  </say>
  <say key="verdict.no-samples">
    The profile has no samples. The program ended too soon, or spent its time where this tool cannot see.
  </say>
  <say key="verdict.launcher">
    This profile shows only the launcher, {launcher}, and not the program. Put the profiler after the
    launcher, so that it runs with each rank.
  </say>
  <say key="verdict.startup">
    Starting and ending MPI takes {startup} of this run's {wall}. Profile a longer case, in which that matters less.
  </say>
  <say key="uninstrumented.text">
    <b>Unmeasured code.</b> {outside} of the time is outside all instrumented functions. To see where it
    goes, instrument more of the program, or run it under <code>tau_exec -ebs</code>.
  </say>
  <say key="panel.tiny-functions">
    Each of these was called 100,000 times or more, and a call took under 10 µs. Measuring distorts calls
    that short, so these are the ones to filter out.
  </say>
  <say key="panel.counter-functions">
    The hottest functions, without their callees. Counts are sums over all threads, and rates are
    those of one thread.
  </say>
  <say key="blind.executable">
    The figures leave out time in shared libraries (which MPI and BLAS usually are), in the kernel and
    asleep, so the run may have been much longer.
  </say>
  <say key="executable-only.text"><b>Only the executable was measured.</b> <with key="blind.executable"/></say>
  <say key="stacks.folded">
    This profile is too large to keep every call path by thread. The graph of a rank or thread leaves out
    the small paths. The graph of the whole run has them.
  </say>
  <say key="excess.callers">
    <if has="caller">, called from {caller}<if has="outer_caller"> in {outer_caller}</if></if>
  </say>
  <say key="need.sampler.name">libraries and the kernel</say>
  <say key="need.sampler">
    <b>Libraries, the kernel and time off the CPU.</b> This tool does not show them, but this command does:
    <with key="command.run"/>
  </say>
</words>
