"""The doctor's view of the voice model, and of how well the booth tells its people apart."""

from pathlib import Path

from voicebooth.boards.pi import last_findings
from voicebooth.boards.pi.doctor.report import Report
from voicebooth.boards.pi.model_process import ModelProcess
from voicebooth.rules import voice_findings


def try_model(path: Path, report: Report) -> None:
    with ModelProcess(path) as model:
        if not model.installed:
            return report.skip(
                "no voice model, so the templates work alone: sudo voicebooth-pi model install"
            )
        model.settled.wait()
        advice = f"{model.fault} Until `sudo hw/install.sh` has mended it, the templates work alone."
        return report.judge(model.ready, "the voice model", advice)


def tell_findings(state: Path, report: Report) -> None:
    findings = last_findings.read(state)
    if findings is None:
        return report.skip("strangers admitted: known once the booth has run and been stopped with systemctl")
    estimate = f"strangers admitted: {voice_findings.estimate(findings).lower()}"
    if findings["strangers_admitted"] is None:
        report.skip(estimate)
    elif not voice_findings.admits_too_many(findings):
        report.ok(estimate)
    for warning in voice_findings.warnings(findings):
        report.fail(warning)
    return None
