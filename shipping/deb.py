"""Wraps the bundle in a .deb. It has no maintainer scripts, so it never touches a home folder."""

import gzip
import hashlib
import re
import shutil
import subprocess
import sys
from email.utils import formatdate
from pathlib import Path
from tempfile import TemporaryDirectory

from shipping import APP_ID, BUNDLE, DIST, VERSION, notices
from shipping.contents import files_in, size_of
from shipping.icons import DRAWING, save_icon

LINUX = Path(__file__).with_name("linux")
DESKTOP_ENTRY = LINUX / "tidebook.desktop"
METAINFO = LINUX / f"{APP_ID}.metainfo.xml"

# The field must hold an address. Nothing under .invalid can exist.
MAINTAINER = "The Tidebook contributors <nobody@tidebook.invalid>"
CONTROL = """\
Package: tidebook
Version: {version}
Architecture: {architecture}
Maintainer: {maintainer}
Installed-Size: {kibibytes}
Depends: {libraries}, xkb-data
Section: utils
Priority: optional
Description: private, offline period tracker with honest forecasts
 Tidebook keeps a log of bleeding and symptoms in an encrypted file on your
 own computer, and forecasts periods, symptoms and ovulation from it. It sends
 nothing anywhere. It does not diagnose, and it is not contraception.
"""
CHANGELOG = """\
tidebook ({version}) unstable; urgency=medium

  * Tidebook {version}.

 -- {maintainer}  {date}
"""


def build_deb(bundle: Path, destination: Path) -> Path:
    architecture = _output("dpkg", "--print-architecture")
    package = destination / f"tidebook_{VERSION}_{architecture}.deb"
    with TemporaryDirectory() as scratch:
        root = Path(scratch, "debian/tidebook")
        _lay_out(bundle, root / "usr")
        control = CONTROL.format(
            version=VERSION,
            architecture=architecture,
            maintainer=MAINTAINER,
            kibibytes=size_of(root) // 1024,
            libraries=_libraries_needed(root),
        )
        sums = "".join(
            f"{hashlib.md5(path.read_bytes()).hexdigest()}  {path.relative_to(root)}\n"
            for path in files_in(root)
        )
        _put(root / "DEBIAN/control", control.encode())
        _put(root / "DEBIAN/md5sums", sums.encode())
        for path in (root, *root.rglob("*")):
            if not path.is_symlink():
                path.chmod(0o755 if path.is_dir() else 0o644)
        (root / "usr/bin/tidebook").chmod(0o755)
        _output("dpkg-deb", "--root-owner-group", "-Zxz", "-z1", "--build", root, package)
    return package


def validate_metadata() -> None:
    subprocess.run(["desktop-file-validate", DESKTOP_ENTRY], check=True)
    command: list[str | Path] = ["appstreamcli", "validate", "--no-net", "--no-color", METAINFO]
    report = subprocess.run(command, capture_output=True, text=True)
    # From version 1.0 it asks for a homepage, and the project has none.
    faults = set(re.findall(r"^\s*[EW]: \S+ (\S+)", report.stdout, re.MULTILINE))
    if report.returncode and faults != {"url-homepage-missing"}:
        sys.exit(report.stdout + report.stderr)


def _lay_out(bundle: Path, usr: Path) -> None:
    program, share = usr / "lib/tidebook", usr / "share"
    shutil.copytree(bundle, program, symlinks=True)
    (usr / "bin").mkdir()
    (usr / "bin/tidebook").symlink_to("../lib/tidebook/tidebook")

    changelog = CHANGELOG.format(
        version=VERSION, maintainer=MAINTAINER, date=formatdate(None, True)
    )
    terms = (bundle / "LICENSE").read_text("utf-8") + (
        f"\nThe works that it bundles are listed in /usr/lib/tidebook/{notices.FILE_NAME}.\n"
    )
    for place, content in {
        f"applications/{DESKTOP_ENTRY.name}": DESKTOP_ENTRY.read_bytes(),
        f"metainfo/{METAINFO.name}": METAINFO.read_bytes(),
        "icons/hicolor/scalable/apps/tidebook.svg": DRAWING.read_bytes(),
        "man/man1/tidebook.1.gz": gzip.compress((LINUX / "tidebook.1").read_bytes(), mtime=0),
        "doc/tidebook/changelog.gz": gzip.compress(changelog.encode(), mtime=0),
        "doc/tidebook/copyright": terms.encode(),
        "lintian/overrides/tidebook": (LINUX / "lintian-overrides").read_bytes(),
    }.items():
        _put(share / place, content)
    for pixels in (48, 128, 256):
        save_icon(share / f"icons/hicolor/{pixels}x{pixels}/apps/tidebook.png", pixels)


def _libraries_needed(root: Path) -> str:
    """The packages behind whatever the bundle links and does not carry, with their versions."""
    _put(root.parent / "control", b"")  # dpkg-shlibdeps expects a source package's layout
    (root / "DEBIAN").mkdir()
    program = root / "usr/lib/tidebook"
    binaries = [path for path in files_in(program) if ".so" in path.suffixes]
    sonames = (path.name.split(".so.") for path in binaries if ".so." in path.name)
    carried = "".join(f"{name} {version} tidebook\n" for name, version in sonames)
    _put(root.parent / "shlibs.local", carried.encode())
    options = ["-O", "--warnings=0", "-xtidebook", *{f"-l{path.parent}" for path in binaries}]
    found = _output(
        "dpkg-shlibdeps", *options, program / "tidebook", *binaries, cwd=root.parents[1]
    )
    return found.removeprefix("shlibs:Depends=")


def _put(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def _output(*command: str | Path, cwd: Path | None = None) -> str:
    return subprocess.check_output(command, text=True, cwd=cwd).strip()


if __name__ == "__main__":
    validate_metadata()
    print(build_deb(BUNDLE, DIST))
