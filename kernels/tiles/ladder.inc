// The tiles kernel list (the course's "ladder"), baseline first. A kernel is one line here and one
// file in scalar/ or vector/. Columns: function or class, name, largest N, the unit of its
// `visited` counter, and the description that `gridbfs kernels` prints.
GRIDBFS_SCALAR(solve_cell_grid, "cell-grid",   kMaxSide,  "halves", "baseline: BFS over half tiles, with structs and std::queue")
GRIDBFS_VECTOR(TileGraph,       "tile-graph",  kMaxSide,  "tiles",  "BFS on a compact graph: a 6-bit adjacency mask per tile")
GRIDBFS_VECTOR(SpentLinks,      "spent-links", kMaxSide,  "tiles",  "BFS that skips the edge to the parent; lazy graph building")
GRIDBFS_VECTOR(Thin,            "thin-front",  kMaxSide,  "tiles",  "corridor following: no queue while the frontier is one tile")
GRIDBFS_VECTOR(Branchless,      "branchless",  kMaxSide,  "steps",  "branchless BFS: one SIMD store enqueues all neighbours")
GRIDBFS_VECTOR(OneWord,         "one-word",    kWordSide, "levels", "bit-parallel BFS with the whole floor in one 64-bit word")
GRIDBFS_VECTOR(RowLanes,        "row-lanes",   kLaneSide, "visits", "bit-parallel BFS with one row per SIMD lane")
GRIDBFS_VECTOR(Blocks,          "blocks",      kMaxSide,  "blocks", "bitmap BFS on blocks of tiles, one SIMD vector per block")
GRIDBFS_VECTOR(Bitboard,        "bitboard",    kMaxSide,  "visits", "switches between queue and bitmap BFS as the frontier changes")
GRIDBFS_VECTOR(Detours,         "detours",     kMaxSide,  "visits", "Hadlock's algorithm, with bit-parallel row sweeps")
GRIDBFS_VECTOR(Auto,            "auto",        kMaxSide,  "visits", "picks one-word, row-lanes, bitboard or detours by floor size")
