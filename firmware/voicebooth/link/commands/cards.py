"""Commands for cards. A number is enough to copy a card, so even reading one takes a manager."""

import asyncio

from voicebooth.link.arguments import Flag, Text
from voicebooth.link.registry import command
from voicebooth.rules.cards import parse
from voicebooth.rules.roles import MANAGERS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voicebooth.entry.card_input import CardInput
    from voicebooth.site.card_editor import CardEditor
    from voicebooth.site.cards import Cards

_CARD = "the card, as from `cards.get`, and `warnings`"
_PAGE_CARDS = 500


@command(
    "cards.give",
    "Give a person a card, by its number as printed. One that was reported lost must be `found`.",
    roles=MANAGERS,
    returns=_CARD,
    changes=True,
    uses="card_editor laptop",
    id=Text(64),
    card=Text(200),
    found=Flag(default=False),
)
async def give(card_editor: "CardEditor", laptop: str, id: str, card: str, found: bool) -> object:
    return card_editor.give(id, card, found, laptop)


@command(
    "cards.remove",
    "Take a card from a person. With no `card`, their only one.",
    roles=MANAGERS,
    returns=_CARD,
    changes=True,
    uses="card_editor laptop",
    id=Text(64),
    card=Text(200, default=""),
)
async def remove(card_editor: "CardEditor", laptop: str, id: str, card: str) -> object:
    return card_editor.remove(id, card, laptop)


@command(
    "cards.mark_lost",
    "Refuse a person's card, and raise an alarm when it is shown. With no `card`, their only one.",
    roles=MANAGERS,
    returns=_CARD,
    changes=True,
    uses="card_editor laptop",
    id=Text(64),
    card=Text(200, default=""),
)
async def mark_lost(card_editor: "CardEditor", laptop: str, id: str, card: str) -> object:
    return card_editor.mark_lost(id, card, laptop)


@command(
    "cards.get",
    "One card, by its number as printed.",
    roles=MANAGERS,
    returns="`card`, its number as stored; `state`: held, lost, removed, contested, damaged or unknown; "
    "the `ids` of those who claim it",
    uses="cards",
    card=Text(200),
)
async def get(cards: "Cards", card: str) -> object:
    return cards.described(parse(card))


@command(
    "cards.list",
    "A page of the site's cards, removed ones too.",
    roles=MANAGERS,
    returns="`cards`, each as from `cards.get`, and `here`: whether its owner is at this booth; "
    "`next`, to pass as `after`, or empty at the end",
    uses="cards",
    after=Text(64, default=""),
)
async def list_cards(cards: "Cards", after: str) -> object:
    numbers = [card for card in cards.names() if card > after][:_PAGE_CARDS]
    rows = []
    for card in numbers:
        rows.append(dict(cards.described(card), here=cards.examine(card)[0] is not None))
        if len(rows) % 32 == 0:
            await asyncio.sleep(0)
    return {"cards": rows, "next": numbers[-1] if len(numbers) == _PAGE_CARDS else ""}


@command(
    "cards.listen",
    "Learn the next card that is shown to the reader. Ask again every second, with the same `token`.",
    roles=MANAGERS,
    returns="`card`: its number, or empty so far",
    uses="card_input",
    token=Text(64),
)
async def listen(card_input: "CardInput", token: str) -> object:
    return {"card": card_input.listen(token)}
