"""Samples in, verdict out.

The rest of the product uses `matcher`, which hands out attempts and enrollments, and `listener`. Four more
modules are open to it, and need no numpy: `vocabulary`, `hints`, `evidence` and `voiceprint`.
"""
