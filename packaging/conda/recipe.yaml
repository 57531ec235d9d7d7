# Builds the source tree that holds this file:
#   rattler-build build --recipe packaging/conda -c conda-forge --output-dir build/conda
package:
  name: hpcbrief
  version: 0.2.0

source:
  path: ../..

build:
  number: 0
  skip: not linux
  script:
    - ./configure --prefix="$PREFIX"
    - make -j"$CPU_COUNT"
    - make install

requirements:
  build:
    - ${{ compiler('c') }}
    - make
    - pkg-config
  host:
    - elfutils
    - json-c
    - liblzma-devel
    - libsqlite
    - libstdcxx
    - libxml2-devel
    - libxslt
    - zlib
  run:
    - libstdcxx # makes C++ names readable

tests:
  - script:
      - hpcbrief --version
      - echo 'main;solve 10' >profile.folded
      - hpcbrief report profile.folded
      - grep -q solve profile.html

about:
  summary: Turns the profiles of a parallel job into one self-contained HTML report
  license: MIT
  license_file: LICENSE
