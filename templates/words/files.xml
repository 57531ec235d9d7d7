<?xml version="1.0" encoding="UTF-8"?>
<words>
  <say key="panel.io-totals">
    Memory-mapped I/O is not measured. A collective call's time includes its wait for late ranks.
  </say>
  <say key="panel.io-interfaces">
    MPI-IO calls POSIX I/O internally, so the same I/O appears in both rows. Times are means over all ranks.
  </say>
  <say key="panel.io-request-sizes">
    POSIX shows what reaches the file system, and MPI-IO what the program asked for.
  </say>
  <say key="io.size-range">
    <if has="least">Over {least}<if has="most">, up to {most}</if></if><unless has="least">Up to {most}</unless>
  </say>
  <say key="io.other-ranks">{ranks} more, on average</say>
  <say key="io.only-totals">
    <b>Not measured.</b> This output of <code>darshan-parser</code> has only totals. To see files and ranks,
    give hpcbrief the binary log instead.
  </say>
  <say key="io.without-posix">
    These totals include {bytes} that MPI-IO moved, and whose POSIX records are missing from the log.
  </say>
  <say key="io.nothing-logged">The log holds no reads or writes.</say>

  <say key="verdict.little-io">
    I/O takes <if has="io_partial">at least </if>{io} of this run's {wall}<unless has="io_partial">, so it
    is not the bottleneck</unless>. Only a sampling profile or an MPI profile can show where the rest went.
  </say>
  <say key="verdict.no-io">
    This run took {wall}, and its log holds no I/O<if has="io_partial"> that could be read</if>. Only a
    sampling profile or an MPI profile can show where the time went.
  </say>

  <say key="need.files.name">files</say>
  <say key="need.files">
    <b>Files and I/O patterns.</b> Ask your centre for the job's Darshan log, or record one: <with key="command.darshan"/>
  </say>
  <say key="need.logged-io">The log holds no I/O.</say>
  <say key="need.whole-log">Some of the job's I/O is missing from the log.</say>
  <say key="need.each-file.name">files and ranks</say>
  <say key="need.each-file">
    <b>Files and ranks.</b> This output of <code>darshan-parser</code> has only totals. Give hpcbrief the
    binary log instead.
  </say>
  <say key="need.stripes">The log does not tell how the files are striped.</say>

  <say key="finding.in-file"><if has="path"><if has="more">, above all</if> in {path}</if></say>
  <say key="finding.files">
    <if has="path">{path}<if has="more"> and {more} more {more|file|files}</if></if><unless
    has="path">the job's files</unless>
  </say>
  <say key="finding.requests">{requests} of the requests to <with key="finding.files"/> ({part})</say>
  <say key="finding.files-link"><a to="io-files io">See files</a></say>

  <say key="io-time.verdict/logged">
    <unless has="overlaps">I/O takes</unless><if has="overlaps">Threads are in I/O, perhaps while others work, for up to</if>
    <with key="finding.cost"/><if has="rank"> on the slowest rank</if><if has="path">, mostly in {path}</if>.
  </say>
  <say key="io-time.text/logged">
    <if has="rank"><with key="finding.Rank"/> spends {most} in I/O, and the average rank
    {mean}.</if><unless has="rank"><if has="several">The average rank</if><unless has="several">The
    program</unless> spends {most} in I/O.</unless><with key="finding.volume"/>
  </say>
  <say key="finding.volume">
    <if has="bytes"> The job reads and writes <if has="partial">at least </if>{bytes}.</if><if has="path">
    Most of <if has="rank">that rank's</if><unless has="rank">the</unless> time goes to
    {path}.</if><if has="overlaps"> The threads' I/O times add up to more than the run, so the I/O may
    overlap with computation.</if>
  </say>
  <say key="io-time.advice/logged">read and write less data, or less often, or use a faster file system.</say>
  <say key="io-time.link/logged"><with key="finding.files-link"/></say>
  <say key="io-time.title/logged-alone"><with key="io-time.title/alone"/></say>
  <say key="io-time.verdict/logged-alone"><with key="io-time.verdict/alone"/></say>
  <say key="io-time.text/logged-alone"><with key="io-time.text/logged"/></say>
  <say key="io-time.advice/logged-alone"><with key="io-time.advice/alone"/></say>
  <say key="io-time.link/logged-alone"><with key="finding.files-link"/></say>

  <say key="small-io.verdict/logged">
    Small I/O requests cost up to <with key="finding.cost"/><with key="finding.in-file"/>.
  </say>
  <say key="small-io.text/logged">
    <with key="finding.requests"/> are smaller than {limit}.<if
    has="usual"> The usual size is {usual}.</if>
  </say>
  <say key="small-io.link/logged"><a to="io-request-sizes io">See request sizes</a></say>

  <say key="random-io.passed">Random access to files does not hold the run back.</say>
  <say key="random-io.title">Files are accessed in random order</say>
  <say key="random-io.verdict">Random I/O requests cost up to <with key="finding.cost"/><with key="finding.in-file"/>.</say>
  <say key="random-io.text">
    <with key="finding.requests"/> go back to an earlier offset in the file. The file system can neither
    read ahead nor merge them.
  </say>
  <say key="random-io.advice">read and write in the order of the file, or work on a copy in memory.</say>
  <say key="random-io.link"><with key="finding.files-link"/></say>

  <say key="misaligned-io.passed">Misaligned I/O requests do not hold the run back.</say>
  <say key="misaligned-io.title">The I/O requests are misaligned</say>
  <say key="misaligned-io.verdict">
    Misaligned I/O requests cost up to <with key="finding.cost"/><with key="finding.in-file"/>.
  </say>
  <say key="misaligned-io.text">
    <with key="finding.requests"/> do not start at a multiple of {block}. Such a request shares a file
    system block, and the lock on it, with the neighbouring request.
  </say>
  <say key="misaligned-io.advice">
    pad headers and records to multiples of {block}. In HDF5, call <code>H5Pset_alignment</code>.
  </say>
  <say key="misaligned-io.link"><with key="finding.files-link"/></say>

  <say key="independent-io.passed">MPI-IO without collective calls does not hold the run back.</say>
  <say key="independent-io.title">MPI-IO is used without collective calls</say>
  <say key="independent-io.verdict">
    MPI-IO without collective calls costs up to <with key="finding.cost"/><with key="finding.in-file"/>.
  </say>
  <say key="independent-io.text">
    <with key="finding.requests"/> are independent rather than collective. MPI cannot merge those into large
    requests.
  </say>
  <say key="independent-io.advice">
    call <code>MPI_File_write_at_all</code> and <code>MPI_File_read_at_all</code>. In HDF5, set
    <code>H5FD_MPIO_COLLECTIVE</code>.
  </say>
  <say key="independent-io.link"><a to="io-interfaces io">See interfaces</a></say>

  <say key="io-metadata.passed">Opening and closing files does not hold the run back.</say>
  <say key="io-metadata.title">Opening and closing files takes long</say>
  <say key="io-metadata.verdict">Opening, closing and looking up files takes <with key="finding.cost"/>.</say>
  <say key="io-metadata.text">
    This time goes to metadata operations on <with key="finding.files"/>, which move no data. The job makes
    {opens} {opens|open|opens}<if has="stats">, {stats} {stats|stat|stats}</if><if has="seeks">, {seeks}
    {seeks|seek|seeks}</if>.
  </say>
  <say key="io-metadata.advice">
    use fewer and larger files, and keep them open. Let one rank open a small input, and broadcast it.
  </say>
  <say key="io-metadata.link"><with key="finding.files-link"/></say>

  <say key="single-stripe.passed">No large shared file on one stripe holds the run back.</say>
  <say key="single-stripe.title">A large shared file is on one stripe</say>
  <say key="single-stripe.verdict">
    {ranks} ranks share <if has="path">{path}</if><unless has="path">a file</unless>, which is on one stripe.
    Striping <if has="more">such files</if><unless has="more">it</unless> could save up to <with key="finding.cost"/>.
  </say>
  <say key="single-stripe.text">
    {ranks} ranks move {bytes} through the one storage target that holds <if has="path">{path}</if><unless
    has="path">a file</unless>.<if has="more"> {more:Word} more {more|file is|files are} like it.</if> The saving
    assumes {stripes} stripes.
  </say>
  <say key="single-stripe.advice">
    run <code>lfs setstripe -c {stripes} FOLDER</code> before the file is made. An existing file gets the
    new striping only when you copy it into that folder.
  </say>
  <say key="single-stripe.link"><with key="finding.files-link"/></say>

  <say key="one-rank-io.passed">No shared file is held back by one rank doing its I/O.</say>
  <say key="one-rank-io.title">Rank {rank:bare} does the I/O of a shared file</say>
  <say key="one-rank-io.verdict">
    Rank {rank:bare} does the I/O of <with key="finding.files"/> for all ranks. Sharing it would save up to
    <with key="finding.cost"/>.
  </say>
  <say key="one-rank-io.text">
    {ranks} ranks open <if has="path">{path}</if><unless has="path">a file</unless>, but {rank} moves {part} of its
    {bytes}.<if has="more"> {more:Word} more {more|file is|files are} like it.</if>
  </say>
  <say key="one-rank-io.advice"><with key="io-time.advice/alone"/></say>
  <say key="one-rank-io.advice/aggregated">
    give MPI-IO more aggregators, with the hint <code>cb_nodes</code>, and the file as many stripes.
  </say>
  <say key="one-rank-io.link"><with key="finding.files-link"/></say>

  <say key="uneven-io.passed">No rank holds the others back with its I/O.</say>
  <say key="uneven-io.title">I/O takes some ranks much longer</say>
  <say key="uneven-io.verdict">
    Rank {rank:bare} needs much longer for its I/O than the average rank. That costs up to
    <with key="finding.cost"/>.
  </say>
  <say key="uneven-io.text">
    Rank {rank:bare} needs {most}, and the average rank {mean}.<if has="path"> The largest part of the
    difference is in {path}.</if>
  </say>
  <say key="uneven-io.advice">
    give the ranks equal amounts of data. If they already have equal amounts, ask your centre whether a
    storage server was slow or busy.
  </say>
  <say key="uneven-io.link"><a to="io-ranks io">See I/O by rank</a></say>

  <say key="repeated-reads.passed">Reading the same data again does not hold the run back.</say>
  <say key="repeated-reads.title">The same data is read again and again</say>
  <say key="repeated-reads.verdict">
    Reading the same data again costs up to <with key="finding.cost"/><with key="finding.in-file"/>.
  </say>
  <say key="repeated-reads.text">
    <if has="ranks">{ranks} ranks read</if><unless has="ranks">The job reads</unless> {bytes} from {size} of <if
    has="path">{path}</if><unless has="path">a file</unless>.<if has="more"> {more:Word} more {more|file is|files are}
    like it.</if>
  </say>
  <say key="repeated-reads.advice">
    read it once and keep it in memory<if has="ranks">, or let one rank read and broadcast it</if>.
  </say>
  <say key="repeated-reads.link"><with key="finding.files-link"/></say>
</words>
