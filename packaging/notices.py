"""Gathers the notices that must go with a set of files: those of Python, its packages and the system's libraries."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
from collections.abc import Iterable
from fnmatch import fnmatchcase
from importlib.metadata import Distribution
from pathlib import Path

# Each notice, under its title.
Notices = dict[str, str]

_KEPT = Path(__file__).with_name("licences")
_INDEX = tomllib.loads((_KEPT / "index.toml").read_text("utf-8"))
_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
# A library or a font inside a package is seldom its makers' own work, so their licence does not cover it.
_CARRIED = re.compile(r"lib.*\.so(\.[\d.]+)?|.*\.(dll|dylib|ttf|otf|woff2?)", re.IGNORECASE)
_DEBIAN = Path("/usr/share")


class MissingNotice(Exception):
    pass


def notices_for(files: Iterable[Path], packages: Iterable[Distribution]) -> str:
    """One text for all the files. Raises `MissingNotice`, naming every file and package that has none."""
    licences: dict[str, Notices] = {}
    owners: dict[Path, str] = {}
    # A package may be here in two versions, since setuptools has its own copies of some.
    for package in packages:
        name = re.sub(r"[-_.]+", "-", package.name).lower()
        licences[name] = licences.get(name, {}) | _licences(package)
        owners |= dict.fromkeys(_files(package), name)
    gathered: Notices = {}
    missing = set()

    def need(name: str, notices: Notices) -> None:
        gathered.update(notices)
        if not notices:
            missing.add(name)

    for file in files:
        indexed = _indexed(file.name.lower(), licences)
        gathered.update(indexed)
        if owner := owners.get(file.parent.resolve() / file.name):
            need(owner, licences[owner] or _indexed(owner, licences))
            if _CARRIED.fullmatch(file.name):
                need(f"{file.name} in {owner}", indexed)
        else:
            need(str(file), _pythons(file) or _debians(file) or indexed)
    if missing:
        raise MissingNotice(f"These have no notice: {', '.join(sorted(missing))}. Add each to {_KEPT / 'index.toml'}.")
    return "".join(f"\n{'=' * 80}\n{title}\n{'=' * 80}\n\n{gathered[title]}\n" for title in sorted(gathered))


def _files(package: Distribution) -> list[Path]:
    root = Path(str(package.locate_file(""))).resolve()
    return [Path(os.path.normpath(root / file)) for file in package.files or ()]


def _licences(package: Distribution) -> Notices:
    files = [
        file
        for file in package.files or ()
        if _LICENCE_FILE.search(str(file)) and file.suffix not in (".py", ".pyc", ".pyi")
    ]
    # Some packages hold the same file twice.
    names = {_read(Path(file.locate())): file.name for file in files}
    text = "\n".join(f"--- {name} ---\n\n{words}" for words, name in names.items() if words.strip())
    return {f"Python package: {package.name.lower()} {package.version}": text} if text else {}


def _indexed(name: str, licences: dict[str, Notices]) -> Notices:
    def matching(table: dict[str, list[str]]) -> list[str]:
        return [key for key, patterns in table.items() if any(fnmatchcase(name, pattern) for pattern in patterns)]

    found = {f"Library or data: {Path(kept).stem}": _read(_KEPT / kept) for kept in matching(_INDEX["kept"])}
    for package, table in _INDEX["packages"].items():
        for words in matching(table):
            found |= {title: text for title, text in licences.get(package, {}).items() if words in text}
    return found


def _pythons(file: Path) -> Notices:
    home = Path(sys.base_prefix if sys.platform == "win32" else sysconfig.get_path("stdlib")).resolve()
    path = file.resolve()
    is_standard = path.is_relative_to(home) and "site-packages" not in path.parts
    if not (is_standard or file.name.startswith("libpython3")):
        return {}
    return {f"Python {sysconfig.get_python_version()}": _read(home / "LICENSE.txt")}


def _debians(file: Path) -> Notices:
    if not shutil.which("dpkg-query"):
        return {}
    # Debian may know a library by either path, since /lib is a link to /usr/lib.
    path = str(file.resolve())
    search = ["dpkg-query", "--search", path, path.removeprefix("/usr")]
    package = subprocess.run(search, capture_output=True, text=True).stdout.partition(":")[0]
    notice = _DEBIAN / "doc" / package / "copyright"
    if not (package and notice.is_file()):
        return {}
    text = _read(notice)
    # Debian refers to the common licences, rather than repeat them.
    common = [each for each in (_DEBIAN / "common-licenses").iterdir() if f"common-licenses/{each.name}" in text]
    return {f"System library: {package}": text} | {f"Text of {each.name}": _read(each) for each in common}


def _read(path: Path) -> str:
    return path.read_text("utf-8", errors="replace")
