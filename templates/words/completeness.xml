<?xml version="1.0" encoding="UTF-8"?>
<!-- Why a run is incomplete. -->
<words>
  <say key="incomplete-run.recorded">{run} is incomplete, so it cannot be judged. {reason}</say>
  <say key="incomplete-run.ranks">
    {run} is incomplete, so it cannot be judged. It holds {ranks} of the job's {declared} ranks.
  </say>
  <say key="incomplete-run.samples">
    {run} is incomplete, so it cannot be judged. {lost} of its samples were lost. Record again with a lower
    sampling rate (<code>-F</code>) or a larger buffer (<code>-m</code>).
  </say>
</words>
