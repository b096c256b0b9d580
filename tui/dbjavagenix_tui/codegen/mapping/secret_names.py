"""Telling from a column's name that its value must never leave the server."""

import re
from functools import lru_cache

from dbjavagenix_tui.codegen.java.naming import words_of

_NUMBER = "(?:number|num|nbr|no|nr)"
# Part of one word.
_IN_A_WORD = re.compile(
    r"password|passwd|passphrase|passcode|passhash|secret(?!ar|ion)|token(?!i[sz])|pwd$|pwdhash"
)
# The next two are matched against neighbouring words, joined: `pass_word` is `password`.
# These may be stored as numbers.
_CODES = re.compile(
    r"t?otp|cv[vc]2?|ssn|passcode"
    r"|(?:reset|recovery|backup|verification|verify|activation|auth|authorization|access|login"
    r"|security|sms|onetime|mfa|2fa|tfa|twofactor|unlock|captcha|invite|invitation)codes?"
    rf"|(?:card|cc|passport|socialsecurity|socialinsurance|nationalinsurance){_NUMBER}"
    rf"|(?:national(?:id|identity)|idcard|identity(?:card)?){_NUMBER}|aadhaa?r"
)
_TEXTS = re.compile(
    r"pass(?:word|wrd|wd|phrase|hash|key)s?|pwd|psw|pswd|pword|salt|creds|credentials?|jwt|bearer"
    r"|(?:api|app|private|priv|access|signing|encryption|enc|session|auth|activation|reset|hmac"
    r"|aes|master|webhook|decryption|crypto|mfa|2fa|recovery|client|consumer|license|licence)keys?"
    r"|(?:en)?(?:crypted|hashed)(?:pass|pw|pin)|(?:pw|pin)(?:hash|digest)"
    r"|(?:security|challenge|recovery)(?:question)?(?:answer|ans)s?|mnemonic|seedphrase"
)
# Whole names, whose words mean other things in other names.
_WHOLE_CODES = re.compile(
    r"(?:user|login|card|security|atm|account|transaction|payment|pay)?pin(?:code|number|no)?"
    rf"|(?:credit|debit|bank|id|identity)card|nationalid(?:entity)?|id{_NUMBER}|socialsecurity"
)
_WHOLE_TEXTS = re.compile(
    r"(?:user|login|admin|smtp|db|mail|email|ftp|old|new)?(?:pass|pw|pin)(?:hash|crypt|digest|enc)?"
    r"|(?:http|web|login|auth|user|php|j)?sess(?:ion)?id"
    r"|(?:session|auth)?cookie|authorization(?:header)?|connectionstring|magiclink|rememberme|mfabackup"
)
_SECRET_ROW = re.compile(
    r"(?:password|secret|token|credential|(?:api|private|access|signing|encryption|hmac) ?key"
    r"|otp|(?:reset|recovery|backup|verification) code|password reset)s?$"
)
_SESSIONS = re.compile(r"\b(?:user|login|auth|http|web) sessions?$")
# A name that ends so says something about a secret, and is none itself.
_ABOUT = re.compile(
    r" (?:type|name|id|url|uri|endpoint|algorithm|policy|status|state|scope|count|symbol|question"
    r"|at|on|by|date|time|expiry|expires|expiration|ttl|validity|format|method|version|required"
    r"|enabled|verified|attempts|tries|length|digits|last ?4|last four|masked)$"
)


def _joined(words: tuple[str, ...]) -> list[str]:
    """Each run of neighbouring words, without a number at its end."""
    runs = (words[a:b] for b in range(1, len(words) + 1) for a in range(b))
    return [form for run in runs for form in ("".join(run), "".join(run).rstrip("0123456789"))]


@lru_cache(maxsize=65536)
def is_secret_code(column: str) -> bool:
    """Whether it names a secret that a number can hold, such as a PIN."""
    words = words_of(column)
    if _WHOLE_CODES.fullmatch("".join(words)):
        return True
    return any(map(_CODES.fullmatch, _joined(words))) and not _ABOUT.search(" ".join(words))


@lru_cache(maxsize=65536)
def is_secret_name(column: str) -> bool:
    words = words_of(column)
    if is_secret_code(column) or _WHOLE_TEXTS.fullmatch("".join(words)):
        return True
    found = any(map(_IN_A_WORD.search, words)) or any(map(_TEXTS.fullmatch, _joined(words)))
    return found and not _ABOUT.search(" ".join(words))


def holds_table_secret(table: str, column: str) -> bool:
    """Whether it is the value in a table of secrets, such as `api_keys.value`."""
    if column.lower() == "id":
        return _SESSIONS.search(" ".join(words_of(table))) is not None
    if column.lower() not in ("value", "key", "hash", "digest", "code", "key_value", "key_hash"):
        return False
    return _SECRET_ROW.search(" ".join(words_of(table))) is not None
