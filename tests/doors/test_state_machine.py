"""The state machine alone, stepped every 10 ms as a board does."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from voicebooth import ticks
from voicebooth.doors.state_machine import HOLD, MAX_EVENTS, Doors, Inputs, Outputs


class Bench:
    def __init__(self, start=0, free_handle=False, outer_lock=True, **inputs):
        self.doors, self.inputs, self.now = Doors(free_handle, outer_lock), Inputs(), start
        self.out = self.doors.outputs
        self.set(**inputs)

    def set(self, **inputs):
        vars(self.inputs).update(inputs)
        self.run(10)

    def run(self, ms):
        for _ in range(ms // 10):
            self.now = ticks.add(self.now, 10)
            self.doors.step(self.now, self.inputs)

    def admit(self, ms=5000, extra_ms=0):
        self.doors.admit(self.now, ms, extra_ms)
        self.run(10)

    def hold(self, ms):
        self.doors.hold(HOLD, self.now, ms)
        self.run(10)

    def events(self):
        return list(iter(self.doors.next_event, None))


@pytest.fixture
def bench():
    return Bench()


def test_nothing_moves_at_start(bench):
    bench.run(5000)
    assert vars(bench.out) == vars(Outputs())
    assert bench.events() == []


@given(st.integers(ticks.PERIOD - 6000, ticks.PERIOD - 1), st.integers(2, 500))
def test_a_release_ends_at_its_deadline_across_a_tick_wrap(start, steps):
    bench = Bench(start)
    bench.admit(steps * 10)
    bench.run(steps * 10 - 20)
    assert bench.out.lock and bench.out.light
    bench.run(10)
    assert not bench.out.lock and not bench.out.light


def test_a_request_that_the_timer_sees_too_late_releases_nothing(bench):
    bench.doors.admit(bench.now, 5000)
    bench.now += 6000
    bench.run(10)
    assert not bench.out.lock


@pytest.mark.parametrize("relock", [True, False])
def test_relock_on_opening(bench, relock):
    bench.doors.settings["relock_on_opening"] = relock
    bench.admit()
    bench.set(door_open=True)
    assert bench.out.lock is not relock
    assert bench.events() == [("door_opened", "entry")]


def test_exit_lasts_while_pressed_and_a_set_time_after(bench):
    bench.set(exit_button=True)
    bench.run(20_000)
    bench.set(exit_button=False)
    bench.run(4980)
    assert bench.out.lock
    bench.run(10)
    assert not bench.out.lock
    assert bench.events() == [("exit", "")]


def test_a_stuck_exit_button_keeps_the_way_out_free_and_is_reported(bench):
    bench.set(exit_button=True)
    bench.run(61_000)
    assert bench.out.lock and ("alarm", "exit_stuck") in bench.events()


def test_a_forced_door_sounds_the_siren_for_a_bounded_time(bench):
    bench.set(door_open=True)
    assert bench.out.alarm and not bench.out.lock
    assert bench.events() == [("door_opened", "forced"), ("alarm", "forced")]
    bench.set(door_open=False)
    bench.run(179_000)
    assert bench.out.alarm
    bench.run(1000)
    assert not bench.out.alarm


def test_a_door_pulled_in_the_last_moment_or_bouncing_shut_is_not_forced(bench):
    bench.admit()
    bench.run(5300)
    bench.set(door_open=True)
    bench.run(3000)
    bench.set(door_open=False)
    bench.set(door_open=True)
    assert not bench.out.alarm


def test_a_bounce_earns_no_more_grace(bench):
    bench.admit()
    bench.set(door_open=True)
    bench.run(3000)
    for _ in range(2):
        assert not bench.out.alarm
        bench.set(door_open=False)
        bench.run(600)
        bench.set(door_open=True)
    assert bench.out.alarm


def test_swinging_a_door_cannot_put_off_the_forced_alarm_for_long(bench):
    bench.admit()
    bench.set(door_open=True)
    bench.set(door_open=False)
    bench.run(1000)
    bench.set(door_open=True)
    assert bench.out.alarm


@pytest.mark.parametrize("options", [{"free_handle": True}, {"door_open": True}])
def test_a_handle_or_a_door_open_at_start_is_not_force_but_can_be_held(options):
    bench = Bench(**options)
    bench.set(door_open=True)
    assert not bench.out.alarm
    bench.run(30_000)
    assert bench.doors.conditions == {"held_open"} and bench.out.alarm
    bench.set(door_open=False)
    assert not bench.out.alarm and not bench.doors.conditions


def test_extra_time_lengthens_the_release_and_the_open_time_of_that_entry_alone(bench):
    bench.admit(5000, 15_000)
    bench.run(19_000)
    assert bench.out.lock
    bench.set(door_open=True)
    bench.run(44_000)
    assert not bench.out.alarm
    bench.set(door_open=False)
    bench.set(exit_button=True)
    bench.set(door_open=True, exit_button=False)
    bench.run(30_000)
    assert bench.out.alarm


def test_a_door_may_stand_open_during_a_hold_and_is_timed_from_its_end(bench):
    bench.hold(100_000)
    bench.set(door_open=True)
    bench.run(99_000)
    assert bench.out.lock and not bench.out.alarm
    bench.run(30_000)
    assert not bench.out.lock and not bench.out.alarm
    bench.run(1100)
    assert bench.out.alarm


def test_tamper_sounds_until_silenced_and_releases_nothing(bench):
    bench.set(tamper=True)
    assert bench.out.alarm and not bench.out.lock
    bench.doors.silence("tamper")
    bench.run(10)
    assert not bench.out.alarm


def test_precedence_is_fire_exit_lockdown_hold_entry(bench):
    bench.admit(60_000)
    assert bench.doors.cause == "entry"
    bench.hold(60_000)
    assert bench.doors.cause == "hold_open"
    bench.doors.lockdown = True
    bench.admit()
    assert not bench.out.lock
    bench.set(exit_button=True)
    assert bench.doors.cause == "exit"
    bench.set(fire=True)
    assert bench.doors.cause == "fire" and bench.out.lock
    bench.set(fire=False, exit_button=False)
    bench.doors.lockdown = False
    bench.run(5000)
    assert not bench.out.lock, "the hold and the entry must not come back"


@pytest.mark.parametrize(("held_by", "reason"), [("outer_open", "outer_door_open"), ("second_person",) * 2])
def test_the_two_door_rules_end_an_entry_for_good(bench, held_by, reason):
    bench.admit()
    assert bench.out.lock and not bench.out.outer_lock
    bench.set(**{held_by: True})
    bench.set(**{held_by: False})
    assert not bench.out.lock and bench.out.outer_lock
    assert bench.events() == [("entry_cut_short", reason)]


@pytest.mark.parametrize("way_out", ["exit_button", "fire"])
def test_exit_and_fire_override_the_two_door_rules_on_both_doors(bench, way_out):
    bench.admit()
    bench.set(door_open=True)
    assert not bench.out.outer_lock
    bench.set(outer_open=True, second_person=True, **{way_out: True})
    assert bench.out.lock and bench.out.outer_lock


def test_the_outer_door_stays_free_for_the_rest_of_an_exit(bench):
    bench.admit()
    bench.set(door_open=True)
    bench.set(exit_button=True)
    bench.set(exit_button=False)
    bench.run(10_000)
    assert bench.out.outer_lock


def test_the_outer_door_is_not_held_for_ever_by_a_propped_inner_door(bench):
    bench.admit()
    bench.set(door_open=True)
    bench.run(30_000)
    assert bench.out.outer_lock


def test_duress_has_its_own_output(bench):
    bench.doors.duress = True
    bench.run(10)
    assert vars(bench.out) == {**vars(Outputs()), "duress": True}


def test_uncollected_events_are_bounded_and_counted(bench):
    for _ in range(100):
        bench.set(tamper=True)
        bench.set(tamper=False)
    assert (len(bench.events()), bench.doors.events_lost) == (MAX_EVENTS, 200 - MAX_EVENTS)


@given(
    st.lists(st.tuples(st.sampled_from([*Inputs.NAMES, "admit", "hold", "lockdown"]), st.integers(1, 300)))
)
def test_the_way_out_is_always_free_and_lockdown_allows_nothing_else(steps):
    bench = Bench()
    for action, pause in steps:
        if action == "lockdown":
            bench.doors.lockdown = not bench.doors.lockdown
        elif action in Inputs.NAMES:
            bench.set(**{action: not getattr(bench.inputs, action)})
        else:
            getattr(bench, action)(2000)
        bench.run(pause * 10)
        if bench.inputs.fire or bench.inputs.exit_button:
            assert bench.out.lock and bench.out.outer_lock
        if bench.doors.lockdown:
            assert bench.doors.cause in ("", "fire", "exit")
        assert bench.out.outer_lock or bench.out.lock or bench.inputs.door_open, "shut in the booth"


@pytest.mark.parametrize("inner_open", [False, True])
def test_forcing_the_locked_outer_door_sounds_the_siren(bench, inner_open):
    bench.admit()
    bench.set(door_open=inner_open)
    bench.run(1500)
    bench.set(outer_open=True)
    assert bench.out.alarm and ("alarm", "outer_forced") in bench.events()
    bench.set(outer_open=False)
    assert bench.events() == [("alarm_ended", "outer_forced")]


@pytest.mark.parametrize(
    ("outer_lock", "ms", "inputs"),
    [(False, 2000, {}), (True, 300, {}), (True, 6000, {}), (True, 2000, {"fire": True})],
    ids=["no lock is fitted", "pulled as it locked", "free again", "fire"],
)
def test_an_outer_door_that_was_free_is_not_forced(outer_lock, ms, inputs):
    bench = Bench(outer_lock=outer_lock)
    bench.admit()
    bench.run(ms)
    bench.set(outer_open=True, **inputs)
    assert not bench.out.alarm


@pytest.mark.parametrize(("ms", "opened_for"), [(0, "handle"), (2500, "handle"), (3500, "forced")])
def test_an_exit_sensor_excuses_an_opening_just_after_it_and_releases_nothing(bench, ms, opened_for):
    bench.set(exit_sensor=True)
    assert not bench.out.lock
    bench.set(exit_sensor=False)
    bench.run(ms)
    bench.set(door_open=True)
    assert bench.events()[0] == ("door_opened", opened_for) and bench.out.alarm is (opened_for == "forced")


def test_an_exit_sensor_does_not_excuse_a_door_that_was_forced_before_it(bench):
    bench.set(door_open=True)
    bench.set(exit_sensor=True)
    assert bench.out.alarm and "forced" in bench.doors.conditions


def test_a_stuck_exit_sensor_is_reported_because_it_hides_force(bench):
    bench.set(exit_sensor=True)
    bench.run(301_000)
    assert bench.events() == [("alarm", "exit_sensor_stuck")] and not bench.out.alarm
