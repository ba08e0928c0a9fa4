import random

SECRET = "correct horse battery"


def voiceprint(person_id):
    return random.Random(person_id).randbytes(16_000)
