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
  <say key="head.one-job">{runs} ranks of one job</say>
  <say key="index.only">
    With more than {limit} runs, a report only lists them<if has="shown">, up to the first {shown}</if>. To
    get a page for each run, store them with <code>hpcbrief ingest</code> and run <code>hpcbrief
    site</code>.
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
    <if has="to">Positions {from} to {to}</if><unless has="to">Position {from}</unless> in this order
  </say>
  <say key="axis.by-rank">Rank<if has="each"> (means of {each} ranks, with their range shaded)</if></say>
  <say key="axis.by-mpi">Ranks, from most to least MPI time<if has="each"> (means of {each} ranks)</if></say>
  <say key="axis.by-value">
    Ranks, sorted separately for each line<if has="each"> (means of {each} ranks)</if>
  </say>
  <say key="callout.busiest">{rank}: {seconds} of work</say>
</words>
