from tests.sites import RigClient, damage


def test_pages_join_up_in_both_directions(rig):
    for number in range(25):
        rig.booth.audit.write("admitted" if number % 2 else "refused", person=7)
    expected = [event["seq"] for event in rig.events("admitted", "refused")]
    for cursor, start, order in (("after", 0, expected), ("before", None, expected[::-1])):
        pages = [rig.call("log.page", person=7, limit=5, **{cursor: start})]
        while pages[-1]["next"]:
            pages.append(rig.call("log.page", person=7, limit=5, **{cursor: pages[-1]["next"]}))
        assert [event["seq"] for page in pages for event in page["events"]] == order
        assert len(pages) == 5


def test_a_page_of_long_events_still_fits_a_message(rig):
    for _ in range(1000):
        rig.booth.audit.write("fault", detail="語" * 160)
    rig.faults_expected = True
    page = RigClient(rig).call("log.page", limit=1000)
    assert page["next"] == page["events"][-1]["seq"]


def test_verify_takes_its_own_seal_and_no_other(rig):
    seal = rig.call("log.verify")["seal"]
    rig.add("1")
    assert rig.call("log.verify", seal=seal)["problems"] == []
    assert rig.call("log.verify", seal=seal[:-1] + "x")["problem_count"] == 1


def test_the_storage_check_finds_damage_and_raises_the_alarm(rig):
    rig.add("1")
    rig.add("2")
    damage(rig, "people", "2")
    assert rig.call("storage.check")["damaged"] == [{"table": "people", "key": "2", "mended": True}]
    assert "damaged" in rig.alarms()
