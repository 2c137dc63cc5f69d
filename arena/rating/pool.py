"""Ratings for many players from one joint maximum-likelihood fit: Ordo's model, 400-point scale."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from arena.errors import InputError
from arena.rating.likelihood import Flags, Floats, Ints, Samples, covariance, maximise, totals
from arena.rating.scale import ELO_PER_LOGIT, Z95, Bound, Encounter, Side, one_sided_bound
from arena.rating.standing import ABSOLUTE, Standing

MAX_PLAYERS = 6000  # the errors need dense matrices: about 2 GB at this size
MAX_ANCHOR = 10_000
_UNRATED = -1
# A run's own standings do without scipy, whose import would take much of Ctrl-C's second.
_SMALL_POOL = 50

Key = TypeVar("Key", bound=Hashable)


class Pool(Generic[Key]):
    """Results as counts, so memory grows with the pairings and not with the games.

    Points are 0, 0.5 or 1. Players are any hashable keys.
    """

    def __init__(self, players: Iterable[Key] = ()) -> None:
        """`players` are listed even before they have played."""
        self._listed = list(players)
        self._games: Counter[tuple[Key, Key, float]] = Counter()
        self._pairs: Counter[tuple[Key, Key, float, float]] = Counter()
        self._repeats: Counter[tuple[Key, Key, float]] = Counter()
        self._batches: list[tuple[Sequence[Key], Samples]] = []

    def add_game(self, white: Key, black: Key, white_points: float, count: int = 1) -> None:
        """A negative count takes games back, as when a pair's second game arrives."""
        self._games[white, black, white_points] += count

    def add_games(
        self, players: Sequence[Key], whites: Ints, blacks: Ints, white_points: Floats
    ) -> None:
        """Many games at once, far faster. `whites` and `blacks` are indices into `players`."""
        shape = (len(players), len(players), 3)
        cells = np.ravel_multi_index((whites, blacks, (2 * white_points).astype(np.intp)), shape)
        cells, counts = np.unique(cells, return_counts=True)
        first, second, halves = np.unravel_index(cells, shape)
        zeros = np.zeros(len(cells))
        self._batches.append(
            (players, Samples(first, second, halves / 2, zeros, zeros > 0, zeros + counts))
        )

    def add_pair(
        self, a: Key, b: Key, a_points_as_white: float, a_points_as_black: float, count: int = 1
    ) -> None:
        """The two games of one opening, which are one sample in the errors."""
        self._pairs[a, b, a_points_as_white, a_points_as_black] += count

    def add_repeat(self, white: Key, black: Key, white_points: float, count: int = 1) -> None:
        """A copy of an earlier game: it shows in wins, draws and losses but is not rated."""
        self._repeats[white, black, white_points] += count

    @property
    def games(self) -> int:
        """All of them, repeats included."""
        batched = sum(int(batch.count.sum()) for _, batch in self._batches)
        return batched + self._games.total() + 2 * self._pairs.total() + self.repeats

    @property
    def repeats(self) -> int:
        return self._repeats.total()

    def _columns(self) -> tuple[list[Key], Samples, Flags]:
        """The players, every row of counts, and which of the rows are repeats."""
        numbers = {key: number for number, key in enumerate(dict.fromkeys(self._listed))}

        def numbered(players: Iterable[Key]) -> Ints:
            return np.array([numbers.setdefault(key, len(numbers)) for key in players], np.intp)

        parts = []
        for players, batch in self._batches:
            played = np.flatnonzero(np.bincount(np.concatenate([batch.first, batch.second])))
            index = np.zeros(len(players), np.intp)
            index[played] = numbered(players[player] for player in played.tolist())
            parts.append(replace(batch, first=index[batch.first], second=index[batch.second]))
        for table in (self._pairs, self._games, self._repeats):
            paired = table is self._pairs
            parts.append(
                Samples(
                    first=numbered(row[0] for row in table),
                    second=numbered(row[1] for row in table),
                    as_white=np.array([row[2] for row in table], np.float64),
                    as_black=np.array([row[-1] * paired for row in table], np.float64),
                    paired=np.full(len(table), paired),
                    count=np.array(list(table.values()), np.float64),
                )
            )
        rows = Samples.join(parts)
        return list(numbers), rows, np.arange(len(rows.count))[::-1] < len(self._repeats)


