"""`make bench`: measures the optimised binary against its budgets."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    limit: float
    unit: str
    is_floor: bool = False

    @property
    def passed(self) -> bool:
        return self.value >= self.limit if self.is_floor else self.value < self.limit
