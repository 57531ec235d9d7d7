<?xml version="1.0" encoding="UTF-8"?>
<!-- The index, the pages of programs and the badges. -->
<words>
  <say key="site.head">
    {runs} {runs|run|runs}<if has="programs"> of {programs} {programs|program|programs}</if>
  </say>
  <say key="site.core-hours">{hours} core-hours</say>
  <say key="site.empty">There are no runs yet. <code>hpcbrief ingest</code> adds them.</say>
  <say key="site.more">Show only the first {shown} rows that match</say>
  <say key="site.newest">
    These are the newest {shown} of {runs} runs. <code>index.json</code> lists them all.
  </say>
  <say key="site.other-jobs">
    Another {jobs} {jobs|job has|jobs have} only Slurm's accounting. See <a to="jobs">Jobs</a>.
  </say>
  <say key="site.largest">These are the {shown} of {all} that lost the most core-hours.</say>
  <say key="site.lost">
    <b>{lost} core-hours</b> were lost, which is {share} of the core-hours that could be judged. The worst
    {runs} {runs|run accounts|runs account} for {worst} of that.
  </say>
  <say key="site.unjudged">
    Another {hours} core-hours could not be judged. They belong to jobs with GPUs, and to runs whose use of
    the cores was not measured, such as those with only an I/O log.
  </say>
  <say key="site.period">Start date of the runs ({days} {days|day|days} per bar)</say>
  <say key="panel.lost-by-cause">
    A core-hour is lost if the core stood idle or, where a profile shows it, waited or communicated.
    Time that a profile shows in I/O counts as used.
    A run's whole loss counts under its main cause.
  </say>
  <say key="panel.job-states">
    A job that was stopped may have saved its work, so its busy core-hours do not count as lost.
  </say>

  <say key="site.newest-slower">
    The newest run took {seconds}, {change} longer than the usual {usual}.
  </say>
  <say key="site.newest-faster">
    The newest run took {seconds}, {change} less than the usual {usual}.
  </say>
  <say key="site.newest-same">The newest run took {seconds}, which is about as long as usual.</say>
  <say key="site.newest-inconclusive">
    The newest run took {seconds}, {change} {faster|less|more} than usual, but this program's runs often
    vary that much.
  </say>
  <say key="site.newest-implausible">
    The newest run took {seconds} instead of the usual {usual}, so it has probably stopped early.
  </say>
  <say key="site.newest-job-failed">The newest run is incomplete: its job failed.</say>
  <say key="site.newest-missing-ranks">The newest run is incomplete: some ranks are missing.</say>
  <say key="site.newest-truncated">The newest run is incomplete: its profile breaks off.</say>
  <say key="site.newest-damaged">The newest run is incomplete: its profile is damaged.</say>
  <say key="site.newest-lost-samples">The newest run is incomplete: samples were lost.</say>
  <say key="site.newest-untested">
    <if has="seconds">The newest run took {seconds}.</if><unless has="seconds">The newest run was
    not timed.</unless>
  </say>
  <say key="site.too-few">
    A run is tested for a regression once {least} earlier ones share its program, user, ranks,
    arguments, processor and profiler.
  </say>
  <say key="site.setup">
    {command}<if has="workers"> on {workers} {workers|worker|workers}</if><if has="user">, by
    {user}</if>
  </say>
  <say key="site.setups">
    {more} older {more|setup is|setups are} not drawn. The <a to="runs">list of runs</a> has their times.
  </say>
  <say key="site.study">These are the newest runs at each size of <b>{setup}</b>.</say>
  <say key="panel.job-trend">
    Jobs with the same name need not do the same work, so they are not tested for regressions.
  </say>
  <say key="panel.regressions">
    Runs that took longer than the variation among earlier runs of the same setup can explain.
  </say>

  <say key="badge.programs-slower">{slower} {slower|program|programs} slower</say>
  <say key="badge.programs-incomplete">{incomplete} {incomplete|run|runs} incomplete</say>
  <say key="badge.incomplete">incomplete</say>
  <say key="badge.none-slower">no regression</say>
  <say key="badge.program">
    <if has="seconds">{seconds}</if><unless has="seconds">not timed</unless><if has="slower">,
    {slower} slower</if>
  </say>
</words>
