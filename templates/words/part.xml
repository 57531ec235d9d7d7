<?xml version="1.0" encoding="UTF-8"?>
<!-- What a report says when it shows only a part of a recording, or only estimated seconds. -->
<words>
  <say key="part.head">a part with {share} of the samples</say>
  <say key="part.note">
    This report shows only a part of the recording, with {share} of its samples: <if has="from">the time
    from {from} to {to} of {whole}</if><if has="focus"><if has="from">, and in it </if>the call stacks
    through functions that match {focus:verbatim}</if>. All shares and findings are of this
    part.<if has="focus"> Time between the samples, such as sleep, has no call stack and is left out.</if>
  </say>
  <say key="part.timeline">The time counts from the start of this part, at {from} of the recording.</say>
  <say key="seconds.estimated">
    Cycles were sampled, and they are not a clock. The seconds of functions and threads are estimated
    from the number of samples, and may include short sleeps and time in the kernel. To measure
    them, record with <code>-e cpu-clock --switch-events</code>.
  </say>
</words>
