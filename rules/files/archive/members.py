"""The files of a ZIP, read within bounds, however it was zipped again."""

import io
import re
import struct
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from rules.errors import Refusal
from rules.files import json_text
from rules.files.archive import layout, limits
from rules.files.decoding import decode
from rules.files.limits import MEGABYTE, check_size
from rules.text import clean, listing, one_line, shorten

_DAMAGED = "Cette archive ZIP est abîmée ou incomplète : téléchargez-la de nouveau."
_CROWDED = f"Cette archive contient trop de fichiers : {limits.MAX_MEMBERS} au plus."
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    struct.error,
    EOFError,
    OSError,
    ValueError,
    OverflowError,
)
_LITTER = re.compile(r"(^|/)(__macosx/|\._|\.ds_store$|thumbs\.db$|desktop\.ini$)")
_SIGNS = (layout.TABLE, "compte.json")
_OFFICE = {"[Content_Types].xml", "mimetype"}
# Only its number tells a folder: zipping it again may respell the name that follows.
_NUMBERED = re.compile(r"^([a-z]+)/0*([0-9]{1,6})[^/]*/")


class _Metered:
    """zipfile reads the list of members in one go, and builds an object for each of them."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file

    def read(self, size: int = -1) -> bytes:
        if size > limits.MAX_DIRECTORY_BYTES:
            raise Refusal(_CROWDED)
        return self._file.read(size)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._file, name)


def _opened(file: IO[bytes]) -> zipfile.ZipFile:
    check_size(file.seek(0, io.SEEK_END), limits.MAX_BYTES, "Cette archive")
    metered: Any = _Metered(file)
    try:
        return zipfile.ZipFile(metered)
    except (*_DAMAGE, NotImplementedError):
        raise Refusal(_DAMAGED) from None


def is_archive(file: IO[bytes]) -> bool:
    """A ZIP, even a damaged one, but not a workbook or a document. The file is rewound."""
    try:
        file.seek(0)
        if file.read(4) not in (b"PK\x03\x04", b"PK\x05\x06"):
            return False
        return not _OFFICE.intersection(_opened(file).namelist())
    except Refusal:
        return True
    finally:
        file.seek(0)


def _key(path: str) -> str:
    return _NUMBERED.sub(r"\1/\2/", path.lower())


class Members:
    """A table's files, by their path from the folder of its `table.json`."""

    def __init__(self, file: IO[bytes]) -> None:
        self._zip = _opened(file)
        if len(self._zip.infolist()) > limits.MAX_MEMBERS:
            raise Refusal(_CROWDED)
        # Windows PowerShell writes backslashes.
        listed = [(one.filename.replace("\\", "/"), one) for one in self._zip.infolist()]
        listed = [
            (path, one)
            for path, one in listed
            if not path.endswith("/") and not _LITTER.search(path.lower())
        ]
        root = _root([path for path, _ in listed])
        self._files: dict[str, zipfile.ZipInfo] = {}
        self._unread: dict[str, str] = {}
        for path, one in listed:
            key = _key(path.removeprefix(root)) if path.startswith(root) else f"../{path}"
            if self._files.setdefault(key, one) is not one:
                raise Refusal(f"Cette archive contient deux fois « {_shown(path)} ».")
            self._unread[key] = _shown(path.removeprefix(root))
        self._unpacked = 0

    def __contains__(self, path: str) -> bool:
        return _key(path) in self._files

    def size(self, path: str) -> int:
        return self._files[_key(path)].file_size

    def folders(self, parent: str) -> list[tuple[int, str]]:
        """The number and the path of each numbered folder in `parent`."""
        found = {}
        for key, path in self._unread.items():
            numbered = _NUMBERED.match(path.lower())
            if numbered and key.startswith(f"{parent}/"):
                found[int(numbered[2])] = path[: path.index("/", len(parent) + 1) + 1]
        return sorted(found.items())

    def unread(self) -> list[str]:
        return list(self._unread.values())

    def skip(self, path: str) -> None:
        self._unread.pop(_key(path), None)

    def read(self, path: str, limit: int = limits.MAX_MEMBER_BYTES) -> bytes:
        if path not in self:
            raise Refusal(f"Il manque « {_shown(path)} » à cette archive.")
        member = self._files[_key(path)]
        self.skip(path)
        if member.flag_bits & 1:
            raise Refusal("Cette archive est protégée par un mot de passe : refaites-la sans.")
        # The other methods unpack a block whole, whatever size is asked for.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Refusal(
                "Cette archive est compressée par une méthode que Tablée ne lit pas : "
                "refaites-la en ZIP ordinaire (« Deflate »)."
            )
        check_size(member.file_size, limit, f"« {_shown(path)} »")
        self._unpacked += member.file_size
        check_size(self._unpacked, limits.MAX_UNPACKED_BYTES, "Décompressée, cette archive")
        try:
            # zipfile stops at the declared size, and a member that lied then fails its checksum.
            with self._zip.open(member) as source:
                return b"".join(iter(lambda: source.read(MEGABYTE), b""))
        except (*_DAMAGE, NotImplementedError):
            raise Refusal(f"« {_shown(path)} » est abîmé dans cette archive.") from None

    def text(self, path: str, limit: int = limits.MAX_MEMBER_BYTES) -> str:
        content = self.read(path, limit)
        try:
            # What Tablée wrote is taken as it is, even if it is empty or looks like a web page.
            if b"\0" not in content:
                return clean(content.decode("utf-8-sig"))
        except UnicodeDecodeError:
            pass
        with about(path):
            return decode(content, "du texte")

    def json(self, path: str) -> object:
        text = self.text(path)
        with about(path):
            if text.count("[") + text.count("{") > limits.MAX_CONTAINERS:
                raise Refusal("Ce fichier contient trop d’éléments.")
            return json_text.loads(text)


