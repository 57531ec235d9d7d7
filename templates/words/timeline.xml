<?xml version="1.0" encoding="UTF-8"?>
<!-- The words of the Timeline tab. -->
<words>
  <say key="panel.activity">
    A sleeping thread leaves no samples. A thread that spins while it waits counts as busy.
  </say>
  <say key="panel.phases">
    A phase is a stretch of time in which the same functions ran. Similar phases share a colour.
  </say>
  <say key="panel.counters-over-time">Time is counted from when the counters were started.</say>
  <say key="timeline.gap">
    The empty space under the dashed line is the {share} of the workers' time that has no samples.
    <a to="workers">Time by Worker</a> shows how that time was spent.
  </say>
  <say key="timeline.ranks">
    Each rank's time counts from its own first sample, as the clocks of different hosts do not agree.
  </say>
  <say key="phases.set-up">
    The first phase takes {percent} of the time and does not recur. If it is the program's set-up, it weighs
    more in this short run than it would in a long one.
  </say>
  <say key="phases.one">The mix of functions stays the same throughout.</say>
  <say key="phases.too-few">The samples are too few to tell phases apart.</say>
  <say key="lane.process">
    <if has="rank">Rank {rank}</if><unless has="rank">Process<if has="id"> {id}</if><if has="name">
    ({name})</if></unless>
  </say>
  <say key="lane.thread">
    <if has="rank">Rank {rank}, thread</if><unless has="rank">Thread</unless><if has="id">
    {id}</if><if has="name"> ({name})</if>
  </say>
  <say key="lane.group">Mean of {count}: {it} to {last}</say>
  <say key="lane.most">{it}: most work</say>
  <say key="lane.least">{it}: least work</say>
  <say key="lane.typical">{it}: typical</say>
  <say key="lane.unusual">{it}: unusual</say>
  <say key="lane.first">{it}</say>
  <say key="lanes.scale">
    Time is in seconds. A lane at full height means <if has="threads">{threads} busy
    {threads|thread|threads}</if><unless has="threads">the highest activity in any lane</unless>.
  </say>
</words>
