<?xml version="1.0" encoding="UTF-8"?>
<words>
  <say key="panel.call-sites">The lines of the program that made the calls, over all ranks.</say>
  <say key="sites.unnamed">
    {share} of this time is at addresses without a line. Compile with <code>-g</code>, and start
    each rank under <code>setarch -R</code>, so that all of them load the program at one address.
  </say>
</words>
