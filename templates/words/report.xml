<?xml version="1.0" encoding="UTF-8"?>
<!-- Words that every page shares. render/words.h has the syntax. -->
<words>
  <say key="head.plain">{it}</say>
  <say key="head.ranks">
    {ranks} {ranks|rank|ranks}<if has="hosts"> on {hosts} {hosts|node|nodes}</if>
  </say>
  <say key="head.threads">{threads} {threads|thread|threads}</say>
  <say key="head.job">job {job}</say>
  <say key="head.tools">measured by {tools}</say>
  <say key="head.runs">{runs} runs</say>
  <say key="index.only">
    Above {limit} runs, a report is only a list<if has="shown"> of the first {shown}</if>. For a
    page on each, keep them with <code>hpcbrief ingest</code> and run <code>hpcbrief site</code>.
  </say>
  <say key="code.parallel-region">the parallel region in</say>
  <say key="code.Parallel-region">The parallel region in</say>
  <say key="figure.at-least">at least {figure}</say>
  <say key="rows.rest">{count} more</say>
  <say key="slot.ranks">
    <if has="to">Ranks {from} to {to}</if><unless has="to">Rank {from}</unless><if has="host"> on
    {host}</if>
  </say>
  <say key="slot.places">
    <if has="to">Places {from} to {to}</if><unless has="to">Place {from}</unless>
  </say>
  <say key="axis.by-rank">Rank<if has="each"> (mean of each {each}, range shaded)</if></say>
  <say key="axis.by-mpi">
    Ranks by falling MPI time<if has="each"> (mean of each {each})</if>
  </say>
  <say key="axis.by-value">
    Ranks, each line sorted by itself<if has="each"> (mean of each {each})</if>
  </say>
  <say key="callout.busiest">{rank}: {seconds} of work</say>
</words>
