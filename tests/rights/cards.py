"""Steps in which an admin gives a card, takes it back or reports it lost; and trying the cards at a door."""

from tests.rights.world import CARDS, IDS


def give_card(world, door, random):
    person_id, card, found = random.choice(IDS), random.choice(CARDS), random.random() < 0.4
    held = [one for one in IDS if world.holder(door, one)]
    person_id = random.choice(held or [person_id])
    before = door.knows.card_owners(card)
    world.tell(door, f"gives the card {card} to {person_id}{', as found' * found}")
    door.call("cards.give", id=person_id, card=card, found=found)
    owner = person_id, world.holder(door, person_id)
    assert found or not door.knows.card_is_lost(card), f"UNJUSTIFIED: the lost card {card} was given out"
    for other_id, other in before - {owner} if len(before) == 1 else ():
        assert other != world.holder(door, other_id), f"UNJUSTIFIED: {other_id} was robbed of the card {card}"
    note_owner(door, card, owner)
    if found:
        door.knows.do(("cards", card), None, "lost", False)
    return []


def withdraw_card(world, door, random):
    card, is_lost = random.choice(CARDS), random.random() < 0.5
    person_id, _ = random.choice(sorted(door.knows.card_owners(card)) or [(IDS[0], None)])
    world.tell(door, f"the card {card} of {person_id} is {'lost' if is_lost else 'removed'}")
    door.call("cards.mark_lost" if is_lost else "cards.remove", id=person_id, card=card)
    door.knows.do(("cards", card), None, *(("lost", True) if is_lost else ("owner", None)))
    return []


def note_owner(door, card, owner):
    door.knows.do(("cards", card), None, "owner", owner)


def note_erasure(door, owner):
    for card in CARDS:
        if owner in door.knows.card_owners(card):
            note_owner(door, card, None)


def note_listed(door, owner, wanted):
    held = {card for card in CARDS if door.knows.card_stands_for(card) == owner}
    for card in held ^ set(wanted):
        assert card in held or not door.knows.acts["cards", card], f"UNJUSTIFIED: a list brings {card} back"
        note_owner(door, card, None if card in held else owner)


def check_cards(world, door):
    """A card only stands for an ID, whose own rights the other checks try."""
    for card in CARDS:
        person, objection = door.site.cards.examine(card)
        found = None if objection else (person.id, world.people[person.identity])
        due = door.knows.card_stands_for(card)
        assert found in (None, due), f"UNJUSTIFIED: at {door.name} the card {card} stands for {found}"
        if door.is_harmed and objection == "damaged_record":
            continue
        if due and world.holder(door, due[0]) == due[1]:
            assert found, f"LOST: at {door.name} the card {card} should stand for {due}"
            assert card in door.site.cards.held_by(person), f"LOST: {door.name} does not list the card {card}"
        is_lost = objection == "lost_card"
        assert is_lost == door.knows.card_is_lost(card), f"LOST: {door.name} is wrong on the loss of {card}"


def check_contests_told(before, after, shown):
    for card in CARDS:
        if len(before.card_owners(card)) <= 1 < len(after.card_owners(card)) and not after.card_is_lost(card):
            assert any(card in line for line in shown.warnings), f"UNTOLD: two people claim the card {card}"
