"""Finding opponents and programs, their checksums, and saving results."""

import hashlib
import os
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path


def walk(folder: Path) -> Iterator[Path]:
    """All below a folder in a fixed order, less what running a bot or keeping it in git adds."""
    for path in sorted(folder.iterdir()):
        if path.name.startswith(".") or path.name == "__pycache__":
            continue
        if not path.is_dir():
            yield path
        elif not (path / "pyvenv.cfg").exists():
            yield path
            if not path.is_symlink():
                yield from walk(path)


def by_name(folders: Iterable[Path]) -> dict[str, list[Path]]:
    found: dict[str, list[Path]] = {}
    for folder in folders:
        for path in [folder, *walk(folder)]:
            found.setdefault(path.name, []).append(path)
    return found


def checksum(path: Path) -> str:
    """SHA-256 of a file. For a directory, that of the lines that sha256sum prints for its files."""
    if path.is_dir():
        inside = [file for file in walk(path) if file.is_file()]
        lines = "".join(f"{checksum(file)}  {file.relative_to(path)}\n" for file in inside)
        return hashlib.sha256(os.fsencode(lines)).hexdigest()
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def program_checksum(path: Path) -> str:
    """The same for two builds of one source. A jar also holds the time when it was made."""
    if path.suffix != ".jar":
        return checksum(path)
    with zipfile.ZipFile(path) as jar:
        names = sorted(name for name in jar.namelist() if not name.startswith("META-INF/"))
        return hashlib.sha256(b"".join(jar.read(name) for name in names)).hexdigest()


def digest(*parts: bytes | str) -> str:
    joined = b"\0".join(part.encode() if isinstance(part, str) else part for part in parts)
    return hashlib.sha256(joined).hexdigest()[:16]


def replace_file(path: Path, content: bytes) -> None:
    """The file is whole or as it was, whenever the run or the machine stops."""
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        with partial.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
