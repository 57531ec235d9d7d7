<?xml version="1.0" encoding="UTF-8"?>
<!-- Words for several runs side by side. -->
<words>
  <say key="sides.same">same as {run}</say>
  <say key="sides.rest">The rest of each run</say>
  <say key="sides.own">Each run by itself, with every column</say>
  <say key="sides.dropped">Some smaller rows are only in the tables of each run.</say>
  <say key="sides.lacks-columns">No column for {runs} under {columns}: not measured for these rows.</say>
  <say key="sides.left-out">Left out to keep this page small. A report of fewer runs has it.</say>
</words>
