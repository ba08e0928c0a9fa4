"""Where a visit starts: somebody says who they are."""


class Claim:
    """Nothing in it has been checked. It has an ID or a card, anybody's or nobody's. The PIN may be empty."""

    def __init__(self, person_id: str, pin: str = "", card: str = "") -> None:
        self.person_id = person_id
        self.pin = pin
        self.card = card
