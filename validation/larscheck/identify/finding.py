"""What `larscheck.verify` returns: a verdict, which models the rows are, and any other convention that they fit."""

from dataclasses import dataclass, field, fields, replace
from functools import cached_property

from larscheck.identify import wording
from larscheck.identify.assess import assess
from larscheck.identify.model import Model
from larscheck.identify.offer import Offer
from larscheck.identify.search import Candidate, better_than, certify, changes, screen
from larscheck.identify.separate import Assessment
from larscheck.verdicts.verdict import Verdict


@dataclass(frozen=True, repr=False, kw_only=True)
class Finding(Verdict):
    """The verdict is on the options as they were given. Other conventions are tried only when they are asked for."""

    offer: Offer = field(compare=False)
    asked: Assessment = field(compare=False)

    @classmethod
    def of(cls, offer: Offer, convention: Model) -> "Finding":
        return cls._from(offer, assess(offer, convention))

    def under_its_convention(self) -> "Finding":
        """The finding that the other convention would have given, had it been asked for."""
        found = self._from(self.offer, self.other or self.asked)
        vars(found)["_candidates"] = self._candidates  # they are dear
        return found

    @classmethod
    def _from(cls, offer: Offer, asked: Assessment) -> "Finding":
        verdict = {each.name: getattr(asked.verdict, each.name) for each in fields(Verdict)}
        return cls(**verdict, offer=offer, asked=asked)

    @cached_property
    def _candidates(self) -> list[Candidate]:
        return screen(self.offer, self.asked.convention) if self.offer.answer.beta.any() else []

    @cached_property
    def other(self) -> Assessment | None:
        """Another convention under which the numbers are right, if they are not under this one."""
        if self.ok or self.asked.end:
            return None
        if not (self.asked.is_recognised or self.excused):
            return certify(self.offer, self.asked.convention, self._candidates)
        # This convention may explain them too, so another has to do better.
        return certify(self.offer, self.asked.convention, better_than(self.asked.convention, self._candidates))

    @property
    def recognised(self) -> Assessment | None:
        return self.other or (self.asked if self.asked.is_recognised else None)

    @property
    def convention(self) -> Model | None:
        """The method and options under which the numbers are right, or None if there are none."""
        return self.recognised.convention if self.recognised else None

    @property
    def models(self) -> tuple[Model, ...]:
        """The model that each row is, with its λ, step or number of components. A whole path has none."""
        return self.recognised.models if self.recognised else ()

    @property
    def options(self) -> dict[str, object]:
        """What to pass for that convention, beside the options that were given."""
        return changes(self.asked.convention, self.other.convention) if self.other else {}

    @property
    def also(self) -> list[Model]:
        """Further conventions that give the same numbers, as far as float64 shows."""
        found = self.recognised
        if found is None or found.end or (found is self.asked and not found.models):
            return []
        near = [each.convention for each in self._candidates if each.is_near]
        return [each for each in near if changes(replace(found.convention, positive=each.positive), each)]

    @property
    def about(self) -> list[str]:
        """All that there is to say beside the verdict."""
        if self.other:
            lines = wording.of_another_convention(self.offer, self.asked.convention, self.other, self.options)
        else:
            lines = wording.of_the_models(self.offer, self.asked)
        return lines + wording.also(self.also, self.convention)

    def __repr__(self) -> str:
        return "\n".join([*self.lines, *self.about])
