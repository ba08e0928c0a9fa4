"""Every kind of event, reason and alarm, declared once, with the sentence that explains it."""

from voicebooth.speech import hints

NOBODY = 0  # the person number of an event that concerns no known person
INHERITED = "was"  # in the details of an event from a replaced booth's log: its place there


class Kind:
    """A `noise` event is one that anybody outside can cause at will, so the log keeps those apart."""

    def __init__(self, name: str, help: str, noise: bool) -> None:
        self.name = name
        self.help = help
        self.noise = noise


KINDS: "dict[str, Kind]" = {}


def _kind(name: str, help: str, noise: bool = False) -> str:
    KINDS[name] = Kind(name, help, noise)
    return name


STARTED = _kind("started", "The booth started.")
ADMITTED = _kind("admitted", "A person was let in.")
REFUSED = _kind("refused", "A try at the keypad was refused.", noise=True)
LOCKED_OUT = _kind("locked_out", "An ID must wait after failed tries.", noise=True)
LOCKOUT_CLEARED = _kind("lockout_cleared", "An admin cleared failed tries.")
FAULT = _kind("fault", "The booth met an unexpected error and carried on, locked.", noise=True)

EXIT = _kind("exit", "The exit button released the door.")
DOOR_OPENED = _kind("door_opened", "The door opened.", noise=True)
DOOR_CLOSED = _kind("door_closed", "The door closed.", noise=True)
ENTRY_CUT_SHORT = _kind("entry_cut_short", "The two-door rules ended a release early.")
UNLOCKED = _kind("unlocked", "An admin released the door once.")
HOLD_STARTED = _kind("hold_started", "The door is held unlocked.")
HOLD_ENDED = _kind("hold_ended", "The door is no longer held unlocked.")
OFFICE_HOURS_ENDED = _kind("office_hours_ended", "An admin ended office hours for the rest of the day.")
OFFICE_HOURS_RESUMED = _kind("office_hours_resumed", "An admin let office hours unlock the door again today.")
LOCKDOWN_STARTED = _kind("lockdown_started", "An admin stopped all entry.")
LOCKDOWN_ENDED = _kind("lockdown_ended", "An admin lifted the lockdown.")

ALARM = _kind("alarm", "An alarm was raised. The reason names it.")
ALARM_ENDED = _kind("alarm_ended", "The cause of an alarm went away.")
ALARM_ACKNOWLEDGED = _kind("alarm_acknowledged", "An admin acknowledged an alarm.")

PERSON_ADDED = _kind("person_added", "A person was added.")
PERSON_CHANGED = _kind("person_changed", "A person's details, PIN or rights were changed.")
PERSON_ERASED = _kind("person_erased", "A person was erased.")
ENROLLED = _kind("enrolled", "A voice was enrolled, with the person's consent.")
ENROLLMENT_ENDED = _kind("enrollment_ended", "An enrollment ended without a voiceprint.")
CODE_ACCEPTED = _kind("code_accepted", "An enrollment code was typed, and the booth asked for consent.", True)
VOICE_ALIKE = _kind("voice_alike", "A voice enrolled with a code is very close to this person's.")
VOICEPRINT_ERASED = _kind("voiceprint_erased", "A voiceprint was erased.")
VOICEPRINT_RESET = _kind("voiceprint_reset", "A voiceprint was put back as it was enrolled.")
RETENTION_NOTICE = _kind("retention_notice", "An unused voiceprint will be erased.")
PERSON_EXPORTED = _kind("person_exported", "A person's data was exported.")
PEOPLE_IMPORTED = _kind("people_imported", "A roster was imported.")

SETTING_CHANGED = _kind("setting_changed", "A setting was changed.")
RULES_CHANGED = _kind("rules_changed", "A schedule, holiday, group or card was changed.")
CLOCK_SET = _kind("clock_set", "The clock was set.")
VOCABULARY_CHANGED = _kind("vocabulary_changed", "Words or announcements were installed or removed.")
BACKED_UP = _kind("backed_up", "A backup was taken.")
RESTORED = _kind("restored", "A backup was restored.")
CHANGE_RECOVERED = _kind("change_recovered", "A change took effect, and a fault kept it from the log.")
UPGRADED = _kind("upgraded", "The stored records were brought up to a newer version.")
SYNCED = _kind("synced", "Changes from other booths were applied.")

PAIRING_OPENED = _kind("pairing_opened", "Pairing was opened from the secure side.")
PAIRED = _kind("paired", "A laptop was paired.")
LAPTOP_ADDED = _kind("laptop_added", "An owner added a laptop by its fingerprint.")
ROLE_CHANGED = _kind("role_changed", "An owner changed a laptop's role.")
FORBIDDEN = _kind("forbidden", "A laptop asked for a change that its role does not allow.", noise=True)
UNPAIRED = _kind("unpaired", "A laptop was revoked.")
LINK_REFUSED = _kind("link_refused", "A laptop that is not paired was turned away.", noise=True)

