<?xml version="1.0" encoding="UTF-8"?>
<!-- Words for runs of one program at several sizes. -->
<words>
  <say key="scaling.guess"><if has="guess"> (guessing {guess} scaling)</if></say>
  <say key="scaling.good">
    It scales well up to {workers} workers, the most that were tried, with {efficiency} efficiency<with key="scaling.guess"/>.
  </say>
  <say key="scaling.limited">
    Use {workers} workers: efficiency is {efficiency} there, and falls to {next_efficiency} at {next}<with key="scaling.guess"/>.
  </say>
  <say key="scaling.poor">
    Stay at {workers} {workers|worker|workers}: at {next}, efficiency is already down to
    {next_efficiency}<with key="scaling.guess"/>.
  </say>
  <say key="scaling.poor-weak">
    It does not scale beyond {workers} {workers|worker|workers}: at {next}, efficiency is already
    down to {next_efficiency}<with key="scaling.guess"/>.
  </say>
  <say key="scaling.none">
    There is no scaling to show. That needs runs with at least two different numbers of ranks or working
    threads.
  </say>
  <say key="scaling.balance">
    The largest loss is in <b>load balance</b>, which falls from {from} to {to} at {workers} workers. Some
    workers are still computing while the others wait. A serial part has the same effect.
  </say>
  <say key="scaling.communication">
    The largest loss is in <b>communication efficiency</b>, which falls from {from} to {to} at {workers}
    workers. Even the busiest worker waits, for messages, in the parallel runtime or off the CPU.
  </say>
  <say key="scaling.computation">
    The largest loss is in <b>computation scaling</b>, which falls to {to} at {workers} workers. The work
    itself takes longer, which happens when workers repeat the same work or compete for memory bandwidth.
  </say>
  <say key="scaling.efficiencies">
    At {workers} workers, the <b>efficiency</b> of {efficiency} is the time that ideal scaling from
    {base} {base|worker|workers} would give, divided by the measured time. The <b>parallel efficiency</b> of
    {parallel} needs no other run: it is the share of the time in which the {workers} workers do not
    wait.<if has="global"> The <b>global efficiency</b> of {global} is lower than the efficiency because it
    also counts the {lost} that the smallest job already loses to waiting.</if>
  </say>
  <say key="amdahl.fit">
    Amdahl's law fits with a serial part of {serial}, or {fraction} of the time with the fewest workers. It
    predicts {seconds} for {doubled} workers.
  </say>
  <say key="amdahl.misfit">
    Amdahl's law is more than 10 % off for at least one job size. A fixed serial part does not explain these
    times, so no prediction is made.
  </say>
  <say key="amdahl.too-few">Fitting Amdahl's law needs runs of at least three job sizes.</say>
  <say key="scaling.kind">
    <b>{kind} scaling</b> from {from} to {to} workers<if has="strong">: the same work is shared among more
    workers</if><unless has="strong">: the work grows with the workers</unless>.<if has="other"> That is a
    guess from the workers' computation times. If it is wrong, give <code>--scaling {other}</code>.</if>
  </say>
  <say key="scaling.fastest">
    The fastest run takes {seconds} with {workers} workers, and costs {cost} the core-hours of the advised
    number of workers.<if has="rises"> Beyond that, more workers make it slower.</if>
  </say>
  <say key="scaling.inputs">
    The runs' arguments differ. Strong scaling holds only if they all solve the same problem.
  </say>
  <say key="scaling.size">{workers} {workers|worker|workers}</say>
  <say key="panel.scaling-factors">
    These are the efficiencies of the POP model. Each is the product of those indented below it. Above 80 %
    is good. Communication efficiency also falls with time that even the busiest worker spent off the CPU.
  </say>
  <say key="panel.scaling-categories">
    Under ideal scaling all bars would be equally high. Work on the parts that grow.
  </say>
  <say key="panel.scaling-laggards">
    The time at each job size, in seconds. The excess is how much longer the largest size takes than it
    would under ideal scaling.
  </say>

  <say key="stops-scaling.title">It stops scaling above {advised} {advised|worker|workers}</say>
  <say key="stops-scaling.title/slower">More workers make it slower</say>
  <say key="stops-scaling.text">
    At {workers} workers the efficiency is {efficiency}, so each run wastes {core_hours} core-hours.
  </say>
  <say key="stops-scaling.advice">
    stay at {advised} {advised|worker|workers} until the parts that fail to scale are fixed.
  </say>
  <say key="fails-to-scale.title">Time in {name} fails to scale</say>
  <say key="fails-to-scale.title/idle">Time off the CPU fails to scale</say>
  <say key="fails-to-scale.text">
    At {workers} workers it takes {takes}, but under ideal scaling it would take {ideal}.
  </say>
  <say key="fails-to-scale.advice">
    check whether one worker does this work alone, whether all workers repeat it, or whether they compete
    for memory bandwidth.
  </say>
  <say key="fails-to-scale.advice/waiting">
    look for load imbalance before this wait. If there is none, synchronise less often.
  </say>
  <say key="fails-to-scale.advice/idle">
    look for blocking I/O, sleeps, a slow start-up, or more workers than cores.
  </say>
</words>
