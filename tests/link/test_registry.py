import inspect

from voicebooth.link.registry import COMMANDS

TYPES_BY_NAME = {"laptop": "str", "role": "str", "board.random": "RandomBytes"}


def test_each_handler_is_given_the_parts_that_it_is_annotated_with(rig):
    """mypy cannot follow `uses`, so this does."""
    assert COMMANDS
    for name, command in COMMANDS.items():
        parameters = list(inspect.signature(command.run).parameters.values())
        given = [TYPES_BY_NAME.get(part) or type(rig.booth.part(part)).__name__ for part in command.uses]
        declared = [getattr(one.annotation, "__name__", one.annotation) for one in parameters[: len(given)]]
        assert [kind.split("[")[0] for kind in declared] == given, name
        inspect.signature(command.run).bind(*given, **command.arguments)
