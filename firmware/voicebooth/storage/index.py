"""Which records there should be, so that one whose file is gone is known to be missing.

A table's file names are spread over 16 pages, so that adding a record rewrites little. The page `all` says
how many names each of the others holds. Pages are records of the table `index`, and change in the same
commit as the records that they list.

A lost page is made again from the files that are there. If they are too few, something else was lost with
it, and then any name that belongs on that page may be the missing one.
"""

import binascii
import json

from voicebooth.storage.formats import to_json
from voicebooth.storage.records import from_file, is_record_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from voicebooth.storage.record_files import RecordFiles

    Pages = dict[str, bytes]

TABLE = "index"
_ALL = "all"
_PAGES_A_TABLE = 16
_EMPTY = b"\n"  # every name stands between two of these


def page_of(path: str) -> str:
    table, name = path.split("/")
    return f"{table}-{binascii.crc32(name.encode()) % _PAGES_A_TABLE:x}"


def _table_of(page: str) -> str:
    return page.rpartition("-")[0]


def _content(names: "set[str]") -> bytes:
    return "\n".join([""] + sorted(names) + [""]).encode()


def _size(content: bytes) -> int:
    return content.count(_EMPTY) - 1


class Index:
    """Pages are read when first needed, and kept: about 10 bytes a record."""

    def __init__(self, files: "RecordFiles", on_loss: "Callable[[str, str], object]", exists: bool) -> None:
        self._files = files
        self._on_loss = on_loss
        self._pages: Pages = {}
        self._sizes: dict[str, int] = {}
        self._short: set[str] = set()
        self.unwritten: set[str] = set()  # pages that are right only in memory
        content = self._read(_ALL) if exists else None
        if content is None:
            self._start_from_files(exists)
        else:
            self._sizes = json.loads(content)

    def tables(self) -> "list[str]":
        return sorted({_table_of(page) for page in self._sizes})

    def names(self, table: str) -> "list[str]":
        return b"".join(self._pages_of(table)).decode().split()

    def count(self, table: str) -> int:
        return sum(map(_size, self._pages_of(table)))

    def lists(self, path: str) -> bool:
        return _EMPTY + path.split("/")[1].encode() + _EMPTY in self._page(page_of(path))

    def may_have_lost(self, path: str) -> bool:
        return self._is_short(page_of(path))

    def short_pages(self) -> "list[str]":
        return sorted(page for page in self._sizes if self._is_short(page))

    def accept_losses(self) -> None:
        for page in self.short_pages():
            self._sizes[page] = _size(self._page(page))
            self.unwritten.add(_ALL)
        self._short = set()

    def check(self) -> None:
        """Compare the files with what is known, which may have been read long ago."""
        for page in [_ALL] + sorted(self._sizes):
            if page != _ALL:
                self._page(page)
            if page not in self.unwritten and self._read(page) is None:
                self._lost(page)

    def pages_after(self, changes: "dict[str, bool]") -> "Pages":
        """The pages to commit with those changes. Once that is done, give them to `adopt`."""
        names: dict[str, set[str]] = {}
        for path, is_written in changes.items():
            if is_written != self.lists(path):
                page, name = page_of(path), path.split("/")[1]
                if page not in names:
                    names[page] = set(self._page(page).decode().split())
                (names[page].add if is_written else names[page].remove)(name)
        pages = {page: self._page(page) for page in self.unwritten if page != _ALL}
        sizes = dict(self._sizes)
        for page, listed in names.items():
            pages[page] = _content(listed)
            sizes[page] = sizes.get(page, 0) + len(listed) - _size(self._page(page))
        if names or _ALL in self.unwritten:
            pages[_ALL] = to_json(sizes)
        return pages

    def adopt(self, pages: "Pages") -> None:
        for page, content in pages.items():
            if page == _ALL:
                self._sizes = json.loads(content)
            else:
                self._pages[page] = content
        self.unwritten = set()

    def _pages_of(self, table: str) -> "list[bytes]":
        return [self._page(f"{table}-{number:x}") for number in range(_PAGES_A_TABLE)]

    def _is_short(self, page: str) -> bool:
        self._page(page)
        return page in self._short

    def _page(self, page: str) -> bytes:
        if page not in self._sizes:
            return _EMPTY
        if page not in self._pages:
            content = self._read(page)
            self._pages[page] = content or self._found_in(_table_of(page)).get(page, _EMPTY)
            if _size(self._pages[page]) < self._sizes[page]:
                self._short.add(page)
            if content is None:
                self._lost(page)
        return self._pages[page]

    def _read(self, page: str) -> "bytes | None":
        path = TABLE + "/" + page
        return from_file(path, self._files.read(path))

    def _lost(self, page: str) -> None:
        self.unwritten.add(page)
        self._on_loss(TABLE, page)

    def _found_in(self, table: str) -> "Pages":
        names: dict[str, set[str]] = {}
        for name in self._files.names(table):
            if is_record_name(table, name):
                names.setdefault(page_of(table + "/" + name), set()).add(name)
        return {page: _content(found) for page, found in names.items()}

    def _start_from_files(self, should_exist: bool) -> None:
        for table in self._files.tables():
            if table != TABLE:
                self._pages.update(self._found_in(table))
        self.unwritten = set(self._pages) | {_ALL}
        if should_exist:
            for page in self._files.names(TABLE):  # these know of records that are gone
                content = self._read(page)
                if content and page != _ALL:
                    self._pages[page] = content
            self._lost(_ALL)
        self._sizes = {page: _size(content) for page, content in self._pages.items()}
