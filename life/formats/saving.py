"""The one file writer. A write that fails leaves the old content as it was."""

import errno
import os
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


def check_writable(path: Path) -> None:
    """Raise now what `write_file` would raise only after the work is done. Changes nothing."""
    with _errors_naming(path):
        if (old := _status(path)) is None:
            with _new_file_beside(Path(os.path.realpath(path)), 0o600):
                pass
        elif stat.S_ISREG(old.st_mode) or stat.S_ISDIR(old.st_mode):
            os.close(os.open(path, os.O_WRONLY))
        elif not os.access(path, os.W_OK):  # To open and close a pipe would end its reader.
            raise OSError(errno.EACCES, os.strerror(errno.EACCES))


def write_file(path: Path, data: bytes) -> None:
    with _errors_naming(path):
        old = _status(path)
        if old is None:
            _replace(path, data, None)
        elif not stat.S_ISREG(old.st_mode):
            path.write_bytes(data)
        elif old.st_nlink != 1 or _is_open_already(path, old):
            _overwrite(path, data)
        else:
            check_writable(path)  # Renaming would not ask.
            try:
                _replace(path, data, old)
            except OSError as error:
                # The folder or the file is somebody else's, or the file is mounted by itself.
                if error.errno not in (errno.EACCES, errno.EPERM, errno.EROFS, errno.EBUSY):
                    raise
                _overwrite(path, data)


def _status(path: Path) -> os.stat_result | None:
    try:
        return path.stat()
    except FileNotFoundError:
        return None


def _is_open_already(path: Path, file: os.stat_result) -> bool:
    """As with `-o /dev/stdout > file`, where the shell would be left holding the replaced file."""
    for descriptor in (1, 2):
        with suppress(OSError):
            if os.path.samestat(file, os.fstat(descriptor)):
                return True
    return path.parent.name == "fd" and path.name.isdigit()


def _replace(path: Path, data: bytes, old: os.stat_result | None) -> None:
    """Write a new file, and give it the name only once it is whole."""
    target = Path(os.path.realpath(path))
    with _new_file_beside(target, 0o600 if old else 0o666) as new:
        if old:
            made = new.stat()
            if (made.st_uid, made.st_gid) != (old.st_uid, old.st_gid):
                os.chown(new, old.st_uid, old.st_gid)
            shutil.copystat(target, new)
        with new.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        new.replace(target)


@contextmanager
def _new_file_beside(target: Path, mode: int) -> Iterator[Path]:
    new = target.parent / f".life-{os.urandom(8).hex()}.tmp"
    new.touch(mode, exist_ok=False)
    try:
        yield new
    finally:
        new.unlink(missing_ok=True)


def _overwrite(path: Path, data: bytes) -> None:
    """Write over the file where it lies. Putting the old bytes back then needs no new room."""
    old = path.read_bytes() if os.access(path, os.R_OK) else None
    try:
        _write_in_place(path, data)
    except BaseException:
        if old is not None:
            with suppress(OSError):  # Under a limit on size it stops where the first write did.
                _write_in_place(path, old)
        raise


def _write_in_place(path: Path, data: bytes) -> None:
    with open(path, "wb", opener=lambda name, flags: os.open(name, flags & ~os.O_TRUNC)) as file:
        file.write(data)
        file.truncate()
        os.fsync(file.fileno())


@contextmanager
def _errors_naming(path: Path) -> Iterator[None]:
    """A full disk's error names no file, and others would name the temporary one."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
