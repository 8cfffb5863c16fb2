"""Finds webhooks that block each other's backends.

A thousand catch-all webhooks make a million edges, so a set of backends is an integer with one
bit for each, and a selector is applied to all of them at once.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass

from ...model.backend import Backend
from ...model.matcher import LABELS, Action, Request, intercepts, matched_actions
from ...model.selector import UNLISTED_VALUE, Selector, selects_beyond
from ...model.startup import startup_actions, startup_requests
from ..reach import Reach, reach_of
from ..rule import Hit, hit, rule
from ..survey import Subject, Survey

# From a node and a set of nodes, one of those to which it has an edge.
FirstEdge = Callable[[int, int], int | None]
# Each distinct condition must be asked about each backend. This keeps that linear, and still
# covers every pair among a hundred backends.
_QUESTIONS_PER_BACKEND = 100


class _TooManyQuestions(Exception):
    pass


_WORTH_CACHING = 8


def _bits(indexes: Iterable[int]) -> int:
    bits = 0
    for index in indexes:
        bits |= 1 << index
    return bits


def _lowest(bits: int) -> int:
    return (bits & -bits).bit_length() - 1


class _LabelIndex:
    """One set of labels for each backend. The `partial` ones may have any further label."""

    def __init__(self, labels: dict[int, Mapping[str, str]], partial: int = 0) -> None:
        self._partial = partial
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
                | (~labelled if term.admits(None) else self._partial & ~labelled)
            )
        return selected


@dataclass
class _Node:
    backend: Backend
    subjects: list[Subject]
    requests: list[Request]  # those of its start-up that some webhook's rules match


class _Graph:
    """An edge leads from a backend to each backend that one of its webhooks keeps from starting.

    Conditions cannot be applied to all backends at once, so they are asked only about the edges
    that the search follows.
    """

    def __init__(self, survey: Survey) -> None:
        backends, self._inventory = survey.install.backends, survey.inventory
        self._actions: dict[Subject, list[Action]] = {}
        by_backend: dict[Hashable, _Node] = {}
        for subject, backend in sorted(survey.served(), key=_whatever_the_order):
            actions = matched_actions(subject.webhook, startup_actions(backends))
            if actions and subject.fails_closed:
                self._actions[subject] = actions
                key = str(backend), backend.service or self._scope(subject)
                by_backend.setdefault(key, _Node(backend, [], [])).subjects.append(subject)
        self.nodes = list(by_backend.values())

        # A slot holds at most one request of each backend, all of one action.
        matched = set().union(*self._actions.values())
        with_objects = any(subject.webhook.conditions for subject in self._actions)
        slots: dict[tuple[Action, int], dict[int, Request]] = {}
        for index, node in enumerate(self.nodes if len(self.nodes) > 1 else ()):
            config = node.subjects[0].webhook.owner
            requests = startup_requests(backends, node.backend, config, with_objects=with_objects)
            node.requests = [request for request in requests if request.action in matched]
            counts: Counter[Action] = Counter()
            for request in node.requests:
                counts[request.action] += 1
                slots.setdefault((request.action, counts[request.action]), {})[index] = request
        self._slots = [
            (
                action,
                _LabelIndex({i: request.namespace or {} for i, request in requests.items()}),
                _LabelIndex(
                    {i: request.labels or {} for i, request in requests.items()},
                    partial=_bits(i for i, r in requests.items() if LABELS in r.unknown),
                ),
            )
            for (action, _), requests in slots.items()
        ]
        self._blocked = {
            subject: self._selected_by(subject) & ~strangers
            for subject, strangers in self._strangers()
        }
        self._spared: dict[Hashable, int] = {}  # by what decides it, the backends found so far
        self._questions_left = _QUESTIONS_PER_BACKEND * len(self.nodes)

    def _scope(self, subject: Subject) -> Hashable:
        return self._inventory.tree.scope_of(subject.webhook.owner)

    def _selected_by(self, subject: Subject) -> int:
        webhook, selected = subject.webhook, 0
        for action, namespaces, objects in self._slots:
            if action in self._actions[subject]:
                in_namespace = namespaces.select(webhook.namespace_selector)
                selected |= in_namespace & objects.select(webhook.object_selector)
        return selected

    def _strangers(self) -> Iterator[tuple[Subject, int]]:
        """For each webhook its own backend, and the backends that it never meets in a cluster.

        Two folders that both have a configuration of one name are two environments.
        """
        by_name: defaultdict[str, int] = defaultdict(int)
        by_scope: defaultdict[Hashable, int] = defaultdict(int)
        by_config: defaultdict[tuple[str, str], int] = defaultdict(int)
        scopes: dict[tuple[str, str], Collection[Hashable]] = {}
        for index, node in enumerate(self.nodes):
            by_name[str(node.backend)] |= 1 << index
            for subject in node.subjects:
                config = subject.webhook.owner
                by_scope[self._scope(subject)] |= 1 << index
                by_config[config.kind, config.name] |= 1 << index
                scopes[config.kind, config.name] = self._inventory.scopes_with_a_namesake(config)
        beside_namesake: defaultdict[tuple[str, str], int] = defaultdict(int)
        with_namesake_in: defaultdict[Hashable, int] = defaultdict(int)
        for key, found in scopes.items():
            for scope in found:
                beside_namesake[key] |= by_scope[scope]
                with_namesake_in[scope] |= by_config[key]
        for node in self.nodes:
            for subject in node.subjects:
                config, scope = subject.webhook.owner, self._scope(subject)
                elsewhere = beside_namesake[config.kind, config.name] | with_namesake_in[scope]
                yield subject, elsewhere & ~by_scope[scope] | by_name[str(node.backend)]

    def blocker(self, node: int, target: int) -> tuple[Subject, Reach] | None:
        """A webhook of `node` that blocks `target`, for certain if there is one."""
        found = (
            (subject, reach)
            for subject in self.nodes[node].subjects
            if self._blocked[subject] >> target & 1
            and (reach := reach_of(subject.webhook, self.nodes[target].requests))
        )
        return min(found, key=lambda each: bool(each[1].why_unsure), default=None)

    def first_edge(self, node: int, among: int) -> int | None:
        for subject in self.nodes[node].subjects:
            webhook = subject.webhook
            if not webhook.conditions:
                if targets := self._blocked[subject] & among:
                    return _lowest(targets)
                continue
            actions, objects = tuple(self._actions[subject]), tuple(webhook.object_selector)
            key = webhook.owner.kind, webhook.conditions, actions, objects
            while targets := self._blocked[subject] & among & ~self._spared.get(key, 0):
                target = _lowest(targets)
                if any(intercepts(webhook, request) for request in self.nodes[target].requests):
                    return target
                self._spared[key] = self._spared.get(key, 0) | 1 << target
                self._questions_left -= 1
                if self._questions_left < 0:
                    raise _TooManyQuestions
        return None


def _whatever_the_order(served: tuple[Subject, Backend]) -> tuple[str, ...]:
    webhook = served[0].webhook
    return str(served[1]), webhook.owner.name, webhook.owner.kind, webhook.name, webhook.owner.file


def _components(count: int, first_edge: FirstEdge) -> Iterator[int]:
    """The strongly connected components, by the path-based algorithm."""
    unvisited = (1 << count) - 1
    while unvisited:
        path: list[int] = []
        roots: list[tuple[int, int]] = []  # each with the nodes that were open before it
        open_nodes = 0
        node: int | None = _lowest(unvisited)
        while True:
            if node is not None:
                unvisited &= ~(1 << node)
                path.append(node)
                roots.append((node, open_nodes))
                open_nodes |= 1 << node
                while first_edge(node, roots[-1][1]) is not None:
                    roots.pop()
            elif path.pop() == roots[-1][0]:
                before = roots.pop()[1]
                yield open_nodes & ~before
                open_nodes = before
            if not path:
                break
            node = first_edge(path[-1], unvisited)


def _shortest_cycle(first_edge: FirstEdge, component: int) -> list[int]:
    start = _lowest(component)
    came_from: dict[int, int] = {}
    unseen = component & ~(1 << start)
    queue = [start]
    for node in queue:
        if first_edge(node, 1 << start) is not None:
            break
        while (reached := first_edge(node, unseen)) is not None:
            unseen &= ~(1 << reached)
            queue.append(reached)
            came_from[reached] = node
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
    try:
        yield from _cycles(graph)
    except _TooManyQuestions:
        message = f"is one of {len(graph.nodes)} with too many distinct conditions to try each pair"
        found = hit(
            graph.nodes[0].subjects[0].webhook, f"{message}; cannot tell if any form a cycle"
        )
        found.remedy = "Check each cluster's installs by themselves."
        yield found


def _cycles(graph: _Graph) -> Iterator[Hit]:
    for component in _components(len(graph.nodes), graph.first_edge):
        if component.bit_count() < 2:
            continue
        cycle = _shortest_cycle(graph.first_edge, component)
        targets = [*cycle[1:], cycle[0]]
        steps = list(filter(None, map(graph.blocker, cycle, targets)))
        blockers = [subject for subject, _ in steps]
        chain = " -> ".join(f"{s.webhook.name} ({s.backend})" for s in [*blockers, blockers[0]])
        others = component.bit_count() - len(cycle)
        more = f"; {others} more backends are in cycles with these" if others else ""
        doubts = [f"{s.webhook.name}: {reach.why_unsure}" for s, reach in steps if reach.why_unsure]
        verb, doubt = ("may be", f" (cannot tell for {doubts[0]})") if doubts else ("is", "")
        message = f"{verb} in a cycle where each blocks the next one's pods: {chain}{more}{doubt}"
        found = hit(blockers[0].webhook, message)
        if not all(
            selects_beyond(
                subject.webhook.namespace_selector, graph.nodes[target].backend.namespace
            )
            for subject, target in zip(blockers, targets, strict=True)
        ):
            found.remedy = "Spare the next one's pods with an objectSelector or a match condition."
        yield found
