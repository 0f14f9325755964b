# Everything that building and testing needs, for systems whose own packages are too old.
name: gridbfs
channels:
  - conda-forge
dependencies:
  - cxx-compiler
  - cmake >=3.22
  - ninja
  - xsimd >=8.1
  - tbb-devel >=2021.6
  - fmt >=9
  - utfcpp
  - cli11
  - nlohmann_json
  - libarchive >=3.6
  - isa-l
  - zstd
  # Only for the tests and benchmarks:
  - gtest
  - gmock
  - rapidcheck
  - benchmark
  - zip
  - unzip
  - p7zip
  - tar
  - xz
  - bzip2
  - python
