"""Finds webhooks that block each other's backends.

A thousand catch-all webhooks make a million edges, so a set of backends is an integer with one
bit for each, and a selector is applied to all of them at once.
"""

from collections.abc import Iterable, Iterator, Mapping

from ...model.backend import Backend
from ...model.matcher import Request, rules_match
from ...model.selector import UNLISTED_VALUE, Selector
from ...model.startup import STARTUP_ACTIONS, startup_requests
from ..rule import Hit, hit, rule
from ..survey import Subject, Survey

_WORTH_CACHING = 8


def _bits(indexes: Iterable[int]) -> int:
    bits = 0
    for index in indexes:
        bits |= 1 << index
    return bits


def _lowest(bits: int) -> int:
    return (bits & -bits).bit_length() - 1


class _LabelIndex:
    """One set of labels for each backend."""

    def __init__(self, labels: dict[int, Mapping[str, str]]) -> None:
        self._all = _bits(labels)
        self._holders: dict[tuple[str, str | None], list[int]] = {}  # None: with any value
        self._cache: dict[tuple[str, str | None], int] = {}
        for index, pairs in labels.items():
            for key, value in pairs.items():
                self._holders.setdefault((key, value), []).append(index)
                self._holders.setdefault((key, None), []).append(index)

    def _with(self, key: str, value: str | None) -> int:
        holders = self._holders.get((key, value), [])
        if len(holders) < _WORTH_CACHING:
            return _bits(holders)
        if (key, value) not in self._cache:
            self._cache[key, value] = _bits(holders)
        return self._cache[key, value]

    def select(self, selector: Selector) -> int:
        selected = self._all
        for term in selector:
            listed = 0
            for value in term.values:
                listed |= self._with(term.key, value)
            labelled = self._with(term.key, None)
            selected &= (
                (listed if term.values and term.admits(term.values[0]) else 0)
                | (labelled & ~listed if term.admits(UNLISTED_VALUE) else 0)
                | (~labelled if term.admits(None) else 0)
            )
        return selected


class _Graph:
    """An edge leads from a backend to each backend that one of its webhooks keeps from starting."""

    def __init__(self, survey: Survey) -> None:
        by_backend: dict[str, tuple[Backend, list[Subject]]] = {}
        self._actions: dict[Subject, set[tuple[str, str, str]]] = {}
        for subject, backend in survey.served():
            actions = {action for action in STARTUP_ACTIONS if rules_match(subject.webhook, action)}
            if actions and subject.fails_closed:
                self._actions[subject] = actions
                by_backend.setdefault(str(backend), (backend, []))[1].append(subject)
        self.nodes = list(by_backend.values())

        # A slot holds at most one request of each backend, all of one action.
        matched = set().union(*self._actions.values())
        slots: dict[tuple[tuple[str, str, str], int], dict[int, Request]] = {}
        self._namesakes: dict[tuple[str, str], list[int]] = {}
        for index, (backend, subjects) in enumerate(self.nodes):
            config = subjects[0].webhook.owner
            self._namesakes.setdefault((config.kind, config.name), []).append(index)
            counts = dict.fromkeys(matched, 0)
            for request in startup_requests(survey.install.backends, backend, config):
                if request.action in matched:
                    counts[request.action] += 1
                    slots.setdefault((request.action, counts[request.action]), {})[index] = request
        self._slots = [
            (
                action,
                _LabelIndex({i: request.namespace or {} for i, request in requests.items()}),
                _LabelIndex({i: request.labels or {} for i, request in requests.items()}),
            )
            for (action, _), requests in slots.items()
        ]
        self.edges = [self._edges(index) for index in range(len(self.nodes))]

    def blocked_by(self, subject: Subject) -> int:
        webhook, blocked = subject.webhook, 0
        for action, namespaces, objects in self._slots:
            if action in self._actions[subject]:
                in_namespace = namespaces.select(webhook.namespace_selector)
                blocked |= in_namespace & objects.select(webhook.object_selector)
        return blocked

    def _edges(self, index: int) -> int:
        subjects = self.nodes[index][1]
        blocked = 0
        for subject in subjects:
            blocked |= self.blocked_by(subject)
        # One configuration in two environments never meets itself in a cluster.
        config = subjects[0].webhook.owner
        for other in self._namesakes[config.kind, config.name]:
            if other == index or self.nodes[other][1][0].webhook.owner is not config:
                blocked &= ~(1 << other)
        return blocked


def _components(edges: list[int]) -> Iterator[int]:
    """The strongly connected components, by the path-based algorithm."""
    unvisited = (1 << len(edges)) - 1
    while unvisited:
        path: list[int] = []
        roots: list[tuple[int, int]] = []  # each with the nodes that were open before it
        open_nodes = 0
        reachable = unvisited
        while True:
            if reachable:
                node = _lowest(reachable)
                unvisited &= ~(1 << node)
                path.append(node)
                roots.append((node, open_nodes))
                open_nodes |= 1 << node
                while edges[node] & roots[-1][1]:
                    roots.pop()
            elif path.pop() == roots[-1][0]:
                before = roots.pop()[1]
                yield open_nodes & ~before
                open_nodes = before
            if not path:
                break
            reachable = edges[path[-1]] & unvisited


def _shortest_cycle(edges: list[int], component: int) -> list[int]:
    start = _lowest(component)
    came_from: dict[int, int] = {}
    unseen = component & ~(1 << start)
    queue = [start]
    for node in queue:
        if edges[node] >> start & 1:
            break
        reached = edges[node] & unseen
        unseen &= ~reached
        while reached:
            queue.append(_lowest(reached))
            came_from[queue[-1]] = node
            reached &= reached - 1
    cycle = [node]
    while cycle[-1] != start:
        cycle.append(came_from[cycle[-1]])
    return cycle[::-1]


@rule(
    "mutual-deadlock",
    "warning",
    summary="Fail-closed webhooks block each other's backends.",
    why="If they are down at the same time, as after a cluster restart, none can come back.",
    remedy="Name the namespace of one backend in the cycle in excludeNamespaces.",
)
def mutual_deadlock(survey: Survey) -> Iterator[Hit]:
    graph = _Graph(survey)
    for component in _components(graph.edges):
        if component.bit_count() < 2:
            continue
        cycle = _shortest_cycle(graph.edges, component)
        blockers = [
            next(s for s in graph.nodes[node][1] if graph.blocked_by(s) >> target & 1)
            for node, target in zip(cycle, [*cycle[1:], cycle[0]], strict=True)
        ]
        chain = " -> ".join(f"{s.webhook.name} ({s.backend})" for s in [*blockers, blockers[0]])
        others = component.bit_count() - len(cycle)
        more = f"; {others} more backends are in cycles with these" if others else ""
        yield hit(
            blockers[0].webhook,
            f"is in a cycle where each blocks the next one's pods: {chain}{more}",
        )
