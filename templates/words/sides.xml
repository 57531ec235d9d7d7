<?xml version="1.0" encoding="UTF-8"?>
<!-- Words for several runs side by side. -->
<words>
  <say key="sides.same">same as {run}</say>
  <say key="sides.rest">The rest of each run</say>
  <say key="sides.own">Show each run's own table, with every column</say>
  <say key="sides.dropped">Some smaller rows are only in the tables of each run.</say>
  <say key="sides.lacks-columns">
    {columns} was not measured for these rows in {runs}, so there is no column for it.
  </say>
  <say key="sides.left-out">This was left out to keep the page small. A report of fewer runs shows it.</say>
</words>
