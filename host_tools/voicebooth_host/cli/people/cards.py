"""People's cards and fobs."""

import click

from voicebooth.rules.card_owners import REMOVED
from voicebooth.rules.cards import parse
from voicebooth_host.admin.people import cards
from voicebooth_host.cli.connection import connect, connect_for
from voicebooth_host.cli.options import booth_options, examples, yes_option
from voicebooth_host.cli.output import report, report_outcome, say, table, warn_first
from voicebooth_host.cli.people.changing import id_argument
from voicebooth_host.client.operations import people
from voicebooth_host.client.operations.cards import Card, get, get_all
from voicebooth_host.text.wording import who

# A printed number often has spaces in it.
_number_argument = click.argument("number", nargs=-1, metavar="[NUMBER]")


@click.command(
    "add-card",
    epilog=examples(
        "people add-card 0042 123:45678", "people add-card 0042 0x7BB26E", "people add-card 0042"
    ),
)
@id_argument
@_number_argument
@yes_option
@booth_options
def add_card(person_id: str, number: tuple[str, ...], yes: bool) -> None:
    """Give a person a card or fob, which stands in for their ID.

    NUMBER is as printed on it: facility and number, one decimal number, or hex after 0x. Leave it out, and
    show the card to the booth's reader instead.
    """
    card = parse(" ".join(number)) if number else ""
    with connect() as client:
        person = people.get(client, person_id)
        if not card:
            say(f"Show the card for {who(person)} to the reader now.")
            card = cards.learn(client)
        outcome = cards.give(client, person_id, card, warn_first(yes))
    report_outcome(outcome, f"{who(person)} has the card {card}.")


@click.command("remove-card", epilog=examples("people remove-card 0042 123:45678", "people remove-card 0042"))
@id_argument
@_number_argument
@booth_options
def remove_card(person_id: str, number: tuple[str, ...]) -> None:
    """Take a card back. NUMBER is needed only if they have several."""
    with connect_for(person_id) as client:
        outcome = cards.remove(client, person_id, " ".join(number))
    report_outcome(outcome, f"The card {outcome.result['card']} is nobody's now.")


@click.command("lost-card", epilog=examples("people lost-card 0042", "people lost-card 0042 123:45678"))
@id_argument
@_number_argument
@booth_options
def lost_card(person_id: str, number: tuple[str, ...]) -> None:
    """Mark a card as lost: it is refused, and raises an alarm.

    NUMBER is needed only if they have several. If it turns up, give it again with add-card.
    """
    with connect_for(person_id) as client:
        outcome = cards.mark_lost(client, person_id, " ".join(number))
    report_outcome(
        outcome, f"The card {outcome.result['card']} is refused now, and raises an alarm if shown."
    )


@click.command("cards", epilog=examples("people cards", "people cards 123:45678"))
@_number_argument
@booth_options
def list_cards(number: tuple[str, ...]) -> None:
    """List the site's cards, or find whose a card is."""
    with connect() as client:
        found: list[Card] = (
            [get(client, " ".join(number))]
            if number
            else [card for card in get_all(client) if card["state"] != REMOVED]
        )
    rows = [(card["card"], ", ".join(card["ids"]), cards.state_text(card["state"])) for card in found]
    report(found, table(["Card", "ID", "State"], rows, "No cards yet. See `voicebooth people add-card`."))