@contextmanager
def about(path: str) -> Iterator[None]:
    """A refusal says which of the archive's files it is about."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"Dans l’archive, « {_shown(path)} » : {refusal}") from None


def _shown(path: str) -> str:
    return shorten(one_line(path), 100)


def _root(paths: list[str]) -> str:
    """The folder of the table. Any other ZIP is refused by its name."""
    depth = min((path.count("/") for path in paths if _name(path) in _SIGNS), default=-1)
    signs = [path for path in paths if _name(path) in _SIGNS and path.count("/") == depth]
    tables = [path for path in signs if _name(path) == layout.TABLE]
    if len(tables) == 1:
        return tables[0][: -len(layout.TABLE)]
    if tables:
        raise Refusal(f"Cette archive contient {len(tables)} tables : compressez-les une à une.")
    names = {_name(path) for path in paths}
    if "compte.json" in names:
        raise Refusal(
            "Ce fichier est l’archive d’un compte, pas celle d’une table. Décompressez-le : chaque "
            "« fiche.json » s’importe ici, de même que le dossier d’une table dont vous étiez MJ "
            "(dans « tables »), une fois compressé seul."
        )
    if {"manifest.json", "accounts.user.jsonl"} <= names:
        raise Refusal(
            "Ce fichier est la sauvegarde de tout un serveur, pas l’archive d’une table. "
            "Elle se restaure avec la commande « tablee restore »."
        )
    if not paths:
        raise Refusal("Cette archive ZIP est vide.")
    sample = [f"« {_shown(path)} »" for path in paths[:3]] + ["d’autres"] * (len(paths) > 3)
    raise Refusal(
        f"Cette archive ZIP n’est pas celle d’une table de Tablée : elle n’a pas de "
        f"« {layout.TABLE} », mais {listing(sample)}. Pour importer un de ses fichiers, "
        "décompressez-la d’abord."
    )


def _name(path: str) -> str:
    return path.rpartition("/")[2].lower()
