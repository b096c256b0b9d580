"""Whether the project has a `PasswordEncoder` bean, and how much room its hashes need."""

from collections.abc import Mapping

from dbjavagenix_tui.java.words import in_code

_BEAN = (
    r"@Bean\b[^;{}]*\b\w*PasswordEncoder\s+\w+\s*\("
    r"|@(?:Component|Service)\b[^;{}]*\bimplements\s[^{]*\bPasswordEncoder\b"
)
_BCRYPT, _BCRYPT_WITH_PREFIX = 60, 68


def hash_length(code: Mapping[str, bytes]) -> int:
    """0 without such a bean."""
    beans = (data for data in code.values() if in_code(data, "PasswordEncoder", _BEAN))
    found = next((data for data in beans if b"springframework.security.crypto" in data), None)
    if found is None:
        return 0
    return _BCRYPT_WITH_PREFIX if b"DelegatingPasswordEncoder" in found else _BCRYPT
