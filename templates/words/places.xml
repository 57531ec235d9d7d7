<?xml version="1.0" encoding="UTF-8"?>
<!-- The tree of nodes, processes and threads. -->
<words>
  <say key="place.sampled">
    These figures cover only the time that was sampled on a CPU: {sampled} of the run's {elapsed}. For the
    rest of the time, the threads slept, waited for a core or ran without being sampled.
  </say>
</words>
