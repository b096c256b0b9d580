"""Telling from a column's name that its value must never leave the server."""

import re
from functools import lru_cache

from dbjavagenix_tui.codegen.java.naming import words_of

_SECRET = re.compile(
    r"password|passwd|passphrase|passcode|passhash|secret(?!ar|ion)"
    r"|(?<![a-z])(?:pwd|salt|otp|totp|cvv|cvc|credentials?)(?![a-z])|pwd$|pwdhash"
    r"|token(?!i[sz])|(?<![a-z])"
    r"(?:api|private|access|signing|encryption|session|auth|activation|reset"
    r"|hmac|aes|master|webhook|decryption|crypto|mfa|recovery) ?key"
    r"|(?:recovery|backup) codes?$|(?:crypted|hashed) (?:pass|pw)$"
    r"|^(?:(?:user|login|admin|smtp|db) )?(?:pass|pw|pin)(?: (?:hash|crypt|digest|enc))?$"
)
_SECRET_ROW = re.compile(
    r"(?:password|secret|token|credential|(?:api|private|access|signing|encryption|hmac) ?key)s?$"
)
# A name that ends so says something about a secret, and is none itself.
_ABOUT = re.compile(
    r" (?:type|name|id|url|uri|endpoint|algorithm|policy|status|state|scope|count|symbol|question"
    r"|at|on|by|date|time|expiry|expires|expiration|ttl|validity|format|method|version|required)$"
)


@lru_cache(maxsize=65536)
def is_secret_name(column: str) -> bool:
    name = " ".join(words_of(column))
    return bool(_SECRET.search(name)) and not _ABOUT.search(name)


def holds_table_secret(table: str, column: str) -> bool:
    """Whether it is the value in a table of secrets, such as `api_keys.value`."""
    if column.lower() not in ("value", "key", "hash", "digest", "key_value", "key_hash"):
        return False
    return _SECRET_ROW.search(" ".join(words_of(table))) is not None
