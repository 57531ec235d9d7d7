<?xml version="1.0" encoding="UTF-8"?>
<!--
  Every command that a page suggests for measuring more. docs/guide.md lists the same ones, and
  tests/cli/advice.test.js checks that list and runs those that it can.
-->
<words>
  <!-- These two are pieces of the others. -->
  <say key="command-piece.launcher"><if has="ranks">mpirun -n {ranks} </if></say>
  <say key="command-piece.program"><if has="command">{command}</if><unless has="command">./app</unless></say>

  <say key="command.run"><code>hpcbrief run -- <with key="command-piece.launcher"/><with key="command-piece.program"/></code></say>
  <say key="command.run-faster">
    <code>hpcbrief run --rate 1999 -- <with key="command-piece.launcher"/><with key="command-piece.program"/></code>
  </say>

  <!-- The shell's braces are in separate texts, so that they make no blank. -->
  <say key="command.perf-stat">
    <code><if has="ranks">mpirun -n {ranks} sh -c '</if>perf stat -dd -o <if
    has="ranks">rank${OMPI_COMM_WORLD_RANK:-$PMI_RANK</if><if has="ranks">}.</if>stat.txt <with
    key="command-piece.program"/><if has="ranks">'</if></code>
  </say>
  <say key="command.try-counters"><code>perf stat -e cycles,instructions true</code></say>

  <!-- A launcher need not pass its own environment on to other nodes, so env sets these there. -->
  <say key="command.ipm">
    <code>mpirun <if has="ranks">-n {ranks} </if>env IPM_LOG=full LD_PRELOAD=libipm.so <with key="command-piece.program"/></code>
  </say>
  <say key="command.darshan">
    <code><if has="ranks">mpirun -n {ranks} </if>env <unless has="ranks">DARSHAN_ENABLE_NONMPI=1 </unless>LD_PRELOAD=libdarshan.so <with key="command-piece.program"/></code>
  </say>
  <say key="command.maqao">
    <code>maqao oneview -R1 <if has="ranks">--mpi-command="mpirun -n {ranks}" </if>-- <with key="command-piece.program"/></code>
  </say>
  <say key="command.rocprof">
    <code>rocprofv3 --runtime-trace --stats --output-format csv -- <with key="command-piece.program"/></code>
  </say>
  <say key="command.nsys-graphs">
    <code>nsys profile --cuda-graph-trace=node --stats=true <with key="command-piece.program"/></code>
  </say>
</words>