# Why a try was refused.
REASONS = {
    "unknown_id": "Nobody has that ID.",
    "unknown_card": "Nobody at this booth has that card.",
    "lost_card": "The card was reported lost.",
    "contested_card": "The card was given to two people, at two booths.",
    "card_needed": "An ID was typed, and this door needs a card.",
    "no_card": "The person has no card, and this door needs one.",
    "panel_denied": "The person was verified, and the access panel refused their card.",
    "panel_no_answer": "The person was verified, and the access panel did not answer.",
    "panel_unfit": "The person's card does not fit the format that the access panel is sent.",
    "wrong_pin": "The PIN was wrong.",
    "no_pin": "The person has no PIN yet.",
    "not_enrolled": "The person's voice is not enrolled for the vocabulary in use.",
    "voice_mismatch": "The voice did not match.",
    "wrong_words": "The words were not the ones asked for.",
    "disabled": "The person is disabled.",
    "not_yet_valid": "The person's first day has not come.",
    "expired": "The person's last day has passed.",
    "pass_not_started": "The person's pass has not begun.",
    "pass_ended": "The person's pass has ended.",
    "outside_schedule": "The person's schedule does not cover this time.",
    "holiday": "The day is a holiday.",
    "not_granted": "None of the person's groups may use this door.",
    "clock_untrusted": "The person is limited by time, and the clock cannot be trusted.",
    "damaged_record": "The person's record, or one that their entry depends on, is damaged.",
    "changed_meanwhile": "The person's PIN or voiceprint was changed during the try.",
    "enrollment_code": "An enrollment code was typed. It opens no door.",
    "code_expired": "The enrollment code has expired.",
    "code_spent": "The enrollment code was used or cancelled, or the person has been let in otherwise since.",
    "cancelled": "The try was abandoned with the * key.",
    "locked_out": "The ID was still waiting after failed tries.",
    "lockdown": "The booth is in lockdown.",
    "outer_door_open": "The outer door was open.",
    "second_person": "A second person was in the booth.",
    "microphone": "The microphone failed.",
    "speaker": "The speaker failed.",
    "disk": "The try could not be stored, so a PIN alone was not enough.",
}
for _hint, _sentence in hints.EXPLANATIONS.items():
    REASONS.setdefault(_hint, _sentence)

# Whether a person can get in at this booth, whatever the hour of day; and if not, why.
ADMITTING_STATES = ("ready", "pin_only", "on_pass")
STATES = {
    "ready": "The person enters by voice.",
    "pin_only": "The person enters by PIN alone.",
    "on_pass": "The person enters by PIN alone until their pass ends.",
    "no_hours": "A schedule that the person depends on does not exist at this booth.",
    "not_enrolled": "The person's voice is not enrolled at this booth.",
    "other_words": "The person's voice was enrolled with other words than those now in use.",
}
for _reason in (
    "disabled",
    "damaged_record",
    "not_granted",
    "clock_untrusted",
    "not_yet_valid",
    "expired",
    "no_pin",
    "no_card",
    "pass_not_started",
    "pass_ended",
):
    STATES[_reason] = REASONS[_reason]

ALARMS = {
    "duress": "A duress PIN was typed.",
    "fire": "The fire input is active, and the doors are released.",
    "forced": "The door opened while it was locked.",
    "outer_forced": "The outer door opened while it was locked.",
    "tamper": "The tamper loop opened.",
    "lost_card": "A card that was reported lost was shown.",
    "reader": "A card reader does not answer.",
    "reader_tamper": "A card reader was opened, or taken off the wall.",
    "panel": "The access panel does not answer, so nobody can be let in.",
    "held_open": "The door has been open for too long.",
    "exit_stuck": "The exit button is stuck, and holds the door released.",
    "exit_sensor_stuck": "The exit sensor stays active, so a forced door would go unnoticed.",
    "sweep": "Many tries have failed, so every try is slowed.",
    "keypad": "A key is stuck.",
    "microphone": "The microphone is missing, frozen or silent.",
    "speaker": "The speaker cannot be played.",
    "voice_model": "The voice model has failed, so voices are checked by the templates alone.",
    "disk": "The disk is full, read-only or failing.",
    "damaged": "A stored record, or the log, is damaged or missing.",
    "broker": "The MQTT broker cannot be reached or refuses the booth. Events wait in the log.",
    "clock": "The site's time is not known for sure, so people limited by time are refused.",
}
# These stay listed, over restarts too, until an admin acknowledges them.
LATCHED_ALARMS = ("duress", "forced", "outer_forced", "tamper", "damaged", "lost_card", "reader_tamper")


def explain(kind: str, reason: str) -> str:
    """One sentence about an event, for someone reading the log."""
    if kind == ALARM and reason in ALARMS:
        return ALARMS[reason]
    if kind in (REFUSED, ENTRY_CUT_SHORT) and reason in REASONS:
        return REASONS[reason]
    return KINDS[kind].help if kind in KINDS else ""
