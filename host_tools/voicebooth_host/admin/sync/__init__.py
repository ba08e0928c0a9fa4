"""Gives each booth the people, voiceprints and rules that it should have: survey, plan, then deliver."""

from voicebooth_host.admin.sync.delivery import deliver
from voicebooth_host.admin.sync.planning import Plan, make_plan
from voicebooth_host.admin.sync.survey import Booth, survey

__all__ = ["Booth", "Plan", "deliver", "make_plan", "survey"]
