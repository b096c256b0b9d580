"""How the project hashes passwords: with a `PasswordEncoder` bean, or by a call of its own."""

import re
from collections.abc import Mapping

from dbjavagenix_tui.java.elements import JavaFiles
from dbjavagenix_tui.java.expressions import origin
from dbjavagenix_tui.java.scopes import static_method
from dbjavagenix_tui.java.words import in_code

_BEAN = (
    r"@Bean\b[^;{}]*\b\w*PasswordEncoder\s+\w+\s*\("
    r"|@(?:Component|Service)\b[^;{}]*\bimplements\s[^{]*\bPasswordEncoder\b"
)
_BCRYPT, _BCRYPT_WITH_PREFIX = 60, 68
_SETTERS = ("setPassword", "setPasswordHash", "setPwd")
_HASHES = re.compile("hash|md5|sha|digest|crypt|encode", re.IGNORECASE)


def hash_length(code: Mapping[str, bytes]) -> int:
    """0 without such a bean."""
    beans = (data for data in code.values() if in_code(data, "PasswordEncoder", _BEAN))
    found = next((data for data in beans if b"springframework.security.crypto" in data), None)
    if found is None:
        return 0
    return _BCRYPT_WITH_PREFIX if b"DelegatingPasswordEncoder" in found else _BCRYPT


def hashing_call(code: Mapping[str, bytes], files: JavaFiles) -> str:
    """Java with `{value}`, if one static method makes each hash that a password's setter gets."""
    calls = (
        origin(call.arguments[0])
        for file in files.with_word(code, *_SETTERS)
        for call in file.find("method_invocation")
        if call.name in _SETTERS and len(call.arguments) == 1
    )
    hashing = [each for each in calls if each.kind == "method_invocation"]
    found = {
        static_method(each) if len(each.arguments) == 1 else ""
        for each in hashing
        if _HASHES.search(each.text_of("object") + each.name)
    }
    return f"{found.pop()}({{value}})" if len(found) == 1 and "" not in found else ""
