<?xml version="1.0" encoding="UTF-8"?>
<!-- The findings about ranks, messages and I/O. -->
<words>
  <say key="rank-imbalance.topic">balance of ranks</say>
  <say key="rank-imbalance.passed">The ranks have about equal work.</say>
  <say key="rank-imbalance.title">Work is uneven across ranks</say>
  <say key="rank-imbalance.title/polling">Polling may hide uneven work across ranks</say>
  <say key="rank-imbalance.text/polling">
    {function:Word} takes {busiest} on {rank}, and {others} on average on the others. On average, a rank
    polls MPI for {polling}. The program's own code around those calls counts as computation, so the ranks
    may wait for much longer than the load balance shows.
  </say>
  <say key="rank-imbalance.advice/polling">share the work of {function} evenly among the ranks.</say>
  <say key="rank-imbalance.title/stalled"><if has="busy">Some ranks stall</if><unless has="busy">A rank stalls</unless>, and the others wait</say>
  <say key="rank-imbalance.title/slower"><if has="busy">Some ranks are</if><unless has="busy">A rank is</unless> slower at the same work</say>
  <say key="rank-imbalance.verdict">
    {waiting:Word} {waiting|rank waits|ranks wait} for <if has="busy">{busy} busier ones, led by
    </if><with key="finding.rank"/>. Balancing the work would save up to <with key="finding.cost"/>.
  </say>
  <say key="rank-imbalance.verdict/stalled">
    Rank {rank:bare}<with key="finding.pid"/> <if has="busy">and others stall</if><unless has="busy">stalls</unless> while the rest
    wait. That costs up to <with key="finding.cost"/>.
  </say>
  <say key="rank-imbalance.verdict/slower">
    Rank {rank:bare}<with key="finding.pid"/> needs longer for the same work, and the others wait. That costs up to <with
    key="finding.cost"/>.
  </say>
  <say key="bar.polling">
    Of the waiting, {time} is in the program's own loops around calls such as <code>MPI_Test</code>.
    The tables list that time under the program's functions.
  </say>
  <say key="rank-imbalance.text">
    <with key="finding.Rank"/> is busy for {busiest}, and the other <if has="busy">ranks</if><unless
    has="busy">{waiting|rank|ranks}</unless> for {others}<if has="busy"> on
    average; the least busy works for {least}</if>.<if has="function"> Most of its extra time is in
    {function}<with key="excess.callers"/>.</if><if has="region"> Most of the difference arises in region
    {region}.</if>
  </say>
  <say key="rank-imbalance.text/stalled">
    <with key="finding.Rank"/> spends {busiest} outside MPI, and the other ranks {others} on average. It
    spends {stall} more off the CPU than a typical rank does.<if has="region"> Most of the difference arises
    in region {region}.</if>
  </say>
  <say key="rank-imbalance.verdict/totals">
    The ranks wait for busier ones<if has="rank">, such as {rank}</if>. Balancing the work would save up to
    <with key="finding.cost"/>.
  </say>
  <say key="rank-imbalance.text/totals">
    <if has="rank"><with key="finding.Rank"/></if><unless has="rank">One rank</unless> is in MPI for only
    {least_mpi}, and busy for {busiest} or more, while the average rank is busy for {mean}. So imbalance
    costs at least {at_least}. The profile does not tell how many ranks are that busy.
  </say>
  <say key="rank-imbalance.link/totals"><a to="mpi-calls mpi">See MPI calls</a></say>
  <say key="rank-imbalance.advice">
    check how the work is split, and give less to the busiest ranks. They are the ones that wait least in
    MPI.
  </say>
  <say key="rank-imbalance.advice/stalled">look for I/O, paging or a shared core on that rank.</say>
  <say key="rank-imbalance.advice/slower">
    check its binding, its memory placement and what else runs on its node. It does no more arithmetic
    than the others.
  </say>
  <say key="rank-imbalance.link"><a to="time-by-rank balance">See time by rank</a></say>

  <say key="slow-node.topic">nodes</say>
  <say key="slow-node.passed">No node is slower than the others.</say>
  <say key="slow-node.title">Node {host} is slow</say>
  <say key="slow-node.verdict">
    Node {host} holds the job back. Leaving it out could save up to <with key="finding.cost"/>.
  </say>
  <say key="slow-node.text">
    Its {ranks} ranks typically compute for {slow}, and those of other nodes for {usual}.<if
    has="same_work"> They do no more arithmetic, so the node itself is at fault.</if><if has="more">
    {more:Word} more {more|node stands|nodes stand} out too.</if>
  </say>
  <say key="slow-node.title/many">{slower} of {nodes} nodes are slower than the rest</say>
  <say key="slow-node.verdict/many">
    {slower} of {nodes} nodes hold the job back. If they were as fast as the rest, that would save up to
    <with key="finding.cost"/>.
  </say>
  <say key="slow-node.text/many">
    Their ranks typically spend {least_slow} to {slow} outside MPI, and those of other nodes {usual}. The slowest is
    {host}.<if has="same_work"> They do no more arithmetic, so the nodes themselves are at fault.</if>
  </say>
  <say key="slow-node.advice/many">
    find what these nodes have in common: their hardware, other load on them, or their ranks' part of the
    problem. If the delay stays with the same ranks in another job, those ranks have more work.
  </say>
  <say key="slow-node.advice">
    run again without this node (Slurm's <code>--exclude</code>). If the delay goes away, report the
    node; if it moves with the ranks, they have more work.
  </say>
  <say key="slow-node.link"><a to="rank-times balance">See time by rank</a></say>

  <say key="one-rank-works.passed">No rank, other than a master, does a long task alone.</say>
  <say key="one-rank-works.title">Rank {rank:bare}<with key="finding.pid"/> works on its own</say>
  <say key="one-rank-works.verdict">
    Rank {rank:bare}<with key="finding.pid"/> works on its own. Sharing that work would save up to <with key="finding.cost"/>.
  </say>
  <say key="one-rank-works.text">
    No other rank is busy for more than {second}.<if has="function"> They hardly run
    {function}.</if><if has="region"> They do next to nothing in region {region}.</if>
  </say>
  <say key="one-rank-works.advice">look for set-up, gathering or output that only this rank does, and share it out.</say>
  <say key="one-rank-works.link"><a to="time-by-rank balance">See time by rank</a></say>

  <say key="master-worker.passed">No master is overloaded by its workers.</say>
  <say key="master-worker.title">The master cannot keep its workers busy</say>
  <say key="master-worker.verdict">
    The master, <with key="finding.rank"/>, cannot keep up with its {workers} workers. They wait for <with
    key="finding.cost"/>.
  </say>
  <say key="master-worker.text">
    <with key="finding.Rank"/> sends or receives {messages} of all messages, and is busy for {busy} of the
    run. It can keep only about {enough} {enough|worker|workers} busy.
  </say>
  <say key="master-worker.advice">hand out larger tasks, so that the master has less to do for each.</say>
  <say key="master-worker.link"><a to="topology mpi">See the traffic between ranks</a></say>

  <say key="memory-imbalance.topic">memory</say>
  <say key="memory-imbalance.passed">
    No rank needs a large amount of memory that is far above the other ranks'.
  </say>
  <say key="memory-imbalance.title">Memory is uneven across ranks</say>
  <say key="memory-imbalance.title/full">Node {host} is nearly out of memory</say>
  <say key="memory-imbalance.verdict">
    Node {host} is nearly out of memory: its ranks need {largest} of {limit}.
  </say>
  <say key="memory-imbalance.text"><with key="finding.Rank"/> needs {largest}, and the mean is {mean}.<with key="finding.some-ranks"/></say>
  <say key="memory-imbalance.text/full">
    Its ranks need {largest} of the {limit} that the job has there. Memory that they share is counted once
    for each rank.
  </say>
  <say key="memory-imbalance.advice">
    look for data that this rank holds on behalf of all ranks, and distribute it.
  </say>
  <say key="memory-imbalance.advice/full">
    put fewer ranks on a node, or distribute data of which every rank holds a copy.
  </say>
  <say key="memory-imbalance.link"><a to="memory-by-node balance">See memory by node</a></say>

  <say key="communication.topic">communication</say>
  <say key="communication.passed">The busiest rank spends little time in MPI.</say>
  <say key="communication.title">Communication is costly</say>
  <say key="communication.verdict">
    Communication takes <with key="finding.cost"/><if has="call">, above all in
    {call}</if><if has="function">, mostly called from {function}</if>.
  </say>
  <say key="communication.text">
    Even the busiest rank spends {share} of the run in MPI<if has="call">, above all in
    {call}</if>.<with key="finding.site"/><if has="function"> Most MPI time is called from {function}.</if>
    This may be data transfer, or waiting for a different rank in each step. Only a trace can tell those
    apart.
  </say>
  <say key="communication.title/sampled">Much of the time is in MPI</say>
  <say key="communication.verdict/sampled">MPI takes at least <with key="finding.cost"/>.</say>
  <say key="communication.text/sampled">
    Every process that was sampled spends {share} of the run or more in the MPI library.<if has="called">
    Its largest known caller is {function}.</if> These samples cannot tell whether that is waiting or data
    transfer.
  </say>
  <say key="communication.advice/sampled">
    profile all ranks with IPM or mpiP, to see which call takes the time and which rank is late.
  </say>
  <say key="communication.link/sampled"><a to="categorization">See time by process</a></say>
  <say key="communication.verdict/least">Communication takes up to <with key="finding.cost"/>.</say>
  <say key="communication.text/least">
    Every rank spends {least_mpi} or more in MPI.<if has="call"> The longest call over all ranks is
    {call}.</if><with key="finding.site"/> This may be data transfer, or waiting for a different rank in
    each step. Only a trace can tell those apart.
  </say>
  <say key="communication.title/totals">Much of the time is in MPI</say>
  <say key="communication.verdict/totals">
    MPI takes <with key="finding.cost"/><if has="call">, above all in {call}</if>. Only a profile with each
    rank's time can show why.
  </say>
  <say key="communication.text/totals">
    The ranks spend {share} of the run in MPI on average<if has="call">, above all in
    {call}</if>.<with key="finding.site"/> Totals over all ranks cannot show whether the cause is load
    imbalance or the cost of the messages.
  </say>
  <say key="communication.advice/totals">
    profile again and keep each rank's times, to see whether a few ranks keep the others waiting.
  </say>
  <say key="communication.advice">
    run on fewer ranks, so that each has more to compute between messages.
  </say>
  <say key="communication.title/tcp">MPI sends its messages over TCP</say>
  <say key="communication.verdict/tcp">
    Communication over TCP sockets takes <with key="finding.cost"/><if has="call">, above all in
    {call}</if>.
  </say>
  <say key="communication.advice/tcp">
    let MPI use shared memory within a node, and the fast network between nodes. Look for a setting that forces TCP,
    such as <code>--mca btl tcp</code>, <code>UCX_TLS</code> or <code>FI_PROVIDER</code>.
  </say>
  <say key="communication.link">
    <if has="call"><a to="call mpi">See MPI calls</a></if><unless has="call"><a to="time-by-rank
    categorization">See time by rank</a></unless>
  </say>

  <say key="collective-wait.topic">collectives</say>
  <say key="collective-wait.passed">The ranks reach each collective at about the same time.</say>
  <say key="collective-wait.title">The wait shows up in {call}</say>
  <say key="collective-wait.title/alone">Ranks wait for each other in {call}</say>
  <say key="collective-wait.verdict">
    Ranks wait in {call} for late ones such as <with key="finding.rank"/>. That costs up to <with key="finding.cost"/>.
  </say>
  <say key="collective-wait.text">
    Rank {rank:bare}<with key="finding.pid"/> spends only {least} in this call, and other ranks up to
    {most}.<with key="finding.site"/>
  </say>
  <say key="collective-wait.advice">
    even out the work that comes before it. A faster {call} would not help.
  </say>
  <say key="collective-wait.advice/alone">
    even out the work or the messages that come before it. A faster {call} would not help.
  </say>
  <say key="collective-wait.link"><a to="call mpi">See the call</a></say>

  <say key="collective-cost.passed">No collective takes long, apart from waiting for late ranks.</say>
  <say key="collective-cost.title">{call} is costly on every rank</say>
  <say key="collective-cost.verdict">Every rank spends at least <with key="finding.cost"/> in {call}.</say>
  <say key="collective-cost.text">
    A rank calls it {calls} {calls|time|times}<if has="bytes">, with {bytes} on average</if>. Even on
    the rank that waits least, a call takes {each}.<with key="finding.site"/>
  </say>
  <say key="collective-cost.advice">call it less often, or start it early in its non-blocking form.</say>
  <say key="collective-cost.advice/barrier">
    drop the barriers that correctness does not need. The time may then move to the next call, which would
    mean that a different rank is late each time.
  </say>
  <say key="collective-cost.advice/reduction">
    fuse neighbouring reductions into one, or test for convergence less often.
  </say>
  <say key="collective-cost.advice/bulk">
    move less data, or keep the job on fewer nodes that are close together in the network. Buffers of this
    size are limited by bandwidth.
  </say>
  <say key="collective-cost.link"><a to="call mpi">See the call</a></say>

  <say key="small-messages.topic">message sizes</say>
  <say key="small-messages.passed">Small messages do not hold the run back.</say>
  <say key="small-messages.title">There are very many small messages</say>
  <say key="small-messages.verdict">
    Each rank sends {rate} messages a second, and {small} of them are tiny. Combining them into larger ones
    could save up to <with key="finding.cost"/>.
  </say>
  <say key="small-messages.text">
    A rank sends {rate} messages a second, and {small} of them hold {limit} or less. The most frequent is
    {call} with {usual}.<with key="finding.site"/><with key="finding.some-ranks"/>
  </say>
  <say key="small-messages.advice">pack what goes to the same neighbour into one message.</say>
  <say key="small-messages.link"><a to="calls-by-size mpi">See message sizes</a></say>

  <say key="message-wait.passed">Ranks wait little for point-to-point messages.</say>
  <say key="message-wait.title">Every rank waits for messages in {call}</say>
  <say key="message-wait.verdict">
    Every rank waits for messages for at least <with key="finding.cost"/>, mostly in {call}.
  </say>
  <say key="message-wait.text">
    Point-to-point calls block a rank for {mean} on average, and every rank for at least
    {cost}.<with key="finding.site"/>
  </say>
  <say key="message-wait.advice">
    post the receives early, and do the work that needs no message before you wait for them.
  </say>
  <say key="message-wait.advice/blocking">
    switch to <code>MPI_Irecv</code> and <code>MPI_Isend</code>, and compute while the messages travel.
  </say>
  <say key="message-wait.link"><a to="call mpi">See the call</a></say>

  <say key="placement.topic">placement</say>
  <say key="placement.passed">Moving ranks between nodes would gain little.</say>
  <say key="placement.title">Ranks that exchange much data are on different nodes</say>
  <say key="placement.verdict">
    Ranks that exchange much data are on different nodes. Regrouping them could save up to
    <with key="finding.cost"/>.
  </say>
  <say key="placement.text">
    {off_node} of the bytes leave their node. With a better placement of the ranks, only {regrouped}
    would.<with key="finding.some-ranks"/>
  </say>
  <say key="placement.advice">
    give each node a compact block of the domain, for instance through <code>MPI_Cart_create</code> with
    reordering.
  </say>
  <say key="placement.advice/cyclic">
    fill one node after the other, with <code>srun -m block</code> or <code>mpirun --map-by core</code>. The
    ranks are now assigned to the nodes round-robin.
  </say>
  <say key="placement.link"><a to="topology mpi">See the traffic between ranks</a></say>

  <say key="inefficient-region.topic">regions</say>
  <say key="inefficient-region.passed">Every large region that all ranks enter is efficient.</say>
  <say key="inefficient-region.title">Ranks lose time in region {region}</say>
  <say key="inefficient-region.verdict">
    Ranks lose <with key="finding.cost"/> to MPI in region {region}.
  </say>
  <say key="inefficient-region.text">
    It lasts {time}, and the ranks compute for only {efficiency} of that.<if has="call"> Its longest
    call is {call}.</if>
  </say>
  <say key="inefficient-region.advice">
    start with this region: communicate less often in it, or compute while messages travel.
  </say>
  <say key="inefficient-region.advice/uneven">start with this region, where <with key="finding.rank"/> has the most work.</say>
  <say key="inefficient-region.link"><a to="region regions">See the region</a></say>

  <say key="io-time.topic">I/O</say>
  <say key="io-time.passed">I/O takes little of the run.</say>
  <say key="io-time.title">I/O takes much of the run</say>
  <say key="io-time.title/alone">Rank {rank:bare}<with key="finding.pid"/> does the I/O for all ranks</say>
  <say key="io-time.title/formatted">Formatted I/O takes much of the run</say>
  <say key="io-time.verdict">
    I/O takes <with key="finding.cost"/><if has="call">, mostly in {call}</if><if has="mostly">,
    called from {function}</if>.
  </say>
  <say key="io-time.verdict/alone">
    Rank {rank:bare}<with key="finding.pid"/> does the I/O for all ranks. Sharing it would save up to
    <with key="finding.cost"/>.
  </say>
  <say key="io-time.text">
    <with key="finding.Rank"/> spends {most} in I/O<if has="call">, and the longest call
    is {call}</if>.<if has="bytes"> The job reads and writes {bytes}.</if>
  </say>
  <say key="io-time.advice">read and write less often, and in large blocks.</say>
  <say key="io-time.advice/alone">let all ranks write their own part, through MPI-IO or parallel HDF5.</say>
  <say key="io-time.advice/formatted">write binary data instead of text, or write less often.</say>
  <say key="io-time.link">
    <if has="most"><a to="call io">See I/O calls</a></if><unless has="most"><with
    key="finding.library-link"/></unless>
  </say>

  <say key="small-io.passed">Small I/O requests do not hold the run back.</say>
  <say key="small-io.title">The I/O requests are small</say>
  <say key="small-io.text">
    {requests} requests ({small} of the total) are smaller than {limit}. Most of the time goes to {call}
    with {usual}.
  </say>
  <say key="small-io.advice">gather the data in memory, and move it in blocks of several MiB.</say>
  <say key="small-io.link"><a to="io-sizes io">See request sizes</a></say>

  <say key="finding.some-ranks">
    <if has="seen_ranks"> This is based on {seen_ranks} of the job's {all_ranks} ranks.</if>
  </say>
  <say key="need.all-ranks">The profile has this data for only some of the job's ranks.</say>
  <say key="need.like-nodes">The nodes' times differ, but none stands out from the rest.</say>
  <say key="need.like-collectives">
    The ranks make different numbers of calls to the longest collectives, so their times cannot be compared.
  </say>
  <say key="need.even-waits">Some ranks wait long for messages and others not at all, which shows uneven work.</say>
</words>
