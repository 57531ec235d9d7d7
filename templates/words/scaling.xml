<?xml version="1.0" encoding="UTF-8"?>
<!-- Words for runs of one program at several sizes. -->
<words>
  <say key="scaling.good">
    It scales well up to {workers} workers, the most that were tried, with {efficiency} efficiency.
  </say>
  <say key="scaling.limited">
    Use {workers} workers: efficiency is {efficiency} there, and falls to {next_efficiency} at {next}.
  </say>
  <say key="scaling.poor">
    Stay at {workers} {workers|worker|workers}: at {next}, efficiency is already down to
    {next_efficiency}.
  </say>
  <say key="scaling.none">
    There is no scaling to show: the runs must come in two sizes or more, counted in ranks or
    working threads.
  </say>
  <say key="scaling.balance">
    <b>Load balance</b> fell most, from {from} to {to} at {workers} workers: some work on while the
    others wait. A serial part looks like this too.
  </say>
  <say key="scaling.communication">
    <b>Communication efficiency</b> fell most, from {from} to {to} at {workers} workers: even the
    busiest worker waits, for messages or in the runtime.
  </say>
  <say key="scaling.computation">
    <b>Computation scaling</b> fell most, to {to} at {workers} workers: the work itself takes
    longer, as when it is replicated or when workers compete for memory.
  </say>
  <say key="amdahl.fit">
    Amdahl's law fits with a serial part of {serial}, or {fraction} of the smallest size's time.
    It predicts {seconds} for {doubled} workers.
  </say>
  <say key="amdahl.misfit">
    Amdahl's law misses a size by more than 10 %, so a fixed serial part is not the whole story, and
    nothing is predicted.
  </say>
  <say key="amdahl.too-few">A fit of Amdahl's law needs three sizes.</say>
</words>
