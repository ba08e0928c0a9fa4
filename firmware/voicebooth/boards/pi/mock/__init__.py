"""Stand-ins for the GPIO library and for what is wired to it. The simulator and `Scenario` run on them."""
