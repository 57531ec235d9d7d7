<?xml version="1.0" encoding="UTF-8"?>
<!-- Words about functions, loops and how they were compiled. render/words.h has the syntax. -->
<words>
  <say key="panel.potential-speedups">
    How much faster the whole program could be, at best. Lower is better: less is left to gain.
    Nb Loops is how many loops must change to give 80 % of a gain.
  </say>
  <say key="panel.speedup-curves">
    The program's speedup as one loop after another is changed. Each point leads to its loop.
  </say>
  <say key="panel.loop-profile">Is the time in a few hot loops, or spread over many?</say>
  <say key="panel.innermost-loop-profile">Only the loops that hold no other.</say>
  <say key="panel.path-profile">
    Innermost loops by the ways through their body. Branches hinder vectorisation.
  </say>
  <say key="panel.compilation">Each source file opens to its flags, and to what they lack.</say>
  <say key="panel.libraries">Those that were loaded. Older tools record only the sampled ones.</say>
  <say key="panel.function-profile">Is the time in a few hot functions, or spread over many?</say>
  <say key="panel.function-tree">
    Time is that of the thread that spent most there, and coverage is the share of all threads'
    profile. Both include inner loops but not callees.
  </say>
  <say key="panel.top-functions">Time without callees, in the thread that spent most there.</say>
  <say key="panel.time-by-thread">Only the time that was profiled, by ONE View's categories.</say>
  <say key="panel.function-spread">
    Each thread's time in one of the hottest functions. A gap is a thread that hardly ran it.
  </say>
  <say key="panel.loop-index">
    A loop's time and coverage leave out the loops inside it. Any speedups come from a model that
    takes all data to be in the first cache, so they are upper bounds.
  </say>

  <say key="speedups.attainable">
    ONE View's figures take a share of the whole profile for a share of the run, which holds only if all
    threads are busy throughout. Here they are not. The <b>attainable</b> figures take the seconds
    that the busiest thread would save, out of the run's whole length.
  </say>
  <say key="curves.attainable">These are the attainable speedups. The last view has ONE View's.</say>

  <say key="panel.workers">
    Each bar is as long as the run. Computation includes the libraries that compute for the program.
  </say>
  <say key="workers.cut">
    These are the {each} that computed most and the {each} that computed least, of {workers} workers.
    <code>hpcbrief export workers</code> lists them all.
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
    The first {count} loops open. <code>hpcbrief export loops</code> gives every figure of all.
  </say>
  <say key="loops.no-model">
    The loops' cycles and vectorisation were not measured. <with key="command.maqao"/>
    models them.
  </say>
  <say key="loops.no-time">
    The loops' times were not measured, so they stand by their cycles. Add the table of loops that
    <code>maqao lprof</code> writes.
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
    The first thread and those that worked most and least open to their functions. Open any other
    with <code>--thread N</code>.
  </say>

  <say key="axis.loops-changed">Loops changed, by falling gain</say>
  <say key="axis.own-coverage">Loops whose own coverage is above this (%)</say>
  <say key="axis.by-thread">
    Threads in order<if has="each"> (mean and range of each {each})</if>
  </say>
  <say key="axis.by-worker">
    Workers in order<if has="each"> (mean and range of each {each})</if>
  </say>
  <say key="slot.bucket">{count} {count|loop|loops} of {bucket}</say>
  <say key="slot.thread">
    Thread<if has="thread"> {thread}</if><if has="rank"> of rank {rank}</if><if has="host"> on
    {host}</if><if has="others"> and {others} more</if>
  </say>
</words>
