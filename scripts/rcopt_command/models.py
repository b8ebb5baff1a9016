"""Lists the bundled models, and checks a user's model against a source file."""

import os
import shlex
import subprocess
import tomllib
from pathlib import Path

from . import HOME, UserError

# In the checkout, or else in the prefix above lib/rcopt.
INCLUDE = HOME / "include" if (HOME / "include").is_dir() else HOME.parent.parent / "include"


def describe(path: Path) -> tuple[str, str]:
    """A model's name, and the sections that it has."""
    sections = tomllib.loads(path.read_text(encoding="utf-8")).keys() - {"format", "layout"}
    return f"{path.parent.name}/{path.stem}", ", ".join(sorted(sections))


def list_bundled() -> str:
    folder = HOME / "models"
    models = [describe(path) for path in sorted(folder.glob("*/*.toml"))]
    width = max(len(name) for name, _ in models)
    return "\n".join([*(f"{name:{width}}  {sections}" for name, sections in models),
                      f"\nThese are compiled into the plugin. Their text is in {folder}."])


def installed_plugin(compiler: list[str]) -> Path:
    found = subprocess.run([str(HOME / "scripts" / "find-plugin"), *compiler], capture_output=True, text=True)
    if found.returncode:
        raise UserError(f"{found.stderr.strip().removeprefix('rcopt: ')}, or give --plugin")
    return Path(found.stdout.strip())


def check(model: Path, source: Path, flags: list[str], compiler: str, plugin: Path | None) -> bool:
    """Prints what the plugin makes of each name. Returns whether all matched and the model fits."""
    command = shlex.split(compiler)
    plugin = (plugin or installed_plugin(command)).absolute()
    command += [f"-fplugin={plugin}", f"-fplugin-arg-rcopt-model={model}", "-fplugin-arg-rcopt-list-matches",
                "-O2", "-idirafter", str(INCLUDE), *flags, "-S", "-o", os.devnull, str(source)]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise UserError(f"{source} does not compile with {model}:\n{done.stderr.rstrip()}")
    lines = [line for line in done.stderr.splitlines() if line.startswith(f"{model}:")]
    faults = [line for line in lines if ": matched: " not in line]
    matched = len(lines) - len(faults)
    print(*lines, f"{matched} matched, {len(faults)} did not", sep="\n")
    return matched > 0 and not faults