class Estimate(NamedTuple):
    elo: float
    error: float  # half the width of the 95% interval


@dataclass(frozen=True)
class Ratings(Generic[Key]):
    """What `fit` found. `ratings[player]` is that player's Standing."""

    _numbers: dict[Key, int]
    _standings: list[Standing]
    _covariance: Floats  # in Elo
    white_advantage: Estimate | None

    def __getitem__(self, player: Key) -> Standing:
        return self._standings[self._numbers[player]]

    def standings(self, name: Callable[[Key], str] = str) -> list[Standing]:
        """Everyone, group by group, the strongest first."""
        return sorted((replace(self[key], name=name(key)) for key in self._numbers), key=_rank)

    def difference(self, a: Key, b: Key) -> Estimate | None:
        """How much stronger `a` is than `b`; None unless both have a rating in one group."""
        one, other = self[a], self[b]
        if one.elo is None or other.elo is None or one.group != other.group:
            return None
        i, j, matrix = self._numbers[a], self._numbers[b], self._covariance
        return Estimate(one.elo - other.elo, _error(matrix[i, i] + matrix[j, j] - 2 * matrix[i, j]))


def fit(
    pool: Pool[Key], anchors: Mapping[Key, float] | None = None, white_advantage: bool = False
) -> Ratings[Key]:
    """Rate the pool, with each anchor that is in it pinned to its rating.

    Raises InputError for too many players, an absurd anchor, or a white advantage that the
    games cannot tell.
    """
    players, rows, repeats = pool._columns()
    size, anchors = len(players), anchors or {}
    _check(size, anchors)
    pinned = np.array([player in anchors for player in players], dtype=np.bool_)
    samples = rows.where(~repeats & (rows.count > 0) & (rows.first != rows.second))
    groups = _groups(samples, pinned)
    sizes = np.bincount(groups + 1)[groups + 1]
    free = np.append((groups != _UNRATED) & ~pinned & (sizes > 1), white_advantage)
    centred = [np.flatnonzero(groups == group) for group in range(1, groups.max(initial=0) + 1)]

    start = np.zeros(size + 1)
    known = np.array([anchors[player] for player in players if player in anchors])
    if len(known):
        start[:-1][groups == ABSOLUTE] = known.mean() / ELO_PER_LOGIT
        start[:-1][pinned] = known / ELO_PER_LOGIT
    inside = (groups[samples.first] == groups[samples.second]) & (groups[samples.first] >= 0)
    rated = samples.where(inside)
    values = maximise(rated, start, free, centred)
    matrix = covariance(rated, values, free, centred) * ELO_PER_LOGIT**2
    elos = (values * ELO_PER_LOGIT).round(9) + 0.0  # no rounding dust, no negative zero

    bounds = _bounds(samples.where(~inside), groups, elos)
    standings = []
    for i, (losses, draws, wins) in enumerate(_tallies(rows, size)):
        standing = Standing(str(players[i]), wins + draws + losses, wins, draws, losses)
        if groups[i] != _UNRATED:
            error = _error(matrix[i, i]) if free[i] else None
            standing = replace(standing, elo=float(elos[i]), error=error, group=int(groups[i]))
        elif i in bounds:
            standing = replace(standing, bound=bounds[i][0], group=bounds[i][1])
        standings.append(replace(standing, anchored=bool(pinned[i])))
    advantage = Estimate(float(elos[-1]), _error(matrix[-1, -1])) if white_advantage else None
    return Ratings({key: i for i, key in enumerate(players)}, standings, matrix, advantage)


def _check(players: int, anchors: Mapping[Key, float]) -> None:
    if players > MAX_PLAYERS:
        raise InputError(
            f"{players:,} players are more than the {MAX_PLAYERS:,} that one fit can rate. "
            "Rate one run at a time, or split the games between databases."
        )
    for elo in anchors.values():
        if not abs(elo) <= MAX_ANCHOR:
            raise InputError(f"An anchor's rating must be within ±{MAX_ANCHOR:,}, not {elo:g}.")


