"""Downloads from any Debian release, by way of the mirror that apt uses."""

import contextlib
import functools
import getpass
import re
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from .common import Failure, run

HELPER = "/usr/lib/apt/apt-helper"
KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"
RELEASES = ("bookworm", "trixie", "forky", "sid",
            "oldstable", "stable", "testing", "unstable")


def mirrors() -> list[str]:
    """Other vendors use these release names too, so some may not be Debian."""
    targets = run("apt-get", "indextargets", "--no-release-info", "--format",
                  "$(REPO_URI) $(RELEASE)",
                  "Created-By: Packages", "Component: main")
    return list(dict.fromkeys(
        uri for uri, release in map(str.split, targets.splitlines())
        if release in RELEASES))


def compare_versions(one: str, other: str) -> int:
    try:
        run("dpkg", "--compare-versions", one, "lt", other)
    except Failure:
        return 1
    return -1


def newest(pattern: str, packages: Sequence[str]) -> str:
    """Returns the package with the greatest number in its name."""
    names = [name for name in packages if re.fullmatch(pattern, name)]
    if not names:
        raise Failure(f"Debian has no package that matches {pattern}")
    return max(names, key=lambda name: (len(name), name))


class Archive:
    """Has private apt state, so the system's settings stay as they are."""

    def __init__(self, state: Path, architecture: str) -> None:
        self.state = state
        for folder in ("lists/partial", "archives/partial"):
            (state / folder).mkdir(parents=True)
        (state / "status").touch()
        self.options = [f"-o{name}={value}" for name, value in {
            "Dir::Etc::Preferences": "-",
            "Dir::Etc::PreferencesParts": "-",
            "Dir::State": state,
            "Dir::State::Status": state / "status",
            "Dir::Cache": state,
            "Debug::NoLocking": "true",
            "APT::Architecture": architecture,
            "APT::Architectures": architecture,
            "APT::Sandbox::User": getpass.getuser(),
        }.items()]

    def apt(self, *arguments: str, tool: str = "apt-get") -> str:
        return run(tool, *self.options, *arguments, cwd=self.state)

    def select(self, kind: str, suites: Sequence[str]) -> None:
        self.options += [f"-oDir::Etc::SourceList={self.state}/sources.list",
                         "-oDir::Etc::SourceParts=-"]
        failure = Failure("apt knows no Debian mirror")
        for mirror in mirrors():
            (self.state / "sources.list").write_text("".join(
                f"{kind} [signed-by={KEYRING}] {mirror} {suite} main\n"
                for suite in suites))
            try:
                self.apt("update", "--error-on=any")
                return
            except Failure as error:
                failure = error
        raise failure

    def source_versions(self, package: str) -> list[str]:
        """The newest comes first."""
        records = self.apt("showsrc", "--only-source", package,
                           tool="apt-cache")
        return sorted(set(re.findall(r"^Version: (\S+)", records, re.M)),
                      key=functools.cmp_to_key(compare_versions), reverse=True)

    def upstream_tarball(self, package: str, version: str) -> Path | None:
        """Returns None if the index has the file, but the mirror does not."""
        wanted = ("source", "--only-source", "--tar-only",
                  f"{package}={version}")
        for line in self.apt("--print-uris", "-qq", *wanted).splitlines():
            uri, name, _, checksum = line.split()
            if name.endswith(".orig.tar.xz"):
                with contextlib.suppress(Failure):
                    self.apt("download-file", uri.strip("'"), name, checksum,
                             tool=HELPER)
                    return self.state / name
        return None

    def newest_binary(self, pattern: str) -> str:
        return newest(pattern, self.apt("pkgnames", tool="apt-cache").split())

    def newest_source(self, pattern: str) -> str:
        indexes = self.apt("indextargets", "--format", "$(FILENAME)",
                           "Created-By: Sources").splitlines()
        return newest(pattern, re.findall(r"^Package: (.*)", run(
            HELPER, "cat-file", *indexes), re.M))

    def candidate(self, package: str) -> str:
        record = self.apt("show", "--no-all-versions", package, tool="apt-cache")
        return str(re.findall(r"^Version: (.*)", record, re.M)[0])

    def unpack(self, packages: Sequence[str], root: Path) -> None:
        """Takes their dependencies too, and runs none of their scripts."""
        self.apt("install", "--download-only", "--yes",
                 "--no-install-recommends", *packages)
        unpacked = self.state / "root"
        for package in sorted(self.state.glob("archives/*.deb")):
            run("dpkg-deb", "--extract", package, unpacked)
        unpacked.rename(root)


@contextlib.contextmanager
def archive(kind: str, suites: Sequence[str], near: Path,
            architecture: str | None = None) -> Iterator[Archive]:
    """kind is deb or deb-src, and no suites means the system's own.

    What it downloads can be renamed into near.
    """
    near.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=near) as state:
        result = Archive(Path(state), architecture
                         or run("dpkg", "--print-architecture").strip())
        if suites:
            result.select(kind, suites)
        else:
            result.apt("update")
        yield result
