from dataclasses import replace

from newsline.methods import annotating, load_method
from newsline_models.records import Article

ARTICLE = Article(
    id="mill",
    title="Varnholt Steel closes its coastal mill",
    published="2025-03-10",
    text=(
        "Varnholt Steel closed its coastal mill on Friday and cut 900 jobs. Workers protested "
        "outside the gates, and shops shut early.\n\nThe closure was announced in January. Orsk "
        "Bank said it would sue the company."
    ),
)


def test_leaving_out_events_without_a_name_does_not_change_the_timelines():
    method, found = load_method(), {}
    for named_only in (False, True):
        with annotating(replace(method, named_only=named_only)) as annotate:
            found[named_only] = annotate(ARTICLE)
    assert all(event.summary for event in found[False].events)
    assert not all(event.summary for event in found[True].events)
    assert method.timelines([found[True]]) == method.timelines([found[False]]) != []


def test_repeated_events_get_the_same_dates_when_others_are_left_out():
    text = (
        "Sources expect a storm. A big strike shut the docks last year, and a recall was ordered."
        "\n\nOrsk Bank, which criticised the strike, said it regretted the recall. Varnholt Steel "
        "signed a contract. The deal pleased Orsk Bank."
    )
    article, method = Article(id="docks", published="2025-03-10", text=text), load_method()
    whole, named = method.annotator.annotate(article), method.annotator.annotate_named(article)
    assert method.timelines([named]) == method.timelines([whole]) != []
