<?xml version="1.0" encoding="UTF-8"?>
<!-- The findings about time off the CPU, in the kernel, and in slow builds and libraries. -->
<words>
  <say key="finding.worker">
    <if has="thread"><with key="finding.thread"/><if has="rank"> of <with key="finding.rank"/></if></if><unless
    has="thread"><if has="rank"><with key="finding.rank"/></if><unless has="rank">the program</unless></unless>
  </say>
  <say key="finding.inferred-gaps">
    <if has="inferred"> The profile has no scheduler records, so this is inferred from the gaps between its
    samples. Many short sleeps would look the same.</if>
  </say>
  <say key="finding.workers">{workers} <if has="ranks">ranks</if><unless has="ranks">threads</unless></say>

  <say key="finding.knock-on">
    <if has="knock_on"> Another {knock_on} is lost in waiting for the other workers, which are delayed in
    the same way.</if>
  </say>

  <say key="shared-cores.topic">binding</say>
  <say key="shared-cores.passed">The job's threads and ranks seldom wait for each other's cores.</say>
  <say key="shared-cores.title">The job's own <if has="ranks">ranks</if><unless has="ranks">threads</unless> share cores</say>
  <say key="shared-cores.title/too-many">The job has more <if has="ranks">ranks</if><unless has="ranks">threads</unless> than the node has cores</say>
  <say key="shared-cores.title/harmless"><with key="shared-cores.title/too-many"/></say>
  <say key="shared-cores.who">
    <with key="finding.workers"/> <if has="cpu">take turns on CPU {cpu}</if><unless has="cpu"><if has="used">together get
    only {used} {used|core|cores}</if><unless has="used">take turns on the same cores</unless></unless>
  </say>
  <say key="shared-cores.verdict">
    <with key="shared-cores.who"/>. Giving each its own core would save up to <with key="finding.cost"/>.
  </say>
  <say key="shared-cores.verdict/too-many">
    <with key="finding.workers"/> compete for {cores} {cores|core|cores}, and spin while they wait for each other.
    That costs up to <with key="finding.cost"/>.
  </say>
  <say key="shared-cores.text">
    <with key="shared-cores.who"/><if has="cores">, though <if has="host">{host}</if><unless has="host">the
    node</unless> has {cores} {cores|CPU|CPUs}</if>. For {ready}, <with key="finding.worker"/> was ready to
    run while another of them had the core.<with key="finding.knock-on"/><if has="bound"> Its CPU affinity
    is {bound}<if has="confined">, as it was when the program
    started</if>.</if><with key="finding.inferred-gaps"/>
  </say>
  <say key="shared-cores.text/too-many">
    <with key="finding.workers"/> ran on {cores} {cores|core|cores}. Each has to wait until the others have had their
    turn, and the cores spend {spinning} on that waiting. Only this counts as a loss, because for the rest of
    the shared time the cores do useful work.<with key="finding.inferred-gaps"/>
  </say>
  <say key="shared-cores.text/harmless">
    <with key="finding.workers"/> ran on {cores} {cores|core|cores}, so one of them waited {ready} for a
    core. The cores did useful work meanwhile, so the job would not finish sooner with fewer
    <if has="ranks">ranks</if><unless has="ranks">threads</unless>.
  </say>
  <say key="shared-cores.advice">
    <if has="setting">remove {setting}, which binds the threads to the same cores, and set
    <code>OMP_PROC_BIND=spread
    OMP_PLACES=cores</code>.</if><unless has="setting"><with key="shared-cores.unbind"/></unless>
  </say>
  <say key="shared-cores.unbind">
    <if has="ranks">bind each rank to a core of its own, with <code>mpirun --map-by core --bind-to core</code> or
    <code>srun --cpu-bind=cores</code>, and start the job outside any <code>taskset</code>.</if><unless
    has="ranks"><if has="launched">give each rank a core for every thread, with <code>mpirun --map-by slot:PE=N</code>,
    <code>mpirun --bind-to none</code> or <code>srun --cpus-per-task=N</code>.</if><unless has="launched">remove what
    confines the threads, such as <code>taskset</code><unless has="confined"><if has="openmp">, <code>OMP_PLACES</code> or
    <code>GOMP_CPU_AFFINITY</code></if></unless>, or ask the scheduler for a core for each, with
    <code>--cpus-per-task={workers}</code>.</unless></unless>
  </say>
  <say key="shared-cores.advice/too-many">
    <if has="ranks">start at most {cores} {cores|rank|ranks} on such a node.</if><unless has="ranks">run at most {cores}
    {cores|thread|threads} on such a node, in all processes together. <code>OMP_NUM_THREADS</code> sets the number for
    OpenMP and for most BLAS libraries.</unless>
  </say>
  <say key="shared-cores.advice/harmless">run it on a node with more cores.</say>
  <say key="shared-cores.link"><a to="workers application">See each worker's time</a></say>

  <say key="busy-node.topic">load on the node</say>
  <say key="busy-node.passed">Other work seldom takes the job's cores.</say>
  <say key="busy-node.title">Other work takes the job's cores</say>
  <say key="busy-node.verdict">
    Other work on <if has="host">{host}</if><unless has="host">the node</unless> takes the job's cores. That costs up
    to <with key="finding.cost"/>.
  </say>
  <say key="busy-node.text">
    For {ready}, <with key="finding.worker"/> was ready to run while something outside this job had the
    core.<with key="finding.knock-on"/> A container's CPU quota has the same
    effect.<if has="launched"><unless has="ranks"> Ranks of this job that are not in the profile have it
    too.</unless></if><with key="finding.inferred-gaps"/>
  </say>
  <say key="busy-node.advice">
    run it on cores of its own, such as a compute node with <code>sbatch --exclusive</code>. <code>top</code> on the
    node shows what else runs there. The program itself needs no change for this.
  </say>
  <say key="busy-node.link"><a to="workers application">See each worker's time</a></say>

  <say key="blocked.topic">sleeping</say>
  <say key="blocked.passed">
    The workers are seldom all asleep at once, apart from waiting for I/O or MPI.
  </say>
  <say key="blocked.title">The program sleeps</say>
  <say key="blocked.verdict">
    <if has="rank"><with key="finding.Rank"/></if><unless has="rank">The program</unless> is asleep for
    <with key="finding.cost"/><if has="inside">, in {inside}</if><if has="target"> on a
    {target}</if><if has="function">, called from {function}</if>. It waits for <if has="timer">a
    timer</if><unless has="timer">something outside the program</unless>.
  </say>
  <say key="blocked.text">
    For {asleep}, <if has="all">no thread<if has="rank"> of <with key="finding.rank"/></if> was running or
    ready to run</if><unless has="all"><with key="finding.worker"/> was neither running nor ready to
    run</unless>.<if has="sleeps"> <if has="several">It went to sleep {sleeps} times, for
    {each} on average.</if><unless has="several">It went to sleep once.</unless></if><if has="sighted"> It mostly slept in
    {inside}.</if><unless has="sighted"><if has="inside"> The samples just before and after the sleeps are
    in {inside}.</if></unless><unless has="inside"> The samples do not show in which call it
    slept.</unless><if has="inferred"> The profile has no scheduler records, so this is inferred from the
    gaps between its samples.</if>
  </say>
  <say key="blocked.advice">
    <if has="timer">find why it pauses. A loop that sleeps and tries again usually waits for a lock or a file, and
    <code>strace -f</code> shows what it tries between the sleeps.</if><unless has="timer"><if has="target">speed up what is at
    the other end of that {target}, or work while waiting for it.</if><unless has="target">find what it waits for: a disk or a
    synced write, a pipe, the network, a lock, a GPU or a timer. <code>strace -f -c -w</code> gives the elapsed time of each
    system call.</unless></unless>
  </say>
  <say key="blocked.link"><a to="workers application">See each worker's time</a></say>

  <say key="unseen-time.topic">unexplained time</say>
  <say key="unseen-time.passed">The profile accounts for most of the elapsed time.</say>
  <say key="unseen-time.title">Much of the run is not in the profile</say>
  <say key="unseen-time.verdict">
    For <with key="finding.cost"/>, even the busiest thread was not running<if has="user_only"> outside the
    kernel</if>. This profile cannot tell why.
  </say>
  <say key="unseen-time.text">The run took {whole}, but the profile accounts for only {seen} of the busiest thread's time.</say>
  <say key="unseen-time.advice">
    look for <if has="user_only">system calls, </if>blocking I/O, sleeps, shared cores, a slow launcher, or
    threads that the profiler left out. A recording that includes context switches tells these causes apart.
  </say>
  <say key="unseen-time.link"><a to="global-metrics">See the times</a></say>

  <say key="short-processes.topic">starting processes</say>
  <say key="short-processes.passed">Starting processes takes little time.</say>
  <say key="short-processes.title">The job starts very many short processes</say>
  <say key="short-processes.verdict">
    Starting <unless has="all">at least </unless>{processes} short processes takes <with key="finding.cost"/>.
  </say>
  <say key="short-processes.text">
    <unless has="all">At least </unless>{processes} processes each end within {limit}. A process that short
    spends most of its time on <code>fork</code>, <code>exec</code> and loading libraries.
  </say>
  <say key="short-processes.advice">
    let one process handle many items, instead of starting a process for each item. In a shell loop, use the
    shell's built-in commands or a single <code>awk</code>.
  </say>
  <say key="short-processes.link"><a to="categorization">See time by process</a></say>

  <say key="page-faults.topic">page faults</say>
  <say key="page-faults.passed">Page faults and mapping memory take little time.</say>
  <say key="page-faults.title">Page faults take much of the run</say>
  <say key="page-faults.verdict">
    Page faults and mapping memory take <with key="finding.cost"/><if has="mostly">, mostly in {function}</if>.
  </say>
  <say key="page-faults.text">
    The kernel spends {part} of the run on mapping and unmapping memory pages for
    <with key="finding.worker"/><if has="faults">, in {faults} faults</if>.<if has="called"> {called} of
    that is caused by {function}.</if><if has="inferred"> The kernel was not sampled, so page faults are
    only the likely cause of that time.</if>
  </say>
  <say key="page-faults.advice">
    allocate large arrays once and reuse them. Without changing the code, have glibc keep freed memory:
    <code>MALLOC_TRIM_THRESHOLD_=4000000000 MALLOC_MMAP_MAX_=0</code>. Memory that is touched only once needs fewer
    faults with huge pages.
  </say>
  <say key="page-faults.link"><with key="finding.library-link"/></say>

  <say key="kernel-time.topic">kernel time</say>
  <say key="kernel-time.passed">Other system calls and interrupts take little time.</say>
  <say key="kernel-time.title">System calls take much of the run</say>
  <say key="kernel-time.title/unknown">The kernel takes much of the run</say>
  <say key="kernel-time.title/unsampled">The kernel takes much of the run</say>
  <say key="kernel-time.title/interrupts">Interrupts take much of the run</say>
  <say key="kernel-time.title/library">Much time goes to the system library {module}</say>
  <say key="kernel-time.verdict">The kernel takes <with key="finding.cost"/><with key="finding.library-in"/>.</say>
  <say key="kernel-time.verdict/library">
    System code, above all {module}, takes <with key="finding.cost"/><with key="finding.library-in"/>.
  </say>
  <say key="kernel-time.text"><with key="finding.library-text"/></say>
  <say key="kernel-time.text/unsampled">
    For {part} of the run, <with key="finding.worker"/> is in the kernel, which was not sampled. Page faults
    and system calls are the two usual causes.<if has="mostly"> The samples just before and after that time
    are mostly in {function}.</if>
  </say>
  <say key="kernel-time.advice">
    count the system calls with <code>strace -c -f</code>, and reduce the most frequent ones.
  </say>
  <say key="kernel-time.advice/unsampled">
    count the page faults with <code>/usr/bin/time -v</code> and the system calls with <code>strace -c -f</code>. For
    many faults, reuse large arrays instead of allocating them anew. For many calls, read and write in larger blocks.
  </say>
  <say key="kernel-time.advice/unknown"><with key="kernel-time.advice/unsampled"/></say>
  <say key="kernel-time.advice/interrupts">look in <code>/proc/interrupts</code> for the device, and move the job or the interrupts to other cores.</say>
  <say key="kernel-time.advice/library">record with call stacks, to find out what calls it.</say>
  <say key="kernel-time.link"><with key="finding.library-link"/></say>

  <say key="debug-build.topic">profiling builds</say>
  <say key="debug-build.passed">Little time is in the instrumentation of gprof, gcov or a sanitizer.</say>
  <say key="debug-build.title">The program was built for profiling or checking</say>
  <say key="debug-build.verdict">
    This is a build for profiling or checking. Its instrumentation<if has="inside">, such as {inside},</if>
    takes <with key="finding.cost"/>.
  </say>
  <say key="debug-build.text">
    <with key="finding.library-text"/> Such a build also slows the program's own code, so the gain may be larger.
  </say>
  <say key="debug-build.advice">
    rebuild without <code>-pg</code>, <code>--coverage</code>, <code>-finstrument-functions</code> and
    <code>-fsanitize</code>.
  </say>
  <say key="debug-build.link"><with key="finding.library-link"/></say>

  <say key="slow-library.topic">BLAS</say>
  <say key="slow-library.passed">Little time is in routines of the reference BLAS.</say>
  <say key="slow-library.title">The BLAS library is not optimised</say>
  <say key="slow-library.verdict">
    {function:Word} comes from an unoptimised reference BLAS. An optimised library would save about
    <with key="finding.cost"/>.
  </say>
  <say key="slow-library.text">
    The reference BLAS, which is written as simple loops, takes {part} of the run, above all in
    {function}<if has="module"> in {module}</if><if has="caller">, called from {caller}</if>. Optimised
    libraries multiply matrices ten or more times as fast.
  </say>
  <say key="slow-library.advice">
    link or load OpenBLAS, BLIS or MKL instead. <code>ldd</code> shows which library the program loads. On
    Debian and Ubuntu, installing <code>libopenblas-dev</code> is enough.
  </say>
  <say key="slow-library.link"><with key="finding.library-link"/></say>

  <say key="compiler-flags.title/accessors">The program was built without optimisation</say>
  <say key="compiler-flags.verdict/accessors">
    <if has="module">{module}</if><unless has="module">The program</unless> was built without optimisation. An optimised
    build would save about <with key="finding.cost"/>.
  </say>
  <say key="compiler-flags.text/accessors">
    {function:bare}<if has="more"> and {more} more trivial {more|function|functions}</if> take {accessors}
    of the profile. Any optimising compiler inlines such functions. The saving assumes that the code gets
    five times as fast, as is typical of C++.
  </say>
  <say key="compiler-flags.advice/accessors">
    rebuild with <code>-O3</code>. With CMake, set <code>CMAKE_BUILD_TYPE=Release</code>.
  </say>
  <say key="compiler-flags.link/accessors"><a to="function functions">See the function</a></say>

  <say key="io-time.title/synced">Waiting for the disk takes much of the run</say>
  <say key="io-time.verdict/synced">
    Syncing to the disk with {call} takes <with key="finding.cost"/><with key="finding.library-in"/>.
  </say>
  <say key="io-time.text/synced"><with key="io-time.text/sampled"/></say>
  <say key="io-time.advice/synced">
    sync once at the end, or for many records at a time. In a database, put many changes into one transaction.
  </say>
  <say key="io-time.text/waiting"><with key="io-time.text/sampled"/></say>
  <say key="io-time.advice/waiting">
    make fewer and larger requests, and do not sync each one (<code>fsync</code>, <code>O_SYNC</code>,
    <code>O_DIRECT</code>). If it reads from a pipe or a socket, speed up the other end.
  </say>
  <say key="io-time.text/sampled">
    <with key="finding.library-text"/><if has="asleep"> For {asleep} of that it is asleep<if has="call"> in
    {call}</if>, waiting for the I/O to complete.</if>
  </say>
  <say key="io-time.text/formatted"><with key="io-time.text/sampled"/></say>
  <say key="io-time.verdict/formatted">Reading or writing text takes <with key="finding.cost"/><with key="finding.library-in"/>.</say>

  <say key="runtime-overhead.title/turns">Threads take turns instead of running together</say>
  <say key="runtime-overhead.verdict/turns">Every thread sleeps for at least <with key="finding.cost"/> while another runs.</say>
  <say key="runtime-overhead.text/turns">
    Each of the {threads} threads<if has="of_rank"> of {of_rank}</if>
    is asleep for at least {share} of the run while others work, so they wait for a lock or
    for each other's results.
  </say>
  <say key="runtime-overhead.advice/turns">
    do less work while holding a lock, or let more work queue up between the threads.
  </say>
  <say key="runtime-overhead.title/interpreter">Threads queue for the interpreter's lock</say>
  <say key="runtime-overhead.verdict/interpreter">
    Threads queue for the interpreter's lock, which costs each at least <with key="finding.cost"/>.
  </say>
  <say key="runtime-overhead.text/interpreter">
    Only one of the {threads} threads can run the script at a time, so each waits for at least {share} of the run.
  </say>
  <say key="runtime-overhead.advice/interpreter">use processes instead of threads, as with Python's <code>multiprocessing</code>.</say>

  <say key="library-time.text/interpreter">
    The interpreter's own code takes {part} of the run<if has="inside">, above all in
    {inside}</if>.<if has="overhead"> The many small calls that the script makes into libraries take
    {overhead} more.</if>
  </say>
  <say key="library-time.advice/libm">
    <if has="scripted">move repeated calls out of the loop, or compute the values once and keep
    them.</if><unless has="scripted">move repeated calls out of the loop, or let the compiler call a vector
    maths library. GCC does that with <code>-O3 -ffast-math</code>, which can change results.</unless>
  </say>

  <say key="verdict.incomplete">
    The job or its profile did not run to the end, so this is only a part of the run.<if has="share"> {share} of
    that part goes to <with key="verdict.hottest"/>.</if>
  </say>

  <say key="need.switches.name">time off the CPU</say>
  <say key="need.switches">
    <b>Time off the CPU.</b> Records of context switches show whether a thread slept or waited for a core.
    This command records them: <with key="command.run"/>
  </say>
  <say key="need.kernel-entries">
    The profile does not show what causes the time in the kernel or off the CPU.<unless has="recorded"> This
    command shows more: <with key="command.run"/></unless>
  </say>
  <say key="need.thread-functions.name">functions by thread</say>
  <say key="need.thread-functions">
    <b>Functions by thread.</b> The profile does not say which thread ran which function. This command does:
    <with key="command.run"/>
  </say>
  <say key="need.like-threads">The profile shows no two threads that share the same work.</say>
  <say key="need.compiled-code">The program is a script, which has no compiler flags.</say>
</words>
