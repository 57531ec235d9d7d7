"""Spack recipe for hpcbrief. docs/install.md says how to build a source tree with it."""

from spack_repo.builtin.build_systems.autotools import AutotoolsPackage

from spack.package import Executable, depends_on, license, version


class Hpcbrief(AutotoolsPackage):
    """Turns the profiles of a parallel job into one self-contained HTML report."""

    license("MIT")

    version("0.2.0")

    depends_on("c", type="build")
    depends_on("gmake", type="build")
    depends_on("pkgconfig", type="build")
    depends_on("binutils", type="run")
    depends_on("elfutils@0.170:")
    depends_on("json-c")
    depends_on("libxml2")
    depends_on("libxslt")
    depends_on("sqlite@3.26:")
    depends_on("zlib-api")

    sanity_check_is_file = ["bin/hpcbrief", "share/man/man1/hpcbrief.1"]

    def check(self):
        """`make check` needs Node and a browser, so only see that the program starts."""
        Executable("build/hpcbrief")("--version")
