<?xml version="1.0" encoding="UTF-8"?>
<!-- A thing has one colour everywhere. Neighbours in a stack also differ in lightness, for readers
     who cannot tell hues apart. The last is for any name that is not here. Text on a dark one
     is white. -->
<palette>
  <colour name="Computation" value="#2f74b5"/>
  <colour name="communication" value="#9a6bb5"/>
  <colour name="Binary" value="#2f74b5" dark="yes"/>
  <colour name="MPI" value="#e08a1e"/>
  <colour name="OMP" value="#1a9178" dark="yes"/>
  <colour name="Math" value="#7cc0ea"/>
  <colour name="System" value="#c4482f" dark="yes"/>
  <colour name="Pthread" value="#93cf9c"/>
  <colour name="IO" value="#7a5230" dark="yes"/>
  <colour name="String" value="#e6cb4f"/>
  <colour name="Memory" value="#cf79a9"/>
  <colour name="Others" value="#a2adb8"/>
  <colour name="page-faults" value="#f2b8a2"/>
  <colour name="mpi-beside" value="#f3c98b"/>
  <colour name="shared-core" value="#b8336a" dark="yes"/>
  <colour name="taken-core" value="#75821c" dark="yes"/>
  <colour name="asleep" value="#8f9bb3"/>
  <colour name="library-1" value="#5b4a9e" dark="yes"/>
  <colour name="library-2" value="#b7a6e3"/>
  <colour name="library-3" value="#173f66" dark="yes"/>
  <colour name="library-4" value="#9aa338"/>
  <colour name="series-1" value="#2f74b5"/>
  <colour name="series-2" value="#e08a1e"/>
  <colour name="series-3" value="#1a9178"/>
  <colour name="series-4" value="#cf79a9"/>
  <colour name="series-5" value="#7cc0ea"/>
  <colour name="series-6" value="#c4482f"/>
  <colour name="series-7" value="#e6cb4f"/>
  <colour name="series-8" value="#7b5ea7"/>
  <colour name="series-9" value="#7a5230"/>
  <colour name="series-10" value="#93cf9c"/>
  <colour name="series-11" value="#4d6a94"/>
  <colour name="series-12" value="#f2b8a2"/>
  <colour name="phase-1" value="#7b5ea7"/>
  <colour name="phase-2" value="#4fa8a0"/>
  <colour name="phase-3" value="#c9b3e6"/>
  <colour name="phase-4" value="#b08968"/>
  <colour name="none" value="none"/>
  <colour name="heat-unknown" value="#ebe8e2"/>
  <colour name="heat-1" value="#d5e5f3"/>
  <colour name="heat-2" value="#a3c7e6"/>
  <colour name="heat-3" value="#6ba3d4"/>
  <colour name="heat-4" value="#3a7dbb" dark="yes"/>
  <colour name="heat-5" value="#1d5691" dark="yes"/>
  <colour name="heat-6" value="#0c2f55" dark="yes"/>
  <colour name="faster" value="#2f74b5" dark="yes"/>
  <colour name="slower" value="#c4482f" dark="yes"/>
  <colour name="faster-pale" value="#a3c7e6"/>
  <colour name="slower-pale" value="#f2b8a2"/>
  <colour name="noise-pale" value="#d3dae1"/>
  <colour name="moved" value="#c9b8e0"/>
  <colour name="noise" value="#a9b3bd"/>
  <colour name="Idle" value="#d3dae1"/>
  <colour name="good" value="#2e9460" dark="yes"/>
  <colour name="bad" value="#cc4438" dark="yes"/>
  <colour name="plain" value="#6b7a8a" dark="yes"/>
</palette>
