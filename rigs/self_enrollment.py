"""A person who enrolls alone at a virtual booth, hearing each question out and typing at a steady pace."""

KEY_SECONDS = 0.4


def enroll_alone(rig, person_id, code, pin, voice):
    """Returns the seconds from their first key until the booth has said its last word."""
    began, rig.room.voice = rig.board.ms, voice
    for keys in (f"{person_id}#{code}#", "1", pin + "#", pin + "#"):
        said = len(rig.room.spoken)
        for key in keys[:-1]:
            rig.press(key)
            rig.wait(KEY_SECONDS)
        rig.press(keys[-1])
        rig.wait_until(lambda said=said: len(rig.room.spoken) > said)
        rig.wait_until(lambda: not rig.booth.sound.is_busy() or rig.booth.reception.activity == "prompting")
        rig.wait(KEY_SECONDS)
    rig.wait_until(lambda: rig.booth.reception.activity == "idle", 600)
    rig.room.voice = None
    return (rig.board.ms - began) / 1000
