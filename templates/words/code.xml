<?xml version="1.0" encoding="UTF-8"?>
<!-- Words about functions, loops and how they were compiled. render/words.h has the syntax. -->
<words>
  <say key="panel.potential-speedups">
    How much faster the whole program could be, at best. A figure near 1 means that little is left to gain.
    Nb Loops is the number of loops that must be changed to get 80 % of that gain.
  </say>
  <say key="panel.speedup-curves">
    The program's speedup as one loop after another is optimised. Click a point to see its loop.
  </say>
  <say key="panel.loop-profile">Is the time in a few hot loops, or spread over many?</say>
  <say key="panel.innermost-loop-profile">Only the loops that contain no other loop.</say>
  <say key="panel.path-profile">
    Innermost loops, by the number of paths through their body. Each branch adds paths, and hinders
    vectorisation.
  </say>
  <say key="panel.compilation">Open a source file to see its compiler flags, and those that are missing.</say>
  <say key="panel.libraries">
    The libraries that the program loaded. Older tools record only those that have samples.
  </say>
  <say key="panel.function-profile">Is the time in a few hot functions, or spread over many?</say>
  <say key="panel.function-tree">
    Coverage is the function's share of the profile of all threads. Time, if the profile gives it, is that of
    the thread that spent longest in the function. Both include its loops, but not the functions that it calls.
  </say>
  <say key="panel.top-functions">
    Each function's time without its callees, in the thread that spent most time there.
  </say>
  <say key="panel.time-by-thread">Each thread's profiled time, in the categories of MAQAO ONE View.</say>
  <say key="panel.function-spread">
    Each thread's time in one of the hottest functions. A gap is a thread that hardly ran it.
  </say>
  <say key="panel.loop-index">
    A loop's time and coverage leave out the loops inside it. Any speedups come from a model that assumes
    all data to be in the L1 cache, so they are upper bounds.
  </say>

  <say key="speedups.attainable">
    MAQAO ONE View's figures assume that all threads are busy for the whole run, and here they are not. The
    <b>attainable</b> figures allow for that: they set the seconds that the busiest thread would save
    against the length of the whole run.
  </say>
  <say key="curves.attainable">
    These are the attainable speedups. The last view shows the speedups as MAQAO ONE View computes them.
  </say>

  <say key="panel.workers">
    A worker is a rank or thread that does the program's work. Each bar covers the whole run. Computation
    includes the time in libraries that compute for the program.
  </say>
  <say key="workers.cut">
    Of {workers} workers, these are the {each} that computed most and the {each} that computed least, and
    any that a finding names. <code>hpcbrief export workers</code> lists them all.
  </say>
  <say key="workers.helpers">
    {count} helper {count|thread, which is|threads, which are} not counted or judged
  </say>
  <say key="workers.efficiencies">
    Parallel efficiency counts only waiting in MPI. The workers' efficiency also counts time asleep,
    without a core, or waiting for other threads.
  </say>

  <say key="loop.name">
    Loop {id}<if has="source">, {source}</if><if has="function"> in {function}</if>
  </say>
  <say key="loop.place">
    <if has="level">{level} loop</if><unless has="level">A loop</unless><if has="parent"> inside loop
    {parent}</if><if has="function">, in {function}</if><if has="module"> ({module})</if>
  </say>
  <say key="loop.body">
    {paths} {paths|path|paths}<if has="instructions">, {instructions} instructions</if><if
    has="calls">, {calls} {calls|call|calls}</if><if has="unrolling">; {unrolling}</if>
  </say>
  <say key="loops.more">{count} <if has="more">more </if>{count|loop|loops}</say>
  <say key="loops.bounded">
    Only the first {count} loops can be opened for details. <code>hpcbrief export loops</code> gives every
    figure of every loop.
  </say>
  <say key="loops.no-model">
    The loops' cycles and vectorisation were not measured. <with key="command.maqao"/>
    models them.
  </say>
  <say key="loops.no-time">
    The loops' times were not measured, so they are sorted by their cycles per iteration. Add the table of
    loops that <code>maqao lprof</code> writes.
  </say>
  <say key="loops.no-share">
    The loops' share of the run is not known. Add a column <code>Coverage (%)</code>, or a table of
    the functions or the threads.
  </say>
  <say key="loops.no-iterations">
    Not measured: sampling cannot count iterations. Add a column <code>Iterations</code> to the table
    of loops, with counts from <code>maqao oneview -R2</code> or from your own counters.
  </say>
  <say key="metrics.no-strides">
    Array Access Efficiency was not measured: no loop has known strides. MAQAO finds none in a loop
    with more than four paths, unless <code>maximal_path_number</code> is raised.
  </say>
  <say key="metrics.no-score">
    The Compilation Options Score was not measured. MAQAO records it from version 2.16 on.
  </say>
  <say key="objects.no-flags">
    Its flags were not recorded, so any issue above is a guess. Compile with
    <code>-g -grecord-gcc-switches</code>.
  </say>
  <say key="libraries.list">Each library and its folder</say>
  <say key="libraries.more">{count} more are in <code>hpcbrief export libraries</code>.</say>
  <say key="threads.opened">
    You can open the first, the busiest and the least busy thread to see their functions. Add any other with
    <code>--thread N</code>.
  </say>

  <say key="axis.loops-changed">Loops optimised, from the largest gain to the smallest</say>
  <say key="axis.own-coverage">Loops whose own coverage is above this (%)</say>
  <say key="axis.by-thread">
    Threads in order<if has="each"> (mean and range of {each} threads at a time)</if>
  </say>
  <say key="axis.by-worker">
    Workers in order<if has="each"> (mean and range of {each} workers at a time)</if>
  </say>
  <say key="slot.bucket">{count} {count|loop|loops} of {bucket}</say>
  <say key="slot.thread">
    Thread<if has="thread"> {thread}</if><if has="rank"> of rank {rank}</if><if has="host"> on
    {host}</if><if has="others"> and {others} more</if>
  </say>
</words>
