"""What the other features do. What enough of them do too is a convention."""

import re
from collections.abc import Iterable, Sequence

from dbjavagenix_tui.codegen.house.pick.features import Feature
from dbjavagenix_tui.codegen.house.pick.handlers import Handler
from dbjavagenix_tui.codegen.house.slice.files import OwnFiles

_HELPER = re.compile(
    r"(?:Handler|Listener|Runner|Job|Task|Utils?|Cache|Producer|Publisher|Client|Api|Event)(?:Impl)?$"
)
_WORD = re.compile(r"[A-Za-z_]\w*")


class Neighbours:
    def __init__(self, own: OwnFiles, features: Sequence[Feature]) -> None:
        self._own = own
        self.features = features
        self.files = [OwnFiles(each, each.entity) for each in features if each.entity]
        self._texts = [
            {each.masked(c.name): each.feature.sources.text(c.path) for c in each.classes}
            for each in self.files
        ]
        self.texts = ["\n".join(each.values()) for each in self._texts]
        self._words: dict[str, list[set[str]]] = {}

    def say(self, *texts: str, share: float = 0.3) -> bool:
        """Whether enough of them have these very words or strings."""
        return _enough((all(text in each for text in texts) for each in self.texts), share)

    def declare(self, owner: str, member: str) -> bool:
        """Whether most of their classes that are named like `owner` have such a member."""
        name = self._own.masked(owner)
        if name not in self._words:
            self._words[name] = [
                set(_WORD.findall(files.masked(texts[name])))
                for files, texts in zip(self.files, self._texts, strict=True)
                if name in texts
            ]
        return _enough((self._own.masked(member) in each for each in self._words[name]), 0.5)

    def strangers(self) -> frozenset[str]:
        """The feature's helpers of which none of them has the like."""
        own = self._own
        helpers = (each.name for each in own.classes if _HELPER.search(own.masked(each.name)))
        lone = (name for name in helpers if not any(own.masked(name) in e for e in self._texts))
        return frozenset(lone if len(self._texts) > 1 else ())

    def serve(self, handler: Handler) -> bool:
        """Whether most of them have such a handler."""
        return _enough(
            (any(h.action == handler.action for h in each.handlers) for each in self.features), 0.5
        )


def _enough(votes: Iterable[bool], share: float) -> bool:
    counted = list(votes)
    return any(counted) and sum(counted) >= share * len(counted)
