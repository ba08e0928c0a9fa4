"""`voicebooth people`."""

from voicebooth_host.cli.options import topic
from voicebooth_host.cli.people import cards, changing, credentials, passes, showing, staff_lists, voices

command = topic(
    "Add, change, import, export and erase people.",
    "list",
    'people add 0042 "Zoë Example"',
    "people list zoë",
    "people pass 0042 8h",
    "people import staff.xlsx",
)
for subcommand in (
    changing.add,
    changing.edit,
    changing.disable,
    changing.enable,
    changing.remove,
    showing.list_people,
    showing.show,
    showing.review_people,
    credentials.set_pin,
    credentials.remove_pin,
    cards.add_card,
    cards.remove_card,
    cards.lost_card,
    cards.list_cards,
    passes.give_pass,
    passes.visitor,
    staff_lists.import_staff_list,
    staff_lists.export_staff_list,
    voices.reset_voice,
    voices.erase_voice,
    voices.export_data,
):
    command.add_command(subcommand)
command.add_command(changing.remove, "erase")
