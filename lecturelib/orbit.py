"""A Kepler orbit, fitted by least squares to a body's places in the sky.

Distances are in astronomical units (AU) from the Sun, and times in days. A place in the sky is an
ecliptic (longitude, latitude) in degrees. The planets' pull and the delay of light are left out.

Examples:
    >>> from lecturelib import data, orbit
    >>> seen = data.piazzi()
    >>> ceres = orbit.fit(seen.days, seen.sky, seen.earth)
    >>> round(ceres.a, 1)
    2.8
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from lecturelib._numerics import checks
from lecturelib._numerics.checks import BY_POSITION, Floats, NoAnswer, Schema
from lecturelib._numerics.searches import gauss_newton

__all__ = ["Orbit", "fit", "separation"]

K = 0.01720209895  # Gauss's constant: the speed on a circle of 1 AU, in AU a day


@dataclass(frozen=True, eq=False, repr=False)
class Orbit:
    """The path round the Sun that follows from a position and a velocity on one day.

    Attributes:
        day: The day of the position and the velocity.
        state: An array of six numbers. They are (x, y, z) in AU, and then the velocity in units of
            the speed on a circle of 1 AU.

    Examples:
        >>> import numpy as np
        >>> from lecturelib import orbit
        >>> orbit.Orbit(day=0, state=np.array([1, 0, 0, 0, 1.2, 0]))
        <Orbit: semi-major axis 1.786 AU, eccentricity 0.440>
    """

    day: float
    state: Floats
    _schema: Schema = BY_POSITION

    def __repr__(self) -> str:
        return f"<Orbit: semi-major axis {self.a:.3f} AU, eccentricity {self.eccentricity:.3f}>"

    @property
    def a(self) -> float:
        """The semi-major axis. It is negative if the body escapes."""
        r, v = self.state[:3], self.state[3:]
        return float(1 / (2 / np.linalg.norm(r) - v @ v))

    @property
    def eccentricity(self) -> float:
        """0 for a circle, below 1 for an ellipse, and 1 or more if the body escapes."""
        r, v = self.state[:3], self.state[3:]
        return float(np.linalg.norm(np.cross(v, np.cross(r, v)) - r / np.linalg.norm(r)))

    def position(self, days: ArrayLike) -> Floats:
        """Where the body is, measured from the Sun.

        Args:
            days: A day or a list of days. They are dates if the orbit was fitted to dates.

        Returns:
            A row of (x, y, z) in AU for each day. One day gives one row.

        Examples:
            >>> import numpy as np
            >>> from lecturelib import orbit
            >>> circle = orbit.Orbit(day=0, state=np.array([1, 0, 0, 0, 1, 0]))
            >>> circle.position(365.25 / 6).round(2).tolist()
            [[0.5, 0.87, 0.0]]
        """
        days = self._schema.column(days, "days")
        r, v = self.state[:3], self.state[3:]
        f, g = _kepler(r, v, K * (days - self.day))
        return np.outer(f, r) + np.outer(g, v)

    def sky(self, days: ArrayLike, earth: ArrayLike) -> Floats:
        """Where the body appears in the sky, seen from the Earth.

        Args:
            days: A day or a list of days.
            earth: The Earth's (x, y, z) in AU on each of those days.

        Returns:
            A row of (longitude, latitude) in degrees for each day.

        Examples:
            >>> import numpy as np
            >>> from lecturelib import orbit
            >>> body = orbit.Orbit(day=0, state=np.array([1, 2, 2, 0.5, 0, 0]))
            >>> body.sky(0, earth=[1, 0, 0]).round(3).tolist()
            [[90.0, 45.0]]
        """
        position, earth = self.position(days), _table(earth, "earth", "x", "y", "z")
        checks.same_length(days=position, earth=earth)
        x, y, z = (position - earth).T
        longitude, latitude = np.degrees([np.arctan2(y, x), np.arctan2(z, np.hypot(x, y))])
        return np.column_stack([longitude % 360, latitude])


def fit(days: ArrayLike, sky: ArrayLike, earth: ArrayLike, *, start: Orbit | None = None) -> Orbit:
    """The orbit whose places are nearest to the observed ones, in the sum of squares.

    It is a local search, meant for a few weeks' sightings of a body beyond the Earth's orbit.

    Args:
        days: The time of each sighting, as days or as dates. At least three must differ.
        sky: A row of (longitude, latitude) in degrees for each sighting.
        earth: A row of the Earth's (x, y, z) in AU for each sighting.
        start: The orbit to search from. If this is left out, it is the best of 30 circles.

    Returns:
        The fitted `Orbit`.

    Examples:
        >>> from lecturelib import data, orbit
        >>> seen = data.piazzi()
        >>> ceres = orbit.fit(seen.days, seen.sky, seen.earth)
        >>> misses = orbit.separation(ceres.sky(seen.days, seen.earth), seen.sky)
        >>> bool(misses.max() < 0.01)  # degrees
        True
    """
    days, sight, earth, schema = _observations(days, sky, earth, start)

    def residuals(orbit: Orbit) -> Floats:  # for small angles, each row's length is the angle
        return (_unit(orbit.position(days) - earth) - sight).ravel()

    if start is None:  # no knowledge of the answer: try circles from near the Earth to far away
        circles = [_circle(radius, days, sight, earth) for radius in np.geomspace(1.2, 40, 30)]
        start = min(circles, key=lambda circle: np.sum(residuals(circle) ** 2))
    best = gauss_newton(lambda state: residuals(Orbit(start.day, state)), start.state)
    if best is None:
        raise NoAnswer("The search for an orbit did not settle. Give more nights, or a start.")
    return Orbit(start.day, best, schema)


def separation(sky: ArrayLike, other: ArrayLike) -> Floats:
    """The angle between places in the sky, row by row.

    Args:
        sky: Rows of (longitude, latitude) in degrees, or a single such place.
        other: As many rows again, or a single place.

    Returns:
        An angle in degrees for each row.

    Examples:
        >>> from lecturelib import orbit
        >>> orbit.separation([[10, 0], [350, 0], [0, 90]], [20, 0]).round(3).tolist()
        [10.0, 30.0, 90.0]
    """
    u, v = _sight(sky, "sky"), _sight(other, "other")
    if 1 not in (len(u), len(v)):
        checks.same_length(sky=u, other=v)
    # The arccosine alone would lose small angles.
    return np.degrees(np.arctan2(np.linalg.norm(np.cross(u, v), axis=1), np.sum(u * v, axis=1)))


def _circle(radius: float, days: Floats, sight: Floats, earth: Floats) -> Orbit:
    """The circular orbit that leaves the first line of sight, heading for the last."""
    along = np.sum(sight * earth, axis=1)
    distance = np.sqrt(along**2 + radius**2 - np.sum(earth**2, axis=1)) - along
    first, last = (earth + distance[:, None] * sight)[[days.argmin(), days.argmax()]]
    heading = _unit(np.cross(np.cross(first, last), first))
    return Orbit(float(days.min()), np.r_[first, heading / np.sqrt(radius)])


def _kepler(r: Floats, v: Floats, t: Floats) -> tuple[Floats, Floats]:
    """f and g such that the body is at f r + g v after times t, where the Sun's GM is 1.

    Kepler's equation is in its universal form, since a search may stray from ellipses.
    """
    r0, radial = np.linalg.norm(r), r @ v
    alpha = 2 / r0 - v @ v  # 1/a
    x = t / r0
    if alpha < 0:  # on a hyperbola x grows only like log t
        x = np.arcsinh(np.sqrt(-alpha) * x) / np.sqrt(-alpha)
    for _ in range(100):
        u1, u2, u3 = _universal(x, alpha)
        u0 = 1 - alpha * u2
        error = r0 * u1 + radial * u2 + u3 - t
        slope, bend = r0 * u0 + radial * u1 + u2, radial * u0 + (1 - alpha * r0) * u1
        # Laguerre's step. Newton's can cycle on a narrow ellipse.
        step = 5 * error / (slope + np.sqrt(np.abs(16 * slope**2 - 20 * error * bend)))
        if (np.abs(step) <= 1e-9 * np.abs(x)).all():  # so small that first order finishes it
            return 1 - (u2 - step * u1) / r0, t - (u3 - step * u2)
        x = x - step
    raise NoAnswer("Kepler's equation could not be solved for this orbit. Try nearer days.")


def _universal(x: Floats, alpha: float) -> tuple[Floats, Floats, Floats]:
    """sin x, 1 − cos x and x − sin x when alpha is 1, and their kin for every other conic."""
    z = alpha * x**2
    turns = np.sqrt(z + 0j) / np.pi
    c1, c2 = np.sinc(turns).real, np.sinc(turns / 2).real ** 2 / 2
    series = 1 / 6 - z / 120 + z**2 / 5040  # for small z, where 1 − c1 cancels
    c3 = np.divide(1 - c1, z, out=series, where=np.abs(z) > 1e-3)
    return x * c1, x**2 * c2, x**3 * c3


def _observations(
    days: ArrayLike, sky: ArrayLike, earth: ArrayLike, start: Orbit | None
) -> tuple[Floats, Floats, Floats, Schema]:
    if start is not None:
        start.position(days)  # refuses dates if its own day is a plain number, and the reverse
    days, schema = checks.column(days, "days")
    sight, earth = _sight(sky, "sky"), _table(earth, "earth", "x", "y", "z")
    checks.same_length(days=days, sky=sight, earth=earth)
    if len(np.unique(days)) < 3:
        raise NoAnswer("An orbit has six parameters, and a night gives two. Give three or more.")
    if (np.abs(np.linalg.norm(earth, axis=1) - 1) > 0.1).any():
        raise NoAnswer("The Earth is about 1 AU from the Sun. Give its (x, y, z) in AU.")
    if not (np.ptp(earth, axis=0).any() and np.ptp(sight, axis=0).any()):
        raise NoAnswer("The Earth or the body never moves. Give each night its own row.")
    return days, sight, earth, schema


def _sight(sky: ArrayLike, name: str) -> Floats:
    """Places in the sky as unit vectors."""
    lon, lat = np.radians(_table(sky, name, "longitude", "latitude")).T
    if (np.abs(lat) > np.pi / 2).any():
        raise NoAnswer(f"A latitude in {name} is beyond 90°. Give rows of (longitude, latitude).")
    return np.column_stack([np.cos(lat) * np.cos(lon), np.cos(lat) * np.sin(lon), np.sin(lat)])


def _table(values: ArrayLike, name: str, *coordinates: str) -> Floats:
    table = checks.matrix(np.atleast_2d(checks.numbers(values, name)), name)
    checks.width(table, name, len(coordinates), ", ".join(coordinates))
    return table


def _unit(vectors: Floats) -> Floats:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)
