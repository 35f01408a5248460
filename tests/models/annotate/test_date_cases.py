"""Faults reported against other date taggers, each checked from article to timeline."""

import json

import newsline


def dates_of(case, timelines):
    return [
        event.date
        for timeline in timelines
        if timeline.entity.name == case["entity"]
        for event in timeline.events
        for mention in event.mentions
        if (mention.article, mention.trigger) == (case["id"], case["trigger"])
    ]


def test_every_case_gives_its_event_the_expected_date(shared):
    lines = (shared / "cases" / "dates.jsonl").read_text(encoding="utf-8").splitlines()
    cases = [json.loads(line) for line in lines]
    assert cases
    articles = [{key: case[key] for key in ("id", "text", "published")} for case in cases]
    timelines = newsline.build(articles, entities=[case["entity"] for case in cases])
    found = {case["id"]: dates_of(case, timelines) for case in cases}
    assert found == {case["id"]: [case["expected_date"]] for case in cases}
