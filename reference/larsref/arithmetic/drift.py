"""Keep the rounding of the compact update in bounds, and know how large it is.

The update carries c and Ĉ forward by subtraction, so errors made while they were large stay when they are
small. That would spoil the late knots of an ill-conditioned path, and all knots of a short column among long
ones. So before Ĉ falls far, the step halts on the way, and c is computed afresh. A halt is not a knot.
"""

from collections.abc import Iterable

import numpy as np

from larsref.arithmetic.active import ActiveColumns
from larsref.arithmetic.numbers import Array, Number, epsilon, is_multiprecise, norm
from larsref.arithmetic.problem import Problem
from larsref.arithmetic.tolerances import LOST, REFRESH_FALL, TIE, TRUSTED_FALL, fit_size, is_close_fit
from larsref.text.lar import Direction, Point, active_correlation_along, correlations, least_squares_on

Floor = Array | int | None


class PrecisionLost(ArithmeticError):
    """A variable has overtaken the active ones unseen, or the steps go round in a circle.

    Either can happen when X is all but singular.
    """


class Drift:
    C: Number  # Ĉ when c was last computed afresh
    c_noise: Array  # how far each c_j may be off
    beta_noise: Array  # the size below which β_j changes the fit by no more than rounding

    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self._unit = TIE * epsilon(problem.X)
        self._sharp, self._stalls = False, 0
        self._shortest = problem.lengths.min(initial=np.inf, where=problem.lengths > 0)
        self.least_C = self._unit**3 * problem.y_length * self._shortest  # no refresh could resolve less
        self._set_noise(problem.y_length, problem.y_length, problem.lengths)

    def halt(self, here: Point, direction: Direction, gamma: Number, may_hide: bool, is_last: bool) -> Number:
        """How far to go before a refresh, or 0 if the step may go straight to γ."""
        C_next = active_correlation_along(here.C, direction.k_A, gamma)
        self._stalls = self._stalls + 1 if C_next == here.C else 0
        if self._stalls > 4 * len(here.c) + 10:  # more changes at one Ĉ than there is any need for
            raise PrecisionLost
        if C_next * REFRESH_FALL >= self.C or self.least_C >= here.C:
            return 0
        if is_last and not (may_hide and self._can_sharpen(norm(here.r - gamma * direction.u_A))):
            return 0
        C_halt = max(min(2 * C_next, (here.C + C_next) / 2), here.C / TRUSTED_FALL)
        return max(here.C - C_halt, 0) / direction.k_A

    def refresh(self, here: Point, X_A: ActiveColumns, floor: Floor) -> Point:
        """The same point, moved by a rounding error so that the active correlations are Ĉ once more."""
        mended = self._mend(here, X_A, floor)
        if mended is None:
            self.C, self._sharp, self._r_length = here.C, True, 0
            return here
        fresh = mended._replace(c=correlations(self._problem.X, mended.r))
        self.measure(fresh, X_A)
        return fresh

    def is_spent(self, here: Point, method: str) -> bool:
        """Whether only rounding is left: of the residual or, in stagewise, of the correlations.

        On wide or dependent data, stagewise nears least squares in ever smaller steps and has no last one.
        """
        if norm(here.r) <= 2 * self._fit_noise:
            return True
        if method != "forward.stagewise" or 3 * self._top_noise * self._shortest < here.C:
            return False
        if (self._fit_noise / self._problem.y_length) ** 2 > self._unit:
            raise PrecisionLost  # the noise is that of a huge β, and may hide much more to fit
        return True

    def finish(self, here: Point, X_A: ActiveColumns, floor: Floor, positive: bool) -> Point:
        """The end of the path, where Ĉ = 0, cleared of the rounding gathered on the way."""
        end = here._replace(C=0)
        if mended := self._mend(end, X_A, floor):
            end = mended
        if not mended or not X_A.is_full:
            c = correlations(self._problem.X, end.r)
            self.confirm(end._replace(c=c), ((c if positive else abs(c)) > self.c_noise).nonzero()[0])
        end.beta[abs(end.beta) <= self.beta_noise] *= 0
        return end

    def measure(self, fresh: Point, X_A: ActiveColumns) -> None:
        """Size the noise for a point whose c has just been computed from its residual."""
        lengths = self._problem.lengths
        size = fit_size(self._problem.y_length, lengths, fresh.beta)
        # An error in the fit reaches c_j only through the part of x_j outside the active span. That part
        # is dear to measure, so ‖x_j‖ stands in for it until the noise comes near Ĉ, or the fit near y.
        r_length = norm(fresh.r)
        self._sharp = TRUSTED_FALL * self._unit * size * lengths.max() > fresh.C or is_close_fit(
            r_length, size, lengths
        )
        self.C = fresh.C
        self._set_noise(r_length, size, X_A.distances() if self._sharp else lengths)

    def confirm(self, here: Point, suspects: Iterable[int]) -> None:
        """In float64, raise PrecisionLost if a variable at a knot is clearly above Ĉ."""
        problem = self._problem
        for j in suspects:
            if (excess := abs(here.c.item(j)) - here.C) > self.c_noise[j] and not is_multiprecise(here.c):
                size = fit_size(problem.y_length, problem.lengths, here.beta)
                explained = LOST * epsilon(here.c) * size + 16 * problem.clearly_apart**2 * norm(here.r)
                if excess > explained * problem.lengths[j]:
                    raise PrecisionLost

    def _mend(self, here: Point, X_A: ActiveColumns, floor: Floor) -> Point | None:
        """None if the move would break s_j(β_j − floor_j) ≥ 0, as it can once rounding decides β."""
        beta, r = least_squares_on(X_A, here.beta, here.r, leaving=here.C)
        if floor is not None and (X_A.s * (beta - floor)[X_A.A] < -self.beta_noise[X_A.A]).any():
            return None
        before, after = (fit_size(self._problem.y_length, self._problem.lengths, b) for b in (here.beta, beta))
        if before > TIE * after:  # β has cancelled, and keeps the rounding of its former size
            raise PrecisionLost
        return Point(beta, r, here.c, here.C)

    def _set_noise(self, r_length: Number, size: Number, outside: Array) -> None:
        lengths = self._problem.lengths
        self._r_length, self._fit_noise = r_length, self._unit * size
        self.c_noise = (self._unit * r_length) * lengths + self._fit_noise * outside
        self._top_noise = (self.c_noise / lengths).max(initial=0, where=lengths > 0)  # for a column of length 1
        self.beta_noise = self._fit_noise / lengths

    def _can_sharpen(self, final_r_length: Number) -> bool:
        """Whether a refresh further on might show an entrant that the noise hides now."""
        if final_r_length <= self._fit_noise:
            return False
        return not self._sharp or self._r_length > 2 * final_r_length
