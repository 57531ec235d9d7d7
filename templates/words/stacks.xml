<?xml version="1.0" encoding="UTF-8"?>
<words>
  <say key="panel.flame-graph">
    Each function is drawn below its caller, and its width is its share of the profile. The widest are on
    the left, so the horizontal axis does not show the order in time.
  </say>
  <say key="panel.calls-down">
    The call tree, from the outermost functions down to the functions that they call.
  </say>
  <say key="panel.calls-up">The functions in which the time was spent. Open one to see its callers.</say>

  <say key="stacks.whole">Whole run</say>
  <say key="stacks.rank">Rank {number}<if has="reason"> ({reason})</if></say>
  <say key="stacks.thread">
    <if has="main">Main thread</if><unless has="main">Thread</unless> {number}<if has="rank"> of rank
    {rank}</if><if has="reason"> ({reason})</if>
  </say>
  <say key="stacks.most">most work</say>
  <say key="stacks.least">least work</say>
  <say key="stacks.typical">typical</say>
  <say key="stacks.unusual">unusual</say>
  <say key="stacks.first">first</say>
  <say key="stacks.frame">
    <if has="seconds">{seconds}<unless has="elapsed"> sampled</unless><if has="module">, </if></if><if has="module"><if
    has="inlined">inlined </if>in {module}</if>
  </say>

  <say key="stacks.inlined">(inlined)</say>
  <say key="stacks.other-calls">smaller calls</say>
  <say key="stacks.other-callers">other callers</say>
  <say key="stacks.other-functions">other functions</say>
  <say key="stacks.no-caller">no caller recorded</say>

  <say key="stacks.undrawn">
    The {count} widest frames are drawn. {share} of the profile ends in narrower or deeper ones, which
    a search does not find. <code>hpcbrief export folded</code> gives every stack.
  </say>
  <say key="stacks.chosen">
    The ranks or threads that stand out have graphs of their own. <code>--rank N</code> and
    <code>--thread TID</code> add others.
  </say>
  <say key="stacks.no-rank">The profile has no samples of rank {rank}.</say>
  <say key="stacks.no-thread">The profile has no samples of thread {tid}.</say>
  <say key="stacks.lone">
    {share} of the samples have no caller, so times with callees are too low. Build with
    <code>-fno-omit-frame-pointer</code>, or record with <code>--call-graph dwarf</code>.
  </say>
</words>
