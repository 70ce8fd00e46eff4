"""Finding and calling the command-line tools."""

import functools
import os
import shutil
import subprocess
import sysconfig
from collections.abc import Iterable, Mapping

Path = str | os.PathLike[str]


class Error(Exception):
    """A tool refused its input. The message is the tool's own."""


@functools.cache
def find(tool: str) -> str:
    """The tool that was installed with this package, whether or not it is on the PATH."""
    beside = os.path.join(os.path.dirname(os.path.dirname(__file__)), "bin")  # pip --target
    schemes = [sysconfig.get_preferred_scheme("prefix"), sysconfig.get_preferred_scheme("user")]
    folders = [beside, *(sysconfig.get_path("scripts", scheme) for scheme in schemes)]
    found = shutil.which(tool, path=os.pathsep.join(folders)) or shutil.which(tool)
    if found is None:
        raise Error(f"{tool} is not installed; pip installs it with this package")
    return found


def flags(options: Mapping[str, object]) -> list[str]:
    """Keywords as flags. A tuple is one value with commas, and a list repeats its flag."""
    words = []
    for name, value in options.items():
        flag = "--" + name.replace("_", "-")
        for one in value if isinstance(value, list) else [value]:
            if one is True:
                words.append(flag)
            elif one is not None and one is not False:
                text = ",".join(map(str, one)) if isinstance(one, tuple) else str(one)
                words.append(f"{flag}={text}")
    return words


def call(tool: str, words: Iterable[str], *, text: str = "", folder: str | None = None) -> str:
    """What a tool prints, given some text to read. Exit 1 is a verdict, and not an error."""
    done = subprocess.run(
        [find(tool), "--quiet", *words],
        input=text,
        cwd=folder,
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    if done.returncode not in (0, 1):
        message = done.stderr.removeprefix(f"{tool}: ").removeprefix("error: ").strip()
        raise Error(message or f"{tool} ended with status {done.returncode}")
    return done.stdout
