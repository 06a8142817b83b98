"""Deals numbers in random order, with no repeats until all have been seen."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from mazes import Random


class Deck:
    def __init__(self, cards: "list[int]", random: "Random") -> None:
        self._cards = cards  # those not yet seen come first
        self._random = random
        self._unseen = len(cards)

    def deal(self) -> int:
        cards = self._cards
        first = 0
        if not self._unseen:
            self._unseen = len(cards)
            first = min(1, len(cards) - 1)  # the last card dealt lies at 0, and must not come twice running
        pick = first + self._random.below(self._unseen - first)
        self._unseen -= 1
        cards[pick], cards[self._unseen] = cards[self._unseen], cards[pick]
        return cards[self._unseen]
