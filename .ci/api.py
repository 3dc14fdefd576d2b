"""Compares the public interface with its listings in tests/api.txt and tests/api-python.txt.

The interface is what `cargo doc` shows of the libraries, the flags of the binary, and the names of
the Python package, which must be importable. A line that has gone breaks users' programs. New lines
are added to the listings by `--update`.
"""

import argparse
import html
import importlib
import inspect
import re
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

CRATES = ["clobber"] + [
    f"clobber_{part}" for part in ["rules", "values", "solver", "study", "draw", "play", "check"]
]


def plain(markup: str) -> str:
    text = " ".join(html.unescape(re.sub(r"<[^>]*>", "", markup.replace("<div", " <div"))).split())
    return text.replace("( ", "(").replace(", )", ")").rstrip(",")


def lines_of_item(page: Path) -> Iterator[str]:
    text = page.read_text(encoding="utf-8").split('id="blanket-implementations"')[0]
    declaration = plain(re.findall(r'(?s)<pre class="rust item-decl">(.*?)</pre>', text)[0])
    is_type = page.name.startswith(("struct.", "enum."))
    yield re.split(r"\s*[{(;]", declaration)[0] if is_type else declaration
    sections = re.findall(
        r'(?s)<section id="([^"]*)"([^>]*)>.*?class="code-header">(.*?)</h\d>', text
    )
    for name, attributes, header in sections:
        is_incidental = re.match(r"impl-(Freeze|Unpin|Unsafe|Structural|\w*UnwindSafe)", name)
        if not is_incidental and "trait-impl" not in attributes and "impl !" not in plain(header):
            yield plain(header)
    yield from map(plain, re.findall(r'(?s)<span id="[\w.]*field\..*?<code>(.*?)</code>', text))


def lines_of_module(folder: Path, module: str) -> Iterator[str]:
    index = (folder / "index.html").read_text(encoding="utf-8")
    for export in re.findall(r"(?s)<code>(pub use .*?)</code>", index):
        yield f"{module}: {plain(export)}"
    for name in set(re.findall(r'href="(\w+\.\w+\.html)"', index)):
        yield from (
            f"{module}::{name.split('.')[1]}: {line}" for line in lines_of_item(folder / name)
        )
    for name in set(re.findall(r'href="(\w+)/index\.html"', index)) - {"internal"}:
        yield from lines_of_module(folder / name, f"{module}::{name}")


def lines_of_command(binary: str, words: list[str]) -> Iterator[str]:
    text = subprocess.check_output([binary, *words, "-h"], text=True)
    for flag in re.findall(r"(?m)^  (?:-\w, |    )(--[\w-]+)", text):
        yield " ".join(["clobber", *words, flag])
    for block in re.findall(r"(?s)\nCommands:\n(.*?)\n\n", text):
        for command in set(re.findall(r"(?m)^  ([\w-]+)", block)) - {"help"}:
            yield from lines_of_command(binary, [*words, command])


def lines_of_function(name: str, function: Callable[..., object]) -> Iterator[str]:
    yield f"{name}()"
    for place, one in enumerate(inspect.signature(function).parameters.values()):
        at = f" at {place}" if one.kind < one.VAR_POSITIONAL else ""
        if one.name not in ("self", "cls"):
            yield f"{name}({one.replace(annotation=one.empty)}{at})"


def lines_of_class(name: str, kind: type) -> Iterator[str]:
    own = [base for base in kind.__mro__ if base.__module__.startswith("clobber")]
    builtin = [base.__name__ for base in kind.__mro__ if base not in own]
    yield f"{name}: {builtin[0]}"
    for base in own:
        for member in {*vars(base), *inspect.get_annotations(base)}:
            held = getattr(kind, member, None)
            if member == "__new__" and held:
                yield from lines_of_function(name, held)
            elif member.startswith("_"):
                is_operator = member.endswith("__") and inspect.isfunction(held)
                yield from [f"{name}.{member}"] if is_operator and member != "__init__" else []
            elif inspect.isfunction(held):
                yield from lines_of_function(f"{name}.{member}", held)
            else:
                yield f"{name}.{member}"


def lines_of_package() -> Iterator[str]:
    package = importlib.import_module("clobber")
    for name in package.__all__:
        thing = getattr(package, name)
        if inspect.isclass(thing):
            yield from lines_of_class(name, thing)
        else:
            yield from lines_of_function(name, thing) if callable(thing) else [name]


def agrees(listing: Path, found: set[str], is_updating: bool) -> bool:
    listed = set(listing.read_text(encoding="utf-8").splitlines())
    if is_updating:
        listed |= found
        listing.write_text("".join(f"{line}\n" for line in sorted(listed)), encoding="utf-8")
    for label, lines in [("gone", listed - found), ("not listed", found - listed)]:
        for line in sorted(lines):
            print(f"{listing}: {label}: {line}")
    return found == listed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", help="the clobber program")
    parser.add_argument("docs", type=Path, help="the folder that cargo doc wrote")
    parser.add_argument("--update", action="store_true")
    options = parser.parse_args()
    found = {line for crate in CRATES for line in lines_of_module(options.docs / crate, crate)}
    found.update(lines_of_command(options.binary, []))
    rust = agrees(Path("tests/api.txt"), found, options.update)
    python = agrees(Path("tests/api-python.txt"), set(lines_of_package()), options.update)
    return int(not (rust and python))


if __name__ == "__main__":
    sys.exit(main())
