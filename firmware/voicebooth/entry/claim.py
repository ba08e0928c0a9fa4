"""Where a visit starts: somebody says who they are."""


class Claim:
    """Nothing in it has been checked. The ID may be anybody's or nobody's, and the PIN may be empty."""

    def __init__(self, person_id: str, pin: str = "") -> None:
        self.person_id = person_id
        self.pin = pin
