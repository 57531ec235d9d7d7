<?xml version="1.0" encoding="UTF-8"?>
<!-- Findings from the executable's own instructions and flags. Their seconds are time spent, and
     never a promise. analysis/findings/rules/loop_facts.h and unoptimised.h raise them. -->
<words>
  <say key="facts.time">The run spends {time} in <with key="finding.loop"/>.</say>
  <say key="facts.more">
    <if has="more"> Together with {more} more such {more|loop|loops}, that is
    <with key="finding.cost"/>.</if>
  </say>
  <say key="facts.flags">
    <if has="vectorise">{vectorise}<if has="target"> and </if></if><if has="target">{target}</if>
  </say>
  <say key="facts.simd">
    <if has="fortran"><code>!$omp simd</code></if><unless has="fortran"><code>#pragma omp
    simd</code></unless>
  </say>

  <say key="vectorisation.title/facts">Hot loops are scalar</say>
  <say key="vectorisation.text/facts">
    <with key="facts.time"/> It is scalar<if has="divisions">, with {divisions}
    {divisions|division or square root|divisions or square roots}</if><if has="calls">, and calls
    <if has="callee">{callee}</if><unless has="callee">a function</unless></if><if has="indirect">, and
    reaches memory through an index or a pointer</if><if has="recurrence">, and each iteration depends on
    the previous one</if><if has="paths">, and has {paths} paths through its body</if>.<if has="bypassed">
    The compiler made a vectorised version too, but it hardly runs, because the arrays may overlap, or the
    loop has few iterations.</if><with key="facts.more"/> That is the time spent there, not the time that
    can be saved. Many loops gain little from vectorisation.
  </say>
  <say key="vectorisation.advice/facts">
    <if has="level"><if has="vectorise">rebuild with <with key="facts.flags"/>, and
    </if></if><if has="report">ask the compiler why it did not vectorise the loop, with
    {report}</if><unless has="report">read the compiler's vectorisation
    report</unless>.<if has="recurrence"> If the dependency is a sum, let the compiler reorder the additions
    with <with key="facts.simd"/> and a <code>reduction</code> clause.</if> Measure any change with
    <code>hpcbrief compare</code>.
  </say>

  <say key="narrow-vectors.text/facts">
    <with key="facts.time"/> It uses {bits}-bit vectors, but the processor supports {host_bits}
    bits.<with key="facts.more"/> That is the time spent there, not the time that can be saved.
  </say>
  <say key="narrow-vectors.advice/facts">
    <if has="target"><with key="finding.target"/>, and
    measure.</if><unless has="target"><if has="wide">compile with {wide}, and measure. Compilers avoid wide
    vectors because they can lower the clock rate.</if><unless has="wide">read in the compiler's
    vectorisation report why it chose this width.</unless></unless>
  </say>

  <say key="access-pattern.title/order">Nested loops are in the wrong order</say>
  <say key="access-pattern.verdict/order">
    The run spends <with key="finding.cost"/> in <with key="finding.loop"/><if has="more"> and {more}
    more like it</if>, stepping through memory <with key="facts.step"/>. Swap <if has="more">each
    with the loop around it</if><unless has="more">it with the loop around it</unless>.
  </say>
  <say key="facts.step">
    <if has="stride">{stride} at a time</if><unless has="stride">a whole <if
    has="fortran">column</if><unless has="fortran">row</unless> at a time</unless>
  </say>
  <say key="access-pattern.text/order">
    <with key="facts.time"/> It <if has="scalar">is scalar, and </if>steps through an array
    <with key="facts.step"/>, while the loop around it<if has="outer">, at {outer},</if> goes from one
    element to the next.<with key="facts.more"/> That is the time spent there, not the time that can be
    saved.
  </say>
  <say key="access-pattern.advice/order">
    swap the two inner loops, so that the innermost runs over the <if
    has="fortran">first</if><unless has="fortran">last</unless> subscript, or transpose the array.
    Check the results, and measure with <code>hpcbrief compare</code>.
  </say>
  <say key="access-pattern.text/stride">
    <with key="facts.time"/> It steps through an array <with key="facts.step"/>.<with key="facts.more"/>
    That is the time spent there, not the time that can be saved.
  </say>
  <say key="access-pattern.advice/stride">
    work in tiles that fit the cache, or store the data in the order in which this loop reads it.
  </say>
  <say key="access-pattern.title/index">Hot loops reach memory indirectly</say>
  <say key="access-pattern.text/index">
    <with key="facts.time"/> It reaches memory through an index or a pointer that it
    loads.<with key="facts.more"/> That is the time spent there, not the time that can be saved.
  </say>
  <say key="access-pattern.advice/index"><with key="access-pattern.advice/indirect"/></say>

  <say key="compiler-flags.title/vectoriser">The compiler flags leave simple loops unvectorised</say>
  <say key="compiler-flags.verdict/vectoriser">
    The run spends <with key="finding.cost"/> in <with key="finding.loop"/><if has="more"> and {more}
    more like it</if>, which this {level} build leaves scalar. Rebuild with <with key="facts.flags"/>.
  </say>
  <say key="compiler-flags.text/vectoriser">
    <with key="facts.time"/> It walks through its arrays in order, without branches or calls, but was built
    at {level}<if has="target"> for a generic processor</if> and is scalar.<with key="facts.more"/> That is
    the time spent there, not the time that can be saved. A loop that waits for memory gains little.
  </say>
  <say key="compiler-flags.advice/vectoriser">
    rebuild with <with key="facts.flags"/>, and measure with <code>hpcbrief compare</code>.<if
    has="target"> {target} alone would leave it scalar.</if>
  </say>
  <say key="compiler-flags.link/vectoriser"><with key="finding.loop-link"/></say>

  <say key="compiler-flags.title/unoptimised">The program was built without optimisation</say>
  <say key="compiler-flags.verdict/unoptimised">
    The run spends <with key="finding.cost"/> in code that was built at {level}, above all in
    {function:bare}<if has="location"> ({location})</if>. Optimise it before anything else.
  </say>
  <say key="compiler-flags.text/unoptimised">
    {file}<if has="more"> and {more} more {more|file|files} were</if><unless has="more"> was</unless> built
    <if has="by_default">without an <code>-O</code> flag, which means
    {level}</if><unless has="by_default">at {level}</unless>. That code takes <with key="finding.cost"/>.
    That is the time spent there, not the time that can be saved, but optimised code is typically several
    times as fast.
  </say>
  <say key="compiler-flags.advice/unoptimised">
    <with key="finding.optimise"/> With CMake, set <code>CMAKE_BUILD_TYPE=RelWithDebInfo</code>.
  </say>

  <say key="compiler-flags.title/stack-variables">The program seems to be built without optimisation</say>
  <say key="compiler-flags.verdict/stack-variables">
    The run spends <with key="finding.cost"/> in code that seems to be built without optimisation, above all
    in {function:bare}. Optimise it before anything else.
  </say>
  <say key="compiler-flags.text/stack-variables">
    The flags of <if has="module">{module}</if><unless has="module">the program</unless> were not recorded,
    but the loops in {function:bare} keep every variable on the stack, as at <code>-O0</code>. Such code
    takes <with key="finding.cost"/>. That is the time spent there, not the time that can be saved.
  </say>
  <say key="compiler-flags.advice/stack-variables">
    rebuild with <code>-O3 -g</code> before anything else.
  </say>
  <say key="compiler-flags.link/stack-variables"><a to="function functions">See the function</a></say>

  <say key="need.loop-gains">Only a model of the processor, such as MAQAO's, could estimate this gain.</say>
  <say key="need.vector-width">The vector width of the processor that ran the job is not known.</say>
</words>
