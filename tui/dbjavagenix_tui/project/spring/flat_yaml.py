"""YAML flattened to Spring's dotted keys, within limits on its size."""

from collections.abc import Iterator

import yaml

from dbjavagenix_tui.errors import UserError

_MAX_NODES = 100_000
_MAX_DEPTH = 100
# The build replaces `@token@` before Spring reads the file, but YAML lets no value start with @.
_AT = "\uf8f0"
_NULLS = ("~", "null", "Null", "NULL")
_Loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


def flat_documents(text: str, path: str) -> list[dict[str, str]]:
    text = text.replace("@", _AT)
    try:
        _check_nesting(text, path)
        walk = _Walk(path)
        return [dict(walk.entries(node, "", 0)) for node in yaml.compose_all(text, _Loader)]
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        # The library's full message quotes the line, which may hold a password.
        cause = "an alias has no anchor" if "alias" in str(error.problem) else error.problem
        raise _broken(path, line, str(cause)) from None
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, text.find(chr(error.character))) + 1
        raise _broken(path, line, error.reason) from None


def _text(scalar: yaml.Node) -> str:
    return str(scalar.value).replace(_AT, "@")


def _broken(path: str, line: int, cause: str) -> UserError:
    fix = "Correct the YAML there. It is indented with spaces, never tabs."
    return UserError(f"Cannot read {path}", f"line {line}: {cause}.", fix)


def _check_size(path: str, nodes: int, depth: int) -> None:
    if nodes > _MAX_NODES or depth > _MAX_DEPTH:
        cause = f"it expands past {_MAX_NODES:,} nodes or {_MAX_DEPTH} levels."
        raise UserError(f"Cannot read {path}", cause, "Make it smaller, or use fewer aliases.")


def _check_nesting(text: str, path: str) -> None:
    """Runs before the composer, whose recursion in C has no limit."""
    nodes = depth = 0
    for event in yaml.parse(text, _Loader):
        nodes += isinstance(event, yaml.NodeEvent)
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)
        _check_size(path, nodes, depth)


class _Walk:
    def __init__(self, path: str) -> None:
        self._path = path
        self._nodes = 0

    def entries(self, node: yaml.Node, key: str, depth: int) -> Iterator[tuple[str, str]]:
        self._count(depth)
        if isinstance(node, yaml.MappingNode):
            for name, child in self._members(node, depth).items():
                joint = "." if key and not name.startswith("[") else ""
                yield from self.entries(child, key + joint + name, depth + 1)
        elif isinstance(node, yaml.SequenceNode):
            for index, child in enumerate(node.value):
                yield from self.entries(child, f"{key}[{index}]", depth + 1)
        elif key:
            is_null = node.value in _NULLS and not getattr(node, "style", None)
            yield key, "" if is_null else _text(node)
        elif node.value:
            raise _broken(self._path, node.start_mark.line + 1, "expected `key: value`")

    def _members(self, node: yaml.Node, depth: int) -> dict[str, yaml.Node]:
        """A mapping's own members over those that it merges in with `<<`."""
        merged: dict[str, yaml.Node] = {}
        own: dict[str, yaml.Node] = {}
        for key, child in node.value:
            self._count(depth)
            if not isinstance(key, yaml.ScalarNode):
                continue
            if key.value == "<<":
                for other in child.value if isinstance(child, yaml.SequenceNode) else [child]:
                    self._count(depth)
                    if isinstance(other, yaml.MappingNode):
                        merged = self._members(other, depth + 1) | merged
            elif _text(key) in own:
                line = key.start_mark.line + 1
                raise _broken(self._path, line, f"the key {_text(key)} appears twice")
            else:
                own[_text(key)] = child
        return merged | own

    def _count(self, depth: int) -> None:
        self._nodes += 1
        _check_size(self._path, self._nodes, depth)
