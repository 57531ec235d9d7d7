<?xml version="1.0" encoding="UTF-8"?>
<!-- What a report says when it shows only a part of a recording, or only estimated seconds. -->
<words>
  <say key="part.head">a part with {share} of the samples</say>
  <say key="part.note">
    This report shows only a part of the recording, with {share} of its samples: <if has="from">the time
    from {from} to {to} of {whole}</if><if has="focus"><if has="from">, and in it </if>the call stacks
    through functions that match {focus:verbatim}</if>. All shares and findings refer to this
    part.<if has="focus"> Time between the samples, such as sleep, has no call stack and is left out.</if>
  </say>
  <say key="part.timeline">
    Time is counted from the start of this part, which is {from} into the recording.
  </say>
  <say key="seconds.estimated">
    This profile sampled CPU cycles, not time. The seconds of functions and threads are therefore estimated
    from the number of samples, and may include short sleeps and time in the kernel. To measure them, record
    with <code>-e cpu-clock --switch-events</code>.
  </say>
</words>
