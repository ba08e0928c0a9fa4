"""Where to look for a booth when no port is given."""

from voicebooth.errors import NO_BOOTH, SEVERAL_BOOTHS, BoothError
from voicebooth_host.client import simulators
from voicebooth_host.client.home import Home, KnownBooth
from voicebooth_host.client.ports import serial_ports
from voicebooth_host.client.wire import has_booth

_PROBE_SECONDS = 1.2


def places_of(booth: KnownBooth, home: Home, beside: str | None = None) -> list[str]:
    """Where a known booth may be, likeliest first. USB ports change their names from day to day.

    With another booth in hand at the port `beside`, neither that nor any strange device is tried.
    """
    likely, others = _local_ports(home, [booth])
    if beside is not None:
        likely, others = [port for port in likely if port != beside], []
    running = [port for port in likely if port in (booth.port, booth.address)]
    places = running + [booth.address] * bool(booth.address) + likely + others
    if not places:
        raise BoothError(NO_BOOTH, f"{booth.name} is not plugged in, and has no network address.")
    return list(dict.fromkeys(places))


def the_only_booth(home: Home, pairing: bool = False) -> str:
    """The port of the one booth within reach. With several, a command must not guess which is meant."""
    known = home.booths()
    likely, others = _local_ports(home, known)
    # Other devices are disturbed only when no booth answers where one is expected.
    for ports in [likely + others] if pairing else [likely, others]:
        if len(likely + others) > 1:
            ports = [port for port in ports if has_booth(port, _PROBE_SECONDS)]
        if len(ports) > 1:
            raise BoothError(SEVERAL_BOOTHS, f"Booths answer at {', '.join(ports)}. Give --booth or --port.")
        if ports:
            return ports[0]
    networked = [] if pairing else [booth for booth in known if booth.address]
    if networked and len(known) == 1:
        return networked[0].address
    if networked:
        names = ", ".join(booth.name for booth in known)
        raise BoothError(SEVERAL_BOOTHS, f"Say which booth, with --booth: {names}.")
    raise BoothError(
        NO_BOOTH, "No booth was found. Plug in its cable, give --port, or start `voicebooth sim`."
    )


def _local_ports(home: Home, booths: list[KnownBooth]) -> tuple[list[str], list[str]]:
    """Simulators and the ports where these booths last answered; and the other USB ports."""
    ports = serial_ports()
    last_used = {booth.port for booth in booths}
    likely = [port.device for port in ports if port.device in last_used]
    others = [port.device for port in ports if port.is_usb and port.device not in last_used]
    return simulators.running(home) + likely, others
