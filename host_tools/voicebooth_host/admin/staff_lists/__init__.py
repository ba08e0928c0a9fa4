"""Staff lists: CSV and xlsx files of people, read as their authors meant them."""

from voicebooth_host.admin.staff_lists.reading import Roster, read_roster
from voicebooth_host.admin.staff_lists.writing import write_roster

__all__ = ["Roster", "read_roster", "write_roster"]
