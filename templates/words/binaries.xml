<?xml version="1.0" encoding="UTF-8"?>
<!-- Words about what was read from the executables, and about what could not be. -->
<words>
  <say key="binary.subject">{module}, which has {share} of the samples,</say>
  <say key="binary.no-lines">
    <with key="binary.subject"/> has no debug information, so its source lines and compiler flags are
    not known. Build it with <code>-g</code>, which does not slow it down, or install its debug package.
  </say>
  <say key="binary.no-symbols">
    <with key="binary.subject"/> has no symbols for its hottest code, so the loops there were not
    found. Build it with <code>-g</code>, and do not strip it.
  </say>
  <say key="binary.no-objdump">
    <with key="binary.subject"/> was not searched for loops, because no GNU <code>objdump</code> for its
    architecture could be run. Install binutils.
  </say>
  <say key="binary.other-architecture">
    <with key="binary.subject"/> was not searched for loops, because it is neither x86-64 nor AArch64 code.
  </say>
  <say key="binary.not-found">
    <with key="binary.subject"/> could not be opened where it was recorded, so its loops, lines and flags
    are not known. Make the report on that machine, or record with <code>hpcbrief record</code>.
  </say>
  <say key="binary.no-build-id">
    <with key="binary.subject"/> was not read, because the recording has no build id to check it against.
    Link it with <code>-Wl,--build-id</code>, and record with <code>--buildid-mmap</code> or with
    <code>hpcbrief record</code>.
  </say>
  <say key="binary.changed">
    <with key="binary.subject"/> is no longer the build that was recorded, so its loops, lines and flags
    are left out. Put that build back, or record again.
  </say>
  <say key="binary.no-libdw">
    <with key="binary.subject"/> was not read for loops, lines and flags, because hpcbrief was built without
    libdw. Install elfutils, and build hpcbrief again.
  </say>

  <say key="loops.no-speedups">
    No speedups are estimated for the loops, because the gain depends on the data, which the instructions
    alone do not show. Try a change, and measure it with <code>hpcbrief compare</code>.
  </say>
  <say key="loop.code">
    <if has="vectorised">Vectorised<if has="bits">, {bits} bits at a
    time</if></if><unless has="vectorised">Scalar</unless><if has="operations">, {operations} floating-point
    {operations|operation|operations}</if><if has="divisions">, {divisions}
    {divisions|division or square root|divisions or square roots}</if><if has="gathers">, {gathers}
    {gathers|gather or scatter|gathers or scatters}</if><if has="callee">; calls
    {callee}</if><if has="recurrence">; each iteration depends on the previous one</if>
  </say>
  <say key="loop.copies">
    {copies}, whose times are added up<if has="unused">. One of them is vectorised, but most of the time is
    in the scalar one</if>
  </say>
  <say key="loop.instructions">Instructions</say>
  <say key="loop.skid">A sample often falls on the instruction after the one that was slow.</say>
  <say key="loop.no-source">
    The file of {source} was not found under the folder given with <code>--source</code>.
  </say>
  <say key="loops.no-source">
    Source lines and instructions are left out, so that this page can be shared without revealing the code.
    <code>--source DIR</code> adds them.
  </say>
  <say key="objects.not-recorded">
    Its flags were not recorded. Compile with <code>-g -grecord-gcc-switches</code>.
  </say>
  <say key="metrics.unknown-flags">
    The Compilation Options Score was not measured: the executable records no flags. Compile with
    <code>-g -grecord-gcc-switches</code>.
  </say>

  <say key="rebuild.flags">
    In {side}, {file} is now built <if has="added">with {added}<if has="dropped"> instead of
    {dropped}</if></if><unless has="added">without {dropped}</unless>.
  </say>
  <say key="rebuild.vectorised">The loop at {location} is now vectorised.</say>
  <say key="rebuild.scalar">The loop at {location} is no longer vectorised.</say>
  <say key="rebuild.in-order">The loop at {location} no longer takes large strides.</say>
  <say key="rebuild.strided">The loop at {location} now takes large strides.</say>
  <say key="rebuild.width">
    The loop at {location} now uses {bits}-bit vectors instead of {old_bits}-bit ones.
  </say>
</words>
