"""Reads Spring Security's URL rules, and notes where other code may keep callers out."""

import re
from collections.abc import Iterator, Mapping

from dbjavagenix_tui.java.elements import CALL, METHOD, NEW, Element, JavaFiles
from dbjavagenix_tui.java.expressions import origin, string_of
from dbjavagenix_tui.java.syntax import simple_name
from dbjavagenix_tui.java.words import in_code
from dbjavagenix_tui.project.url_rules import VERBS, Admits, Chain, Matcher, UrlRule

_STARTS = ("authorizeHttpRequests", "authorizeRequests")
_MATCHERS = ("requestMatchers", "antMatchers", "mvcMatchers", "regexMatchers", "anyRequest")
_SCOPES = ("securityMatcher", "securityMatchers", "antMatcher", "mvcMatcher", "requestMatcher")
_WRAPPERS = re.compile(r"pattern|matcher|antMatcher|pathPattern|(?:AntPath|Mvc)RequestMatcher")
_NO_ROUTES = re.compile(r"(?:\w+\.)*(?:EndpointRequest|PathRequest|CorsUtils)\b")
_ADMITS = {
    **dict.fromkeys(("permitAll", "anonymous"), Admits.ANYONE),
    **dict.fromkeys(("authenticated", "fullyAuthenticated", "rememberMe"), Admits.SIGNED_IN),
    **dict.fromkeys(("hasRole", "hasAnyRole", "hasAuthority", "hasAnyAuthority"), Admits.SOME),
    **dict.fromkeys(("hasAllRoles", "hasAllAuthorities", "hasIpAddress", "denyAll"), Admits.SOME),
}
_UNREAD = (UrlRule(Matcher(None), Admits.UNKNOWN),)

_REFUSES = r"UNAUTHORIZED|FORBIDDEN|\b40[13]\b|Denied|[uU]nauth|[lL]ogin|[sS]ession|[tT]oken(?!i)|"
_NAMED = r"class\s+\w*(?:Auth|Login|Token|Jwt|Perm|Secur)"
# A word, and what the code of a file with that word must match.
_GATES = {
    "ShiroFilter": r"ShiroFilter(?:FactoryBean|ChainDefinition)",
    "satoken": r"Sa(?:Interceptor|ServletFilter|Router)\b",
    "preHandle": _REFUSES + _NAMED,
    "@Aspect": _REFUSES + _NAMED,
}
# Beside Spring Security's rules, these only find out who calls.
_SIGN_INS = {
    "doFilter": _REFUSES + _NAMED,
    "Controller": r"UNAUTHORIZED|@\w*(?:Login|Current|Token|Auth\w*)(?:User|Principal)\b",
}


def read_url_rules(code: Mapping[str, bytes], files: JavaFiles) -> tuple[Chain, ...]:
    chains = [
        chain
        for root in files.with_word(code, *_STARTS, "ignoring()")
        for method in root.find(METHOD)
        if (chain := _chain(method))
    ]
    in_kotlin = {path: data for path, data in code.items() if path.endswith(".kt")}
    chains += _unread(in_kotlin, dict.fromkeys(_STARTS, "authorize"))
    return (*chains, *_unread(code, _GATES if chains else _GATES | _SIGN_INS))


def _unread(code: Mapping[str, bytes], signs: Mapping[str, str]) -> Iterator[Chain]:
    for path, data in code.items():
        if any(in_code(data, word, pattern) for word, pattern in signs.items()):
            yield Chain(path, _UNREAD)
            return


def _chain(method: Element) -> Chain | None:
    calls = sorted(method.find(CALL), key=lambda call: call.node.end_byte)
    names, path = {each.name for each in calls}, method.file.path
    if names.isdisjoint(_STARTS):
        if "ignoring" not in names:
            return None
        ignored = tuple(m for each in calls if each.name in _MATCHERS for m in _matchers(each))
        return Chain(path, (), ignored)
    rules = [
        UrlRule(matcher, _ADMITS.get(call.name, Admits.UNKNOWN))
        for call in calls
        if (before := call.child("object")) and before.kind == CALL and before.name in _MATCHERS
        for matcher in _matchers(before)
    ]
    # `http.antMatcher(…)` limits the chain, and `AntPathRequestMatcher.antMatcher(…)` does not.
    limits = [
        each
        for each in calls
        if each.name in _SCOPES and simple_name(each.text_of("object"))[:1].islower()
    ]
    scope = tuple(matcher for each in limits for matcher in _matchers(each))
    return Chain(path, tuple(rules) or _UNREAD, scope if limits else None)


def _matchers(call: Element) -> Iterator[Matcher]:
    if call.name == "anyRequest":
        yield Matcher("/**")
        return
    named = {each: string_of(each) or simple_name(each.text) for each in call.arguments}
    verb = next((name for name in named.values() if name in (*VERBS, "OPTIONS", "HEAD")), "")
    paths = [each for each, name in named.items() if name != verb]
    if call.name == "regexMatchers" or not named:
        yield Matcher(None, verb)
    elif not paths:
        yield Matcher("/**", verb)
    else:
        yield from (matcher for each in paths for matcher in _in_argument(origin(each), verb))


def _in_argument(value: Element, verb: str) -> Iterator[Matcher]:
    if value.kind in ("array_initializer", "array_creation_expression"):
        for each in (value.child("value") or value).children:
            yield from _in_argument(each, verb)
    elif value.kind in (CALL, NEW) and _WRAPPERS.fullmatch(value.name or value.type_name):
        yield from _matchers(value)
    elif not _NO_ROUTES.match(value.text):
        yield Matcher(string_of(value), verb)
