# A one-folder bundle for Linux or Windows, whichever it is built on. docs/packaging.md has the command.
import os
import runpy
import shutil
import sys
from importlib.metadata import distributions, files
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

# Kivy's hook looks for a window, which a build machine may not be able to show.
os.environ.update(KIVY_NO_ARGS="1", KIVY_NO_CONFIG="1", KIVY_NO_FILELOG="1", KIVY_LOG_MODE="PYTHON")
if sys.platform == "linux":
    os.environ["SDL_VIDEODRIVER"] = "offscreen"

here = Path(SPECPATH)
package = here.parent / "dealerassist"
icon = package / "ui" / "icon.png"

# Commands, pages, voice programs, the broker's login and pyserial's URL schemes are all imported by name.
modules = [".".join(path.relative_to(here.parent).with_suffix("").parts) for path in package.rglob("*.py")]
modules += collect_submodules("serial.urlhandler")
# tomli is compiled, so its imports cannot be followed. Its code is in a module whose name changes with each release.
modules += collect_submodules("tomli")
modules += [file.name.split(".")[0] for file in files("tomli") if "__mypyc" in file.name]
analysis = Analysis(
    [str(here / "launcher.py")],
    pathex=[str(here.parent)],
    hiddenimports=[name.removesuffix(".__init__") for name in modules],
    datas=[
        *collect_data_files("dealerassist"),
        # Kivy's hook moves its fonts, and the practice camera draws its cards with them from their usual place.
        *collect_data_files("kivy", includes=["data/fonts/*"]),
        # The app and some of its packages look up their own versions.
        *copy_metadata("dealerassist", recursive=True),
    ],
    # Piper, readline and the two dbm modules would bring code under the GPL or Berkeley DB's licence.
    excludes=["piper", "readline", "_dbm", "_gdbm", "tkinter", "pytest", "hypothesis", "mypy", "kivy.tests"],
)
# Kivy's hook copies whole folders, with whatever Python has compiled there.
analysis.datas = [entry for entry in analysis.datas if "__pycache__" not in entry[0]]

if sys.platform == "linux":
    # The graphics and sound drivers of the tablet need its own C and C++ runtimes and sound libraries, not the builder's.
    # That also leaves out eSpeak NG, which is under the GPL, and the Berkeley DB that JACK brings.
    sound = ("libespeak", "libpcaudio", "libsonic", "libasound", "libpulse", "libportaudio", "libjack", "libdb-")
    theirs = ("libstdc++", "libgcc_s", "libmvec", "libX", "libxcb", "libbsd", "libmd.", *sound)
    analysis.binaries = [
        (name, source, kind)
        for name, source, kind in analysis.binaries
        if not (name.startswith(theirs) and source.startswith(("/lib", "/usr/lib")))
    ]

graphics = []
if sys.platform == "win32":
    from kivy_deps import angle, glew, sdl2

    graphics = [Tree(folder) for folder in (*sdl2.dep_bins, *glew.dep_bins, *angle.dep_bins)]
    # These builds of PortAudio hold Steinberg's ASIO, which has a licence of its own and is never loaded.
    analysis.binaries = [entry for entry in analysis.binaries if "-asio" not in entry[0]]

# This stops the build if anything has no notice. The project's own files have theirs in its NOTICES.md.
ours = (package, here, Path(workpath))
contents = (analysis.scripts, analysis.pure, analysis.binaries, analysis.datas, *graphics)
sources = {Path(source) for part in contents for _, source, kind in part if kind != "SYMLINK" and source != "-"}
others = [
    source
    for source in sources
    if not any(map(source.is_relative_to, ours)) and not source.parent.match("dealerassist-*.dist-info")
]
notices = runpy.run_path(str(here / "notices.py"))["notices_for"](others, distributions())

program = EXE(
    PYZ(analysis.pure),
    analysis.scripts,
    exclude_binaries=True,
    name="dealerassist",
    icon=str(icon) if sys.platform == "win32" else None,
    # One program serves the command line and the app, so it has a console, hidden when started from an icon.
    hide_console="hide-early" if sys.platform == "win32" else None,
)
bundle = COLLECT(program, analysis.binaries, analysis.datas, *graphics, name="dealerassist")
Path(bundle.name, "NOTICES.txt").write_text((package / "NOTICES.md").read_text("utf-8") + notices, "utf-8")

if sys.platform == "linux":
    for extra in (here / "add-to-menu", here / "dealerassist.desktop", icon):
        shutil.copy(extra, bundle.name)
