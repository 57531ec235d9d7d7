<?xml version="1.0" encoding="UTF-8"?>
<!-- Words for `compare` and `check`. "24 % faster" means 24 % less time. -->
<words>
  <say key="compare.side"><if has="kernels">In summed kernel time, </if>{side}</say>
  <say key="compare.cause">
    <if has="code">, mostly in {code}</if><if has="runtime">, mostly in the parallel runtime
    ({runtime})</if><if has="imbalance">, mostly in waiting for the slowest rank</if><if has="computation">,
    mostly in computation</if><if has="idle">, mostly off the CPU</if><if has="unsampled">, mostly off the
    CPU or in the kernel</if><if has="group">, mostly in {group}</if><if has="io">, mostly in
    I/O</if><if has="page_faults">, mostly in page faults</if><if has="kernel">, mostly in the
    kernel</if><if has="communication">, mostly in communication</if><if has="mpi">, mostly in
    MPI</if><if has="mpi_startup">, mostly in MPI's start-up</if><if has="threads">, mostly in waiting for
    other threads</if><if has="shared_core">, mostly in waiting for a core that the job's own threads
    share</if><if has="taken_core">, mostly in waiting for a core that other work was
    using</if><if has="asleep">, mostly in sleep</if><if has="unseen">, mostly outside what the profiler
    timed</if>
  </say>
  <say key="compare.faster">
    <with key="compare.side"/> is {change} faster than {base} ({near:bare} to {far})<with key="compare.cause"/>.
  </say>
  <say key="compare.slower">
    <with key="compare.side"/> is {change} slower than {base} ({near:bare} to {far})<with key="compare.cause"/>.
  </say>
  <say key="compare.same"><with key="compare.side"/> is as fast as {base}, to within {tolerance}.</say>
  <say key="compare.inconclusive">
    <with key="compare.side"/> looks {change} {faster|faster|slower} than {base}, but may be
    anything from {low} {low_is_faster|faster|slower} to {high} {high_is_faster|faster|slower}.
  </say>
  <say key="compare.untested">
    <with key="compare.side"/> took {change} {faster|less|more} time than {base}<with key="compare.cause"/>:
    observed, not tested.
  </say>
  <say key="compare.even"><with key="compare.side"/> took as long as {base}: observed, not tested.</say>

  <say key="evidence.decided">
    The time went from {before} to {after}. That is based on {base_runs} and {runs} runs, which vary by
    {variation}. The range is a 95 % confidence interval.
  </say>
  <say key="evidence.inconclusive">
    The time went from {before} to {after}. That is based on {base_runs} and {runs} runs, which vary by
    {variation}. <with key="settle.inconclusive"/>
  </say>
  <say key="evidence.untested">
    The time went from {before} to {after}, but there are too few runs to tell a real change from noise.
    <with key="settle.untested"/>
  </say>
  <say key="settle.inconclusive">
    <if has="confirm">About <b>{confirm} runs of each side</b> would confirm a change of this
    size<if has="needed">, and {needed} runs would detect a change of
    {tolerance}</if>.</if><with key="settle.hopeless"/>
  </say>
  <say key="settle.untested">
    <if has="confirm">If runs vary by {assumed}, <b>{confirm} runs of each side</b> would be enough to
    confirm it.</if><with key="settle.hopeless"/>
  </say>
  <say key="settle.hopeless">
    <if has="hopeless">Confirming so small a change would take over {hopeless} runs of each side, or a
    quieter machine.</if>
  </say>
  <say key="compare.behind">What caused most of the difference:</say>
  <say key="compare.larger-wait">
    <with key="compare.culprit"/> changed more, but it is waiting, which is an effect rather than a cause.
  </say>
  <say key="compare.diffuse">No single cause explains the difference. Its largest parts are:</say>
  <say key="compare.culprit">{name:verbatim}<if has="detail"> {detail}</if> ({grew|+|-}{change})</say>

  <say key="compare.library">
    <b>A library changed</b> ({job}): {side} runs {after} instead of {before}.
  </say>
  <say key="compare.offset">, offset by <with key="compare.culprit"/></say>

  <say key="gate.slower">
    <with key="compare.side"/> is {change} slower than the {runs} runs before it<with key="compare.cause"/>.
  </say>
  <say key="gate.faster">
    <with key="compare.side"/> is {change} faster than the {runs} runs before it<with key="compare.cause"/>.
  </say>
  <say key="gate.same"><with key="compare.side"/> is in line with the {runs} runs before it.</say>
  <say key="gate.inconclusive">
    <with key="compare.side"/> took {change} {faster|less|more} time than the {runs} runs before it, but
    they vary so much that this may be noise.
  </say>
  <say key="gate.untested">
    <with key="compare.side"/> took {change} {faster|less|more} time than the {runs|run|runs} before it<with key="compare.cause"/>:
    observed, not tested.
  </say>
  <say key="gate.even"><with key="compare.side"/> took as long as the {runs|run|runs} before it: observed, not tested.</say>
  <say key="gate-evidence.decided">
    It took {after}. The earlier runs have a median of {before} and vary by {variation}, so a run fails when
    it is more than {limit} slower.
  </say>
  <say key="gate-evidence.untested">
    It took {after} against {before}. The check needs {least} comparable runs, and has {base_runs}.
  </say>
  <say key="drift.slower">
    The last {runs} runs have drifted {change} above the baseline of {baseline}; the limit is {limit}.
  </say>
  <say key="drift.inconclusive">
    The last {runs} runs lie {change} {faster|below|above} the baseline of {baseline}, which noise of up to {limit}
    could explain.
  </say>
  <say key="drift.same">The last {runs} runs are in line with the baseline of {baseline}.</say>
  <say key="drift.faster">The last {runs} runs lie {change} below the baseline of {baseline}.</say>
  <say key="drift.untested">The history is too short to test for drift from the baseline.</say>
  <say key="drift.unlike">
    No run of the baseline is complete and comparable with this one, so drift can never be tested.
    Choose another <code>--baseline</code>. <with key="check.unlike"/>
  </say>

  <say key="check.passed">The check passed.</say>
  <say key="check.undecided">The check cannot tell.</say>
  <say key="check.unmet">The check failed: a requirement is not met.</say>
  <say key="check.slower">The check failed: the program has become slower.</say>
  <say key="check.invalid">The check failed: the runs cannot be judged.</say>
  <say key="trial.invalid"><b>Failed:</b></say>
  <say key="trial.passed"><b>Passed:</b></say>
  <say key="trial.undecided"><b>Undecided:</b></say>
  <say key="trial.unmet"><b>Failed:</b></say>
  <say key="trial.slower"><b>Failed:</b></say>
  <say key="check.requirement">
    {requirement} is required, and <if has="runs">the median of {runs} runs</if><unless
    has="runs">it</unless> is {value}.
  </say>
  <say key="check.unmeasured">{requirement} is required, but the profile does not give it.</say>
  <say key="check.no-history">
    The check needs {least} comparable runs, and <unless has="others">the history holds no earlier
    run.</unless><if has="others">the {others} earlier {others|run is|runs are} incomplete or not
    comparable. <with key="check.unlike"/></if>
  </say>
  <say key="check.unlike">
    <if has="key">An earlier run has {key} = {a}, but this run has {b}. If that does not matter, give
    <code>--varying {key}</code>.</if>
  </say>
  <say key="check.setup-changes">
    The check can never decide, because it needs {least} runs with the same set-up, and the set-up keeps
    changing. Keep it the same from run to run, or choose the earlier runs with <code>--history</code>.
    <with key="check.unlike"/>
  </say>
  <say key="check.empty-history">
    The check can never decide, because <code>--history</code> selects none of the {runs} stored runs.
    Correct the selector, or tag the runs when you ingest them.
  </say>
  <say key="check.undated-runs">
    {side} holds {runs} stored runs without a start time, so the newest cannot be told from those of
    earlier nights. Check the profiles before you ingest them, or empty their folder each night.
  </say>
  <say key="check.implausible-base">
    {run} took {seconds}, and the base {base}, so it has probably stopped early. Look at its output.
    If the gain is real, make the new runs the base.
  </say>
  <say key="check.implausible">
    {side} took {seconds} instead of the usual {usual}, so it has probably stopped early. Look at
    its output. If the gain is real, choose a new history with <code>--history</code>.
  </say>
  <say key="check.lost-threads">
    Each process has {after} working {after|thread|threads}, where it had {before}. If that is intended,
    give <code>--varying threads</code>.
  </say>

  <say key="refusal.no-time">
    {run} has only percentages, and no time in seconds. Comparing percentages would mislead: when one
    function gets faster, all others seem to grow. Use a profile with timestamps, or join it with the output
    of <code>perf stat</code> in one folder.
  </say>
  <say key="refusal.times">
    {first} gives the {a} and {run} the {b}, and those times cannot be compared. Measure both with one tool.
  </say>
  <say key="refusal.mixed">
    The runs of {side} are not repetitions of one another: {first} has {key} = {a}, and {run} has
    {b}. Give each program and size a side of its own, or use <code>hpcbrief report</code> for
    scaling.
  </say>
  <say key="refusal.programs">
    {a} and {b} look like different programs: neither their names nor their code agree. To compare
    them all the same, give <code>--varying program</code>.
  </say>

  <say key="confound.program">
    The programs have different names, and may not do the same work. If that is intended, give
    <code>--varying program</code>.
  </say>
  <say key="confound.ranks">
    The number of ranks differs, which changes the time by itself. If that is intended, give
    <code>--varying ranks</code>.
  </say>
  <say key="confound.threads">
    The number of threads differs, which changes the time by itself. If that is intended, give
    <code>--varying threads</code>.
  </say>
  <say key="confound.input">
    The arguments differ, so the runs may not do the same work. If that is intended, give
    <code>--varying input</code>.
  </say>
  <say key="confound.cpu">
    The processors differ, which changes the time by itself. If that is intended, give
    <code>--varying cpu</code>.
  </say>
  <say key="confound.event">
    Different events were sampled, so seconds by function may not mean the same. If that is
    intended, give <code>--varying event</code>.
  </say>
  <say key="confound.tool">
    The profilers or their versions differ, and so may what they cost and count. If that is
    intended, give <code>--varying tool</code>.
  </say>
  <say key="confound.clock">
    The times are of different kinds, such as the elapsed time and that of the longest thread, or of
    different parts of the recordings. If that is intended, give <code>--varying clock</code>.
  </say>
  <say key="compare.summed">
    The profiles do not give the elapsed time, so this compares the {time}.
  </say>
  <say key="compare.copies">
    {side} holds {copies} {copies|copy|copies} of a run, which {copies|is|are} left out, because a copy is
    not a repetition.
  </say>
  <say key="compare.outlier">
    In {side}, {run} took {excess} longer than the other runs, which widens the confidence interval. If the
    machine was disturbed, replace that run with a new one.
  </say>

  <say key="head.side">
    {side}: {runs} runs<if has="typical"> (other tabs show the median run, {typical})</if>
  </say>
  <say key="compare.best">{side} is the fastest of {sides}<if has="untested">: observed, not tested</if>.</say>
  <say key="compare.no-best">{side} looks the fastest of {sides}, but is too close to {rival} to be sure.</say>
  <say key="compare.one-job">These {sides} files look like the ranks of one job, not like separate runs.</say>
  <say key="compare.one-job-remedy">
    Each rank of one job is taken as a side here. Ranks wait for each other, so their times do not say which
    is faster. To see the job as a whole, use <code>hpcbrief report</code>. To compare two jobs, name the
    files of both. If you do mean to compare ranks, give <code>--each</code>.
  </say>
  <say key="compare.refused">These runs cannot be compared.</say>
  <say key="change.range">{low} to {high}</say>
  <say key="change.as-base">same as {base}</say>
  <say key="change.unrecorded">not recorded</say>
  <say key="change.intended">intended</say>
  <say key="change.confounds">may explain the change</say>
  <say key="change.words"><if has="added">with {added}</if><if has="both">; </if><if has="removed">without {removed}</if></say>
  <say key="change.reordered">the same, in another order</say>
  <say key="setup.same">The profiles show no difference in the set-up.</say>
  <say key="setup.library">
    The profiles show no difference in the set-up, apart from the library named above.
  </say>
  <say key="setup.unrecorded">These were not recorded on every side, so they may differ too: {list}.</say>
  <say key="setup.more">
    {count} more {count|variable differs|variables differ}. <code>--format json</code> lists them all.
  </say>
  <say key="changes.lopsided">
    Not compared, because the sides did not measure them, or not in the same way: {kinds}.
  </say>
  <say key="changes.unseen">
    Not compared, because one side's profile could not have shown {count|it|them}: {names}<if
    has="more"> and {more} more</if>.
  </say>
  <say key="changes.tested">
    A row counts as noise unless Welch's t-test finds its change significant, with the false discovery rate
    held to 5 %. Rows with under 1 % of the time are too small to test.
  </say>
  <say key="changes.untested">
    A row is marked as possible noise if chance alone could change it that much<if has="bars"> (the pale
    band of its bar)</if>. The other changes were observed, but there are too few runs to test them.
  </say>
  <say key="panel.changed-categories">
    The mean time of a worker (a rank or thread), by the kind of code that ran. Idle is all time without
    samples. The rows add up to the arithmetic mean of the run times.
  </say>
  <say key="panel.changed-causes">
    The mean time of a worker (a rank or thread), divided as in the Summary's bar. Imbalance is the time
    spent waiting for the slowest rank. Communication is the time that even that rank spends in MPI.
  </say>
  <say key="panel.changed-functions">
    Each function's time without its callees, in the thread that spent most time there. Copies that the
    compiler made of a function are counted with it. Kernel time is grouped by its cause, such as page
    faults, and MPI time by call.
  </say>
  <say key="panel.changed-loops">
    Each loop's time without its inner loops, in the thread that spent most time there. Loops are matched
    between runs by file and first line, or else by function.
  </say>
  <say key="panel.changed-mpi_calls">The mean time of a rank.</say>
  <say key="panel.changed-io_calls">The mean time of a rank.</say>
  <say key="panel.changed-regions">
    The mean time of the ranks that entered the region, including the regions inside it.
  </say>
  <say key="panel.changed-gpu_kernels">Each kernel's time, summed over all its launches.</say>
  <say key="panel.changed-counters">Totals over all ranks. The bars show the change in percent.</say>
  <say key="changes.moved">
    A function also vanishes when it is renamed or inlined: look for a row that grew instead.
  </say>
  <say key="panel.changed-stacks">
    A frame's width is its time with callees on one side, summed over all threads. Its colour shows how many
    seconds that grew or shrank. Functions that have vanished appear only in the view that has the base's
    widths.
  </say>
  <say key="flame.after">{side}</say>
  <say key="flame.before">{side}, with the widths of {base}</say>
  <say key="flame.change">from {before} to {after}</say>
  <say key="flame.limit">Only the first {limit} sides after the base are drawn.</say>
  <say key="compare.followed">
    A further {idle} of the difference is time off the CPU. It changed in proportion to the work, as it does
    on a busy machine.
  </say>
  <say key="findings.came"><b>New in {side}:</b></say>
  <say key="findings.went"><b>Gone in {side}.</b> These are the findings as {base} had them:</say>
  <say key="regression.title">{side} is slower</say>
  <say key="regression.text">
    It takes {whole} instead of {base_seconds}.<if has="name"> The largest part is in {name}.</if>
  </say>
  <say key="regression.advice">
    look at what changed<if has="name"> in {name}</if>, and bisect the commits if the cause is not obvious.
  </say>
</words>
