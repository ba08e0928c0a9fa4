from tests.hardware_in_loop.pi import pi

__all__ = ["pi"]
