"""Every admin command. Importing this package fills the registry."""

from voicebooth.link.commands import (  # noqa: F401
    backup,
    cards,
    clock,
    codes,
    doors,
    enroll,
    groups,
    laptops,
    log,
    passes,
    people,
    schedules,
    staff_lists,
    status,
    sync,
    vocabulary,
)
