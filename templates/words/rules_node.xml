<?xml version="1.0" encoding="UTF-8"?>
<!-- The findings about threads, libraries, loops and counters. -->
<words>
  <say key="serial-part.topic">threads</say>
  <say key="serial-part.passed">The main thread does little on its own.</say>
  <say key="serial-part.title">The main thread works alone</say>
  <say key="serial-part.verdict">
    {others:Word} {others|thread idles|threads idle} while the main thread works alone<if
    has="function"> in {function}</if>. That costs up to <with key="finding.cost"/>.
  </say>
  <say key="serial-part.text">
    For {alone}<unless has="whole"> of the time</unless>, the main thread<if has="rank"> of
    <with key="finding.rank"/></if> runs while the {others|other has|others have} nothing to
    do.<if has="function"> It spends most of that time in {function}<if has="location">, at
    {location}</if>.</if>
  </say>
  <say key="serial-part.advice">
    parallelise or shorten <if has="function"><if has="library">the code that calls </if>{function}</if><unless has="function">that part. It is
    often the set-up, or reading the input</unless>.
  </say>
  <say key="serial-part.advice/interpreter">
    shorten what the script does between its calls into compiled code. A profiler for its language
    names the lines.
  </say>
  <say key="serial-part.link">
    <if has="function"><a to="function application">See the function</a></if><unless has="function"><a
    to="categorization">See time by thread</a></unless>
  </say>

  <say key="thread-imbalance.passed">The threads have about equal work.</say>
  <say key="thread-imbalance.title">Work is uneven across threads</say>
  <say key="thread-imbalance.verdict">
    Threads wait for the busiest one<if has="function"> in {function}</if>. Balancing the work would save up
    to <with key="finding.cost"/>.
  </say>
  <say key="thread-imbalance.text">
    Of {threads} threads<if has="rank"> in <with key="finding.rank"/></if>, the busiest<if has="thread">
    (<with key="finding.thread"/>)</if> works for {busiest}<unless has="whole"> of the time</unless> and the
    least busy for {least}.<if has="arises"> Most of its extra time is in
    {function}<with key="excess.callers"/>.</if><unless has="arises"><if has="function"> The busiest is
    mostly in {function}.</if></unless>
  </say>
  <say key="thread-imbalance.advice">
    give that loop <code>schedule(dynamic, 64)</code> or <code>schedule(guided)</code>. If its iterations
    have equal work, bind the threads with <code>OMP_PROC_BIND=close</code> and check that each thread
    initialises the data it uses (first touch).
  </say>
  <say key="thread-imbalance.advice/dynamic">
    use smaller chunks, and check that the loop has <code>schedule(runtime)</code>, without which
    <code>OMP_SCHEDULE</code> does nothing.
  </say>
  <say key="thread-imbalance.advice/plain">cut the work into smaller pieces, and hand them out as threads fall idle.</say>
  <say key="thread-imbalance.link"><a to="categorization">See time by thread</a></say>

  <say key="runtime-overhead.passed">
    Apart from waiting that is due to load imbalance, the threading runtime costs little.
  </say>
  <say key="runtime-overhead.title">Every thread loses time in OpenMP</say>
  <say key="runtime-overhead.title/meetings">Threads wait for each other too often</say>
  <say key="runtime-overhead.title/locks">Threads queue for locks</say>
  <say key="runtime-overhead.verdict">Every thread loses at least <with key="finding.cost"/> in the OpenMP runtime.</say>
  <say key="runtime-overhead.verdict/meetings">
    Every thread loses at least <with key="finding.cost"/> in synchronising with the others.
  </say>
  <say key="runtime-overhead.verdict/locks">
    Threads queue for locks<if has="called"> in {function}</if>, which costs each at least <with
    key="finding.cost"/>.
  </say>
  <say key="runtime-overhead.text">
    Each of the {threads} threads<if has="of_rank"> of {of_rank}</if>
    spends at least {share} of the run in the threading
    runtime<if has="inside">, above all in {inside}</if>.<if has="called"> Its largest known caller is
    {function}.</if>
  </say>
  <say key="runtime-overhead.title/unsplit">Threads spend much time in the threading runtime</say>
  <say key="runtime-overhead.verdict/unsplit">
    Threads spend <with key="finding.cost"/> waiting in the threading runtime.
  </say>
  <say key="runtime-overhead.text/unsplit">
    OpenMP and pthreads take {share} of the profile. The profile does not show the working threads
    separately, so it cannot tell load imbalance from overhead.
  </say>
  <say key="runtime-overhead.advice/unsplit">give hpcbrief the samples of every thread, as in <code>perf.data</code>.</say>
  <say key="runtime-overhead.advice">merge small parallel regions, and drop needless barriers with <code>nowait</code>.</say>
  <say key="runtime-overhead.advice/meetings">
    give each thread more to do between two barriers or signals.
  </say>
  <say key="runtime-overhead.advice/locks">
    let each thread gather its results privately and combine them once, as OpenMP's
    <code>reduction</code> does, or do less while holding the lock.
  </say>
  <say key="runtime-overhead.link"><a to="categorization">See time by thread</a></say>

  <say key="idle-cores.topic">use of cores</say>
  <say key="idle-cores.passed">The job uses the cores that it was given.</say>
  <say key="idle-cores.title">Cores stand idle</say>
  <say key="idle-cores.title/crowded">There are more threads than cores</say>
  <say key="idle-cores.verdict">
    The job keeps {busy} of its {cores} cores busy. Using all of them could save up to
    <with key="finding.cost"/>.
  </say>
  <say key="idle-cores.text">
    On average {busy} of {cores} cores are busy<if has="threads">, with {threads} working
    {threads|thread|threads}</if>. Waiting for a GPU or for I/O looks the same.
  </say>
  <say key="idle-cores.advice">
    make the number of ranks times <code>OMP_NUM_THREADS</code> equal to the number of cores, and pin the
    threads with <code>OMP_PLACES=cores</code>.
  </say>
  <say key="idle-cores.advice/asleep">
    find out what the threads wait for. There already is a thread for each core, so more threads would not
    help.
  </say>
  <say key="idle-cores.link"><a to="global-metrics">See CPU time</a></say>

  <say key="finding.library-text">
    This takes {part} of <if has="thread">the time of <with key="finding.thread"/><if has="rank"> of
    <with key="finding.rank"/></if></if><unless has="thread"><if has="rank">the time of
    <with key="finding.rank"/></if><unless has="rank">the run</unless></unless><if has="inside">, above all
    in {inside}</if><unless has="inside"><if has="module">, in {module}</if></unless>.<if has="mostly">
    {called} of that is called from {function}.</if><unless has="mostly"><if has="called"> Its largest known
    caller in your own code is {function}, with {called}.</if></unless>
  </say>
  <say key="finding.library-in"><if has="mostly">, mostly called from {function}</if></say>
  <say key="finding.library-link">
    <if has="function"><a to="function categorization">See the function</a></if><unless
    has="function"><a to="categorization">See time by category</a></unless>
  </say>

  <say key="library-time.topic">libraries</say>
  <say key="library-time.passed">
    Little time goes to memory allocation, copying, string handling, libm or a script interpreter.
  </say>
  <say key="library-time.title/allocation">Allocating memory is costly</say>
  <say key="library-time.title/copy">Copying memory is costly</say>
  <say key="library-time.title/string">Handling text is costly</say>
  <say key="library-time.title/libm">Scalar maths functions are costly</say>
  <say key="library-time.title/interpreter">Much of the time is in the interpreter</say>
  <say key="library-time.verdict/allocation">Allocating memory takes <with key="finding.cost"/><with key="finding.library-in"/>.</say>
  <say key="library-time.verdict/copy">Copying and clearing memory takes <with key="finding.cost"/><with key="finding.library-in"/>.</say>
  <say key="library-time.verdict/string">Handling text takes <with key="finding.cost"/><with key="finding.library-in"/>.</say>
  <say key="library-time.verdict/libm">Scalar maths functions take <with key="finding.cost"/><with key="finding.library-in"/>.</say>
  <say key="library-time.verdict/interpreter">
    <if has="queued">{queued:Word} threads queue for the lock of {module}, so only one runs at a time. The interpreter
    takes</if><unless has="queued">The interpreter, {module}, takes</unless> <with key="finding.cost"/><if
    has="overhead">, counting its many small calls into libraries</if>.
  </say>
  <say key="library-time.text"><with key="finding.library-text"/></say>
  <say key="library-time.advice/allocation">allocate once, outside the loop, and reuse the buffers.</say>
  <say key="library-time.advice/copy">swap pointers or work in place, instead of copying or clearing arrays.</say>
  <say key="library-time.advice/string">keep the data binary, or parse the text once and keep the result.</say>
  <say key="library-time.advice/interpreter">
    <if has="queued">use processes instead of threads, or </if>hand whole arrays to compiled code, instead of handling their elements one by one. A profiler for
    the script's language names the lines.
  </say>
  <say key="library-time.link"><with key="finding.library-link"/></say>

  <say key="finding.loop">
    <if has="location">the loop at {location}</if><unless has="location">loop
    {loop}</unless><if has="function"> in {function:bare}</if>
  </say>
  <say key="finding.loops">
    <if has="loops"> {loops:Word} loops account for 80 % of the possible gain.</if>
  </say>
  <say key="finding.optimise">
    rebuild with <code>-O3</code><if has="target"> and {target}</if> before anything else.
  </say>
  <say key="finding.target">
    <if has="level">compile for this processor, with {target}</if><unless has="level">check that it is
    compiled for this processor, as with {target}</unless>
  </say>
  <say key="finding.loop-link"><a to="loop loops">See the loop</a></say>

  <say key="vectorisation.topic">vectorisation</say>
  <say key="vectorisation.passed">Vectorising more loops would gain little.</say>
  <say key="vectorisation.title">Hot loops are not vectorised</say>
  <say key="vectorisation.verdict">
    Hot loops<if has="function">, above all in {function:bare},</if> are not vectorised. That costs up to
    <with key="finding.cost"/>.
  </say>
  <say key="vectorisation.verdict/unoptimised">
    Hot loops<if has="function">, above all in {function:bare},</if> were built at {level} and are not
    vectorised. That costs up to <with key="finding.cost"/>.
  </say>
  <say key="vectorisation.advice/unoptimised">
    <with key="finding.optimise"/> At {level} the compiler does not try to vectorise.
  </say>
  <say key="vectorisation.text">
    The largest gain is in <with key="finding.loop"/>. It has {coverage} of the samples<if
    has="vectorised">, is {vectorised} vectorised,</if> and could be {speedup} as fast if its data are
    in the cache.<with key="finding.loops"/>
  </say>
  <say key="vectorisation.advice">
    <if has="target"><with key="finding.target"/>. Then </if><if has="report">ask the compiler why it did
    not vectorise the loop, with {report}</if><unless has="report">read the compiler's vectorisation
    report</unless>. If the iterations are independent, say so with <if has="fortran"><code>!$omp
    simd</code></if><unless has="fortran"><code>restrict</code> or <code>#pragma omp simd</code></unless>.
  </say>
  <say key="vectorisation.link"><with key="finding.loop-link"/></say>

  <say key="narrow-vectors.passed">Wider vectors would gain little.</say>
  <say key="narrow-vectors.title">Vectors are narrower than the processor's</say>
  <say key="narrow-vectors.verdict">
    Hot loops use {width} of the vector width. Using the full width could save up to
    <with key="finding.cost"/>.
  </say>
  <say key="narrow-vectors.text">
    The largest gain is in <with key="finding.loop"/>. It has {coverage} of the samples, and uses {width} of
    the vector width.<with key="finding.loops"/>
  </say>
  <say key="narrow-vectors.advice">
    <if has="target"><with key="finding.target"/>.</if><unless has="target"><if has="wide">compile with
    {wide}</if><unless has="wide">ask the compiler for its widest vectors</unless>, and measure. Compilers
    avoid wide vectors because they can lower the clock rate.</unless>
  </say>
  <say key="narrow-vectors.link"><with key="finding.loop-link"/></say>

  <say key="loop-overhead.topic">loop overhead</say>
  <say key="loop-overhead.passed">Indexing and branches cost the hot loops little.</say>
  <say key="loop-overhead.title">Loops spend time on indexing and branches</say>
  <say key="loop-overhead.verdict">
    Indexing and branches<if has="function">, above all in {function:bare},</if> cost up to
    <with key="finding.cost"/>.
  </say>
  <say key="loop-overhead.text">
    Without its index calculations and other scalar integer work, <with key="finding.loop"/> could be
    {speedup} as fast.<with key="finding.loops"/>
  </say>
  <say key="loop-overhead.advice">simplify the indexing, and move conditions out of the loop.</say>
  <say key="loop-overhead.advice/unoptimised">
    measure again in an optimised build. At {level} the compiler itself causes much of this overhead.
  </say>
  <say key="loop-overhead.link"><with key="finding.loop-link"/></say>

  <say key="access-pattern.topic">array access</say>
  <say key="access-pattern.passed">The hot loops walk through memory in order.</say>
  <say key="access-pattern.title">A hot loop jumps through memory</say>
  <say key="access-pattern.title/unclear">A hot loop may jump through memory</say>
  <say key="access-pattern.text">
    The array access efficiency of <with key="finding.loop"/> is {efficiency}, where 100 % means that all
    accesses are contiguous. It has {coverage} of the samples.
  </say>
  <say key="access-pattern.advice">
    interchange the loops so that the innermost walks along the array, or store a structure of arrays.
  </say>
  <say key="access-pattern.advice/indirect">
    reorder the data so that elements that are used together lie together in memory. With arrays of row
    pointers, the innermost loop must run along a row, so the loops may need swapping. Sparse codes cannot
    avoid indirect access altogether.
  </say>
  <say key="access-pattern.link"><with key="finding.loop-link"/></say>

  <say key="compiler-flags.topic">compiler flags</say>
  <say key="compiler-flags.passed">The hot code is optimised for its processor.</say>
  <say key="compiler-flags.title">Hot code is not built for this processor</say>
  <say key="compiler-flags.title/level">Hot code is hardly optimised</say>
  <say key="compiler-flags.verdict">
    Hot code such as {file} was built at {level}. Optimise it before anything else.
  </say>
  <say key="compiler-flags.text">
    {file} was built for a generic processor. Code built like that takes {coverage} of the time.
  </say>
  <say key="compiler-flags.text/level">
    {file} was built at {level}. Code with too little optimisation takes {coverage} of the time.
  </say>
  <say key="compiler-flags.advice">rebuild with <if has="vectorise">{vectorise} and </if>{target}, on the kind of node that runs the job.</say>
  <say key="compiler-flags.advice/level"><with key="finding.optimise"/></say>
  <say key="compiler-flags.link"><a to="compilation global">See compilation options</a></say>

  <say key="back-end-bound.topic">caches</say>
  <say key="back-end-bound.passed">The cores do not wait much for data.</say>
  <say key="back-end-bound.title">The cores wait for data or execution units</say>
  <say key="back-end-bound.title/misses">The cores wait for memory</say>
  <say key="back-end-bound.verdict">
    The cores stall on data or execution units in {slots} of their pipeline slots. That may cost
    <with key="finding.cost"/>.
  </say>
  <say key="back-end-bound.text">
    {slots} of the pipeline slots stall in the back end<if has="memory">, {memory} on
    memory</if>.<if has="ipc"> The cores complete {ipc} instructions per cycle.</if> That is normal for code
    that streams through large arrays.<if has="counted"> <with key="counters.extrapolated"/></if>
  </say>
  <say key="back-end-bound.text/misses">
    The cores complete only {ipc} instructions per cycle.<if has="l1d"> The L1 data cache misses {l1d} times
    per 1,000 instructions.</if><if has="l2"> The L2 cache misses {l2} times per 1,000
    instructions.</if><if has="l3"> The last-level cache misses {l3} times per 1,000
    instructions.</if><if has="counted"> <with key="counters.extrapolated"/></if>
  </say>
  <say key="back-end-bound.advice">
    block the hot loops for the cache, keep data on the socket that uses it, or put fewer ranks on a socket.
  </say>
  <say key="back-end-bound.link"><a to="top-down counters">See the counters</a></say>

  <say key="instruction-supply.topic">branches</say>
  <say key="instruction-supply.passed">Branches and instruction fetch cost little.</say>
  <say key="instruction-supply.title">The cores wait for instructions</say>
  <say key="instruction-supply.title/branches">Branches are hard to predict</say>
  <say key="instruction-supply.verdict">The cores wait for instructions. That may cost <with key="finding.cost"/>.</say>
  <say key="instruction-supply.verdict/branches">Mispredicted branches may cost <with key="finding.cost"/>.</say>
  <say key="instruction-supply.text">
    <if has="slots">{slots} of the pipeline slots get no instruction from the front end.
    </if><if has="misses">The instruction cache misses {misses} times per 1,000
    instructions.</if><if has="counted"> <with key="counters.extrapolated"/></if>
  </say>
  <say key="instruction-supply.text/branches">
    <if has="slots">{slots} of the pipeline slots go to speculative work that is thrown away.
    </if><if has="misses">{misses} branches per 1,000 instructions are mispredicted.</if><if has="counted">
    <with key="counters.extrapolated"/></if>
  </say>
  <say key="instruction-supply.advice">build with profile-guided or link-time optimisation, and unroll less.</say>
  <say key="instruction-supply.advice/branches">sort the data that the hot branches test, or replace them with arithmetic.</say>
  <say key="instruction-supply.link"><a to="top-down counters">See the counters</a></say>

  <say key="slow-clock.topic">clocks</say>
  <say key="slow-clock.passed">All nodes run at about the same clock.</say>
  <say key="slow-clock.title">Node {host} runs at a low clock</say>
  <say key="slow-clock.verdict">
    Node {host} runs at {slow} GHz instead of {usual}. That costs up to <with key="finding.cost"/>.
  </say>
  <say key="slow-clock.text">Its cores run at {slow} GHz, and those of other nodes at {usual} GHz.</say>
  <say key="slow-clock.title/reference">{side} ran at a lower clock</say>
  <say key="slow-clock.text/reference">
    Its cores ran at {slow} GHz, and those of {base} at {usual} GHz. So the machine, not the code, may have
    caused the difference. But wider vectors and more busy cores also lower the clock rate.
  </say>
  <say key="slow-clock.advice/reference">check the frequency governor, the power cap and the cooling, and run again.</say>
  <say key="slow-clock.advice">check its frequency governor, its power cap and its cooling.</say>
  <say key="slow-clock.link"><a to="task-counters counters">See counters by rank</a></say>
</words>
