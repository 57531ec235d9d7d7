<?xml version="1.0" encoding="UTF-8"?>
<!-- What a job was given and what it used, from the batch system's accounting. -->
<words>
  <say key="panel.allocation">
    The resources that the batch system gave the whole job, and the use that it recorded. Ranks that wait in
    MPI count as busy.
  </say>
  <say key="allocation.no-cpu">
    The accounting has no CPU time for this job. After the job has ended, run <code>sacct</code> with the
    field <code>TotalCPU</code> and without <code>-X</code>.
  </say>
  <say key="allocation.partial">
    The CPU time leaves out processes that were killed or were still running, so no CPU efficiency is given.
  </say>

  <say key="job.size">{elapsed}<if has="cores"> on {cores} {cores|core|cores}</if></say>
  <say key="verdict.job-running">The job was still running after <with key="job.size"/>.</say>
  <say key="verdict.job-ended">The job ended<if has="state"> as {state}</if> after <with key="job.size"/>.</say>
  <say key="verdict.job-unmeasured">
    The job ran for <with key="job.size"/>. The accounting does not say how busy it was.
  </say>
  <say key="verdict.job-gpus">
    The job used {efficiency} of its CPU time. That does not tell how busy its GPUs were.
  </say>
  <say key="verdict.job-busy">
    The job kept its {cores|core|cores} {efficiency} busy. Only a profile can show what
    {cores|it was|they were} doing.
  </say>
  <say key="verdict.job-kernel">
    The job kept its {cores|core|cores} {efficiency} busy, but {kernel} of that time was in the kernel. A
    profile can show whether that was I/O, page faults or waiting.
  </say>
  <say key="verdict.job-overrun">
    The job was given {cores} {cores|core|cores}, but kept {busy} busy. Ask for as many cores as it has
    threads.
  </say>
  <say key="verdict.job-plain">The job ran for <with key="job.size"/>, and was {efficiency} busy.</say>

  <say key="need.accounting">
    The job's accounting is not among the inputs. Add the output of <code>sacct --json -j JOB</code>.
  </say>
  <say key="need.ended-job">The job has not run to its end.</say>
  <say key="need.longer-job">The job is too short for its accounting to be judged.</say>
  <say key="need.job-without-gpus">The job has GPUs, so idle cores need not be a fault.</say>
  <say key="need.node-memory">
    The job may have used only some of its nodes, and the accounting does not say how full those were.
  </say>
  <say key="need.job-usage">
    The accounting lacks the job's limits or its usage. <code>sacct --json -j JOB</code> has all
    that Slurm gathered.
  </say>

  <say key="memory-limit.topic">memory limit</say>
  <say key="memory-limit.passed">The job's recorded memory use stayed well below its limit.</say>
  <say key="memory-limit.title">The job ran out of memory</say>
  <say key="memory-limit.title/step">A step of the job ran out of memory</say>
  <say key="memory-limit.title/near">The job nearly ran out of memory</say>
  <say key="memory-limit.title/over">The recorded memory is more than the job was given</say>
  <say key="memory-limit.verdict">
    The job ran out of memory<if has="given">: {given} was not enough</if>.
  </say>
  <say key="memory-limit.verdict/step">
    A step of the job ran out of memory, which cost <with key="finding.cost"/>.
  </say>
  <say key="memory-limit.text">
    A process was killed for exceeding the job's limit<if has="given"> of {given}</if>.<if has="peak"> The
    highest recorded use was {peak}, but Slurm measures memory only at intervals and can miss a sudden
    rise.</if>
  </say>
  <say key="memory-limit.text/near">
    It used {peak} of {given}. That may include cached files, which do no harm.
  </say>
  <say key="memory-limit.text/over">
    The tasks add up to {peak} of {given}, but none was killed. Either the limit is not enforced, or the sum
    is too high: shared memory counts once for each task, and without the field <code>TRESUsageInTot</code>
    every task is taken to be as large as the largest.
  </say>
  <say key="memory-limit.advice/over">
    check the figure with <code>sacct --json -j JOB</code> before you ask for more memory.
  </say>
  <say key="memory-limit.advice">
    ask for more with <code>--mem</code> or <code>--mem-per-cpu</code>, or spread the job over more
    nodes.
  </say>
  <say key="memory-limit.link"><a to="allocation">See the allocation</a></say>

  <say key="time-limit.topic">time limit</say>
  <say key="time-limit.passed">The job ended within its time limit.</say>
  <say key="time-limit.title">The job ran out of time</say>
  <say key="time-limit.title/loose">The time limit is far longer than the job</say>
  <say key="time-limit.verdict">
    The job was stopped at its time limit<if has="limit"> of {limit}</if>.
  </say>
  <say key="time-limit.text">It ran for {elapsed}. Whatever it had not saved by then is lost.</say>
  <say key="time-limit.text/loose">
    It took {elapsed} of the {limit} that it asked for. Shorter jobs start sooner, because they fit
    into gaps in the schedule.
  </say>
  <say key="time-limit.advice">
    check that it did not hang. Then raise <code>--time</code>, or write checkpoints to restart from.
  </say>
  <say key="time-limit.advice/loose">lower <code>--time</code> to a little more than it needs.</say>
  <say key="time-limit.link"><a to="allocation">See the allocation</a></say>

  <say key="unused-cores.topic">allocated cores</say>
  <say key="unused-cores.passed">The job kept the cores that it was given busy.</say>
  <say key="unused-cores.title">The job leaves cores idle</say>
  <say key="unused-cores.title/one">The job's core is often idle</say>
  <say key="unused-cores.title/serial">The job seems to be serial, but has many cores</say>
  <say key="unused-cores.title/gpus">The job holds GPUs, but hardly runs</say>
  <say key="unused-cores.title/half">The job uses half of its CPUs</say>
  <say key="unused-cores.verdict">The job used only {efficiency} of its {cores} cores.</say>
  <say key="unused-cores.verdict/gpus">
    The job held {gpus} {gpus|GPU|GPUs} but used only {cpu} of CPU time, so it probably stood idle.
  </say>
  <say key="unused-cores.verdict/one">The job kept its one core busy for only {efficiency} of the time.</say>
  <say key="unused-cores.verdict/serial">The job seems to be serial: it kept one of its {cores} cores busy.</say>
  <say key="unused-cores.verdict/half">
    The job kept half of its {cores} CPUs busy, which is normal only if they are hardware threads.
  </say>
  <say key="unused-cores.text">
    On average, only {busy} of the cores were busy, so {hours} core-hours stood idle.<if has="workers"> The
    profile shows only {workers} {workers|rank or thread|ranks or threads} at
    work.</if><unless has="workers"> Waiting for files looks the same, and processes that were started
    through ssh may not be counted.</unless>
  </say>
  <say key="unused-cores.text/gpus">
    A program needs CPU time to give a GPU work, and this job used {cpu} in all. This rests on
    CPU time alone, which may leave out processes that were started through ssh.
  </say>
  <say key="unused-cores.advice/gpus">
    check the job's output for a hang, and end interactive sessions that are not in use.
    <code>nvidia-smi</code> or <code>rocm-smi</code> on its node shows whether the GPUs work.
  </say>
  <say key="unused-cores.advice">
    ask for fewer cores, or check that <code>srun</code> and <code>OMP_NUM_THREADS</code> start a
    rank or thread on each. If they do, a profile will show what they wait for.
  </say>
  <say key="unused-cores.advice/one">profile it with <code>hpcbrief record</code> to see what it waits for.</say>
  <say key="unused-cores.advice/serial">
    ask for one core. If the program is parallel, start it with <code>srun</code> or set
    <code>OMP_NUM_THREADS</code>.
  </say>
  <say key="unused-cores.advice/half">
    look at <code>ThreadsPerCore</code> in <code>scontrol show node</code>. If it is 1, ask for half
    as many cores.
  </say>
  <say key="unused-cores.link"><a to="allocation">See the allocation</a></say>

  <say key="unused-memory.topic">requested memory</say>
  <say key="unused-memory.passed">
    The job did not reserve much more memory than it used, beyond the usual amount for its cores.
  </say>
  <say key="unused-memory.title">The job asks for memory that it does not use</say>
  <say key="unused-memory.verdict">The job asked for {given} of memory and used {peak}.</say>
  <say key="unused-memory.text">
    It used {peak} of {given}. No other job can have the rest, and a large request waits longer in
    the queue.
  </say>
  <say key="unused-memory.advice">
    lower <code>--mem</code>, but leave a margin, because Slurm measures memory only at intervals and misses
    short peaks.
  </say>
  <say key="unused-memory.link"><a to="allocation">See the allocation</a></say>
</words>
