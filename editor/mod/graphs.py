"""Searches of a graph that is given as a function from a node to the nodes that it links to."""

from collections.abc import Callable, Container, Hashable, Iterable, Iterator
from typing import Generic, TypeVar

Name = TypeVar("Name", bound=Hashable)


def reachable(starts: Iterable[Name], links: Callable[[Name], Iterable[Name] | None]) -> Iterator[Name]:
    """Yields the starts and all that they lead to, each once, breadth first."""
    queue = list(dict.fromkeys(starts))
    seen = set(queue)
    for name in queue:
        yield name
        for link in links(name) or ():
            if link not in seen:
                seen.add(link)
                queue.append(link)


def depth_first(start: Name, links: Callable[[Name], list[Name]], not_past: Container[Name] = ()) -> Iterator[Name]:
    """Yields all that `start` leads to, each once, from left to right. The links of `not_past` are not followed."""
    seen, stack = {start}, links(start)[::-1]
    while stack:
        if (name := stack.pop()) not in seen:
            seen.add(name)
            yield name
            stack += () if name in not_past else links(name)[::-1]


class Cycles(Generic[Name]):
    """The nodes that lead back to themselves. Each link is followed once, however many nodes are asked about."""

    def __init__(self, links: Callable[[Name], list[Name]], answers: dict[Name, bool] | None = None) -> None:
        self._links = links
        self._answers = {} if answers is None else answers

    def __contains__(self, name: Name) -> bool:
        if name not in self._answers:
            self._explore(name)
        return self._answers[name]

    def _explore(self, start: Name) -> None:
        """The path-based search for strongly connected components, without recursion."""
        undecided, places, roots = [start], {start: 0}, [0]
        path = [(start, iter(self._links(start)))]
        while path:
            name, links = path[-1]
            link = next((link for link in links if link not in self._answers), None)
            if link is None:
                path.pop()
                if roots[-1] == places[name]:
                    group = undecided[roots.pop() :]
                    del undecided[places[name] :]
                    self._answers.update(dict.fromkeys(group, len(group) > 1 or name in self._links(name)))
            elif link in places:
                while roots[-1] > places[link]:
                    roots.pop()
            else:
                places[link] = len(undecided)
                roots.append(len(undecided))
                undecided.append(link)
                path.append((link, iter(self._links(link))))
