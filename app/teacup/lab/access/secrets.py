"""Passwords, tokens and codes."""

import hashlib
import re
import secrets
import threading
import unicodedata

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from teacup.errors import Refusal
from teacup.processor import CORES

SHORTEST_FOR_LEARNERS = 6
SHORTEST_FOR_TEACHERS = 10
LONGEST = 200

# No vowels, so that a code spells nothing, and none of 0, 1, 5, 8 and L, which are misread.
_CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ234679"
_WORDS = """
acorn apple badger bamboo beach berry boat bread brick brook cactus camel candle canoe cedar cherry
cloud clover comet coral crane daisy delta drum eagle falcon fern field flute forest frog garden
globe grape heron hill honey island ivy jelly kettle kite koala lake lamp lemon lily lime lion
mango maple meadow mint moon moss nest north oak ocean olive orbit otter owl panda paper pearl
pebble pencil pepper piano pine planet plum pond puffin rabbit radio rain raven river robin rocket
salt sand seal shell silver snow spoon spring star stone storm sugar summer swan tiger toast torch
train tree tulip turtle valley violin walnut water whale wheat willow wind winter wolf zebra
""".split()  # noqa: SIM905

# OWASP's first choice for Argon2id. A whole classroom signs in within one minute.
_hasher = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
_hashing = threading.Semaphore(CORES)


def checked_password(password: str, shortest: int) -> str:
    if not shortest <= len(password.strip()) <= LONGEST:
        raise Refusal("password-length", least=shortest, most=LONGEST)
    return password


def hash_password(password: str) -> str:
    with _hashing:
        return _hasher.hash(_as_typed_anywhere(password))


def is_password(password: str, password_hash: str | None) -> bool:
    """Takes as long when there is no account, so that the time gives nothing away."""
    if password_hash is None:
        hash_password(password)
        return False
    try:
        with _hashing:
            return _hasher.verify(password_hash, _as_typed_anywhere(password))
    except VerificationError:
        return False


def _as_typed_anywhere(password: str) -> bytes:
    """Phones add a space after a word, and keyboards differ in how they spell accents."""
    return unicodedata.normalize("NFKC", password.strip()).encode(errors="replace")


def new_password(words: int = 2) -> str:
    """Easy to copy from a card: `otter-maple-47`."""
    return "-".join(
        [*(secrets.choice(_WORDS) for _ in range(words)), f"{secrets.randbelow(90) + 10}"]
    )


def new_token() -> str:
    return secrets.token_urlsafe(24)


def hashed(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(6))


def code_in(typed: str) -> str:
    return re.sub(r"[^A-Z0-9]", "", unicodedata.normalize("NFKC", typed).upper())