def _groups(samples: Samples, pinned: Flags) -> Ints:
    """Each player's group: those who can all reach each other by 'took points from'."""
    size, points = len(pinned), samples.as_white + samples.as_black
    scored, conceded = points > 0, points < 1 + samples.paired
    anchors = np.flatnonzero(pinned)  # joined in a ring, as their differences are known
    takers = np.concatenate([samples.first[scored], samples.second[conceded], anchors])
    givers = np.concatenate([samples.second[scored], samples.first[conceded], np.roll(anchors, 1)])
    labels = _strong_components(size, takers, givers)

    sizes = np.bincount(labels)
    rated = (sizes[labels] > 1) | pinned
    # One who swept some and was swept by others, none of them rated, is the zero for them all.
    for player in np.flatnonzero(~rated):
        below, above = givers[takers == player], takers[givers == player]
        rated[player] = len(below) and len(above) and not (rated[below].any() or rated[above].any())

    groups = np.full(size, _UNRATED)
    absolute = np.isin(labels, labels[anchors])
    relative = Counter(labels[rated & ~absolute].tolist())
    groups[absolute] = ABSOLUTE
    for group, (label, _) in enumerate(relative.most_common(), start=1):
        groups[labels == label] = group
    return groups


def _strong_components(size: int, tails: Ints, heads: Ints) -> Ints:
    """A label for each player, shared by those who reach each other along the arrows."""
    if 0 < size <= _SMALL_POOL:
        reaches = np.eye(size, dtype=np.bool_)
        reaches[tails, heads] = True
        for _ in range(size.bit_length()):
            reaches = reaches @ reaches
        return np.asarray((reaches & reaches.T).argmax(axis=1))
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    arrows = coo_array((np.ones(len(tails)), (tails, heads)), shape=(size, size))
    return connected_components(arrows, connection="strong")[1].astype(np.intp)


def _bounds(sweeps: Samples, groups: Ints, elos: Floats) -> dict[int, tuple[Bound, int | None]]:
    """For each unrated player, a bound and the group on whose scale it lies."""
    met: defaultdict[int, defaultdict[tuple[int, Side], list[Encounter]]]
    met = defaultdict(lambda: defaultdict(list))
    for first, second, points, count in zip(
        sweeps.first, sweeps.second, sweeps.as_white, sweeps.count, strict=True
    ):
        for player, opponent, won in ((first, second, points > 0), (second, first, points == 0)):
            if groups[player] == _UNRATED:
                scale = met[int(player)][int(groups[opponent]), "at least" if won else "at most"]
                scale.append(Encounter(float(elos[opponent]), float(count), float(won)))
    bounds = {}
    for player, scales in met.items():
        # The anchors' scale if it met them, else that of the largest group that it met.
        group, side = min(scales, key=lambda scale: (scale[0] == _UNRATED, scale))
        bounds[player] = one_sided_bound(side, scales[group, side]), group if group >= 0 else None
    return bounds


def _tallies(rows: Samples, size: int) -> list[list[int]]:
    """Each player's losses, draws and wins."""
    tallies = np.zeros(3 * size)
    for points, count in ((rows.as_white, rows.count), (rows.as_black, rows.count * rows.paired)):
        cell = (2 * points).astype(np.intp)
        tallies += totals(3 * rows.first + cell, count, 3 * size)
        tallies += totals(3 * rows.second + 2 - cell, count, 3 * size)
    return [[int(count) for count in row] for row in tallies.reshape(size, 3)]


def _error(variance: float) -> float:
    return float(Z95 * max(variance, 0) ** 0.5)


def _rank(standing: Standing) -> tuple[float, int, float, str]:
    group = MAX_PLAYERS if standing.group is None else standing.group
    if standing.bound:
        end = -1 if standing.bound.side == "at least" else 1
        return group, end, -standing.bound.elo, standing.name
    return group, 0 if standing.games else 2, -(standing.elo or 0), standing.name
