"""The encrypted file of a backup: a header, then frames that are each sealed alone. See docs/formats.md."""

import os
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.scrypt import Scrypt

from voicebooth.errors import NEWER_FORMAT, BoothError

BAD_BACKUP = "bad_backup"
PASSPHRASE = "passphrase"

_NAME = b"voicebooth backup "
VERSION = 2
_SCRYPT_COST = 2**17
_SALT_SIZE = 16
_NONCE_SIZE = 12
_LONGEST_FRAME = 1 << 20


def open_private(path: Path) -> BinaryIO:
    """To read anywhere and to append. A new file is for its owner alone."""
    return open(path, "a+b", opener=lambda name, flags: os.open(name, flags, 0o600))


def damaged(file: BinaryIO, how: str) -> BoothError:
    return BoothError(BAD_BACKUP, f"{Path(file.name).name} {how}.")


class Cipher:
    """The key of one backup."""

    def __init__(self, passphrase: str, salt: bytes | None = None, version: int = VERSION) -> None:
        salt = salt or os.urandom(_SALT_SIZE)
        self.version = version
        self._header = b"%s%d\n%s" % (_NAME, version, salt)
        typed = unicodedata.normalize("NFC", passphrase).encode()  # systems differ in how they send accents
        self._aes = AESGCM(Scrypt(salt, length=32, n=_SCRYPT_COST, r=8, p=1).derive(typed))

    @classmethod
    def of(cls, file: BinaryIO, passphrase: str) -> "Cipher":
        """Read the start of a file, leaving it at its first item."""
        file.seek(0)
        first_line = re.fullmatch(_NAME + rb"([1-9]\d*)\n", file.readline(len(_NAME) + 8))
        if not first_line:
            raise damaged(file, "is not a voicebooth backup")
        if int(first_line[1]) > VERSION:
            raise BoothError(NEWER_FORMAT, "That backup was made by a newer voicebooth. Upgrade this laptop.")
        cipher = cls(passphrase, file.read(_SALT_SIZE), int(first_line[1]))
        try:
            cipher._unseal(file)
        except InvalidTag:
            raise BoothError(PASSPHRASE, "That is not the passphrase of this backup.") from None
        return cipher

    def begin(self, file: BinaryIO) -> None:
        file.truncate(0)
        file.write(self._header)
        self.append(file, b"")  # tells a wrong passphrase from damage further on

    def append(self, file: BinaryIO, content: bytes) -> int:
        """Returns where the frame begins."""
        offset, nonce = file.seek(0, os.SEEK_END), os.urandom(_NONCE_SIZE)
        sealed = nonce + self._aes.encrypt(nonce, content, self._header)
        file.write(len(sealed).to_bytes(4) + sealed)
        return offset

    def read(self, file: BinaryIO, offset: int) -> bytes:
        file.seek(offset)
        try:
            return self._unseal(file)
        except InvalidTag:
            raise damaged(file, "is damaged") from None

    def frames(self, file: BinaryIO) -> Iterator[tuple[int, bytes]]:
        """(offset, content) from here on. After an error, the file stands where the bad frame begins."""
        while (offset := file.tell()) < os.fstat(file.fileno()).st_size:
            try:
                yield offset, self.read(file, offset)
            except BoothError:
                file.seek(offset)
                raise

    def _unseal(self, file: BinaryIO) -> bytes:
        size = int.from_bytes(file.read(4))
        if not _NONCE_SIZE < size <= _LONGEST_FRAME or len(sealed := file.read(size)) < size:
            raise damaged(file, "is cut short or damaged")
        return self._aes.decrypt(sealed[:_NONCE_SIZE], sealed[_NONCE_SIZE:], self._header)
