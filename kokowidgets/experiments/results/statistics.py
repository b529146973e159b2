"""95% intervals for games that share their deals.

Games on one deal are not independent: luck that helps a bot in one seat helps its opponent
in the next game. So the deal is the unit, and the spread is measured between deals.
"""

from math import nan, sqrt

Z = 1.959964  # 95% of a normal distribution lies within this many standard deviations


class Tally:
    """Running sums, from which a mean a game and its error follow."""

    def __init__(self) -> None:
        self.deals = self.games = self.total = 0.0
        self._total_squared = self._games_squared = self._product = 0.0

    def add(self, total: float, games: float, deals: float = 1) -> None:
        """Count a deal on which `games` games gave `total` together."""
        self.deals += deals
        self.games += deals * games
        self.total += deals * total
        self._total_squared += deals * total * total
        self._games_squared += deals * games * games
        self._product += deals * total * games

    @property
    def mean(self) -> float:
        return self.total / self.games if self.games else nan

    @property
    def error(self) -> float:
        """The standard error of the mean."""
        mean = self.mean
        squares = self._total_squared - 2 * mean * self._product + mean**2 * self._games_squared
        return sqrt(max(squares, 0)) / self.games

    def share_interval(self) -> tuple[float, float]:
        """For results between 0 and 1, such as wins.

        As in Agresti and Coull's interval, about two lost and two won deals are added, so
        that a short or one-sided run claims no certainty.
        """
        if not self.games:
            return 0.0, 1.0
        padded, size = Tally(), self.games / self.deals
        vars(padded).update(vars(self))
        padded.add(0, size, Z * Z / 2)
        padded.add(size, size, Z * Z / 2)
        margin = Z * padded.error
        return max(0.0, padded.mean - margin), min(1.0, padded.mean + margin)

    def mean_interval(self) -> tuple[float, float]:
        """For unbounded results, such as scores: Student's interval, from five deals on."""
        if self.deals < 5:
            return nan, nan
        free = self.deals - 1
        student = Z + (Z**3 + Z) / (4 * free) + (5 * Z**5 + 16 * Z**3 + 3 * Z) / (96 * free**2)
        margin = student * self.error * sqrt(self.deals / free)
        return self.mean - margin, self.mean + margin
