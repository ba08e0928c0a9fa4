"""What a paired laptop is allowed to do. Each command names the roles that may send it."""

from voicebooth.errors import FORBIDDEN, BoothError

OWNER, MANAGER, RECEPTION, VIEWER = "owner", "manager", "reception", "viewer"

# Reception and viewer each may do something that the other may not, so roles are not ranks.
OWNERS = (OWNER,)
MANAGERS = (OWNER, MANAGER)
FRONT_DESK = (OWNER, MANAGER, RECEPTION)
AUDITORS = (OWNER, MANAGER, VIEWER)
EVERYONE = (OWNER, MANAGER, RECEPTION, VIEWER)

MAY = {
    OWNER: "Everything, including laptops, settings, words and backups.",
    MANAGER: "People, rules and doors.",
    RECEPTION: "Visitor passes, enrollment codes for people not yet enrolled, unlock, and today's log.",
    VIEWER: "Read state and the log.",
}


def demand(role: str, allowed: "tuple[str, ...]", what: str) -> None:
    """`what` begins the sentence, as in "Choosing a visitor's groups"."""
    if role not in allowed:
        raise BoothError(
            FORBIDDEN, f"{what} takes the role {' or '.join(allowed)}. This laptop's role is {role}."
        )
