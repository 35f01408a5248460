from newsline_models.annotate.english.analyser import analyse
from newsline_models.baselines.cornegruta_vlachos.candidates import entity_lattices, time_lattice


def analysed(parser, text, event, published="2025-03-10"):
    document = parser.parse("", text)
    marked = {("text", word.start) for word in document.words if word.text == event}
    return analyse(document, published, marked)


def test_every_entity_of_the_sentence_is_a_target_and_no_other(parser):
    text = "Ida Marsh sold the mill to Varnholt Steel. Oskar Lind was absent."
    lattices = entity_lattices(analysed(parser, text, "sold"))
    names = {getattr(entity, "name", entity) for entity in lattices}
    assert names == {"Ida Marsh", "mill", "Varnholt Steel"}


def test_global_features_join_only_events_that_follow_each_other(parser):
    text = "Ida Marsh said so. Ida Marsh said more. Oskar Lind said less. Ida Marsh said no."
    lattices = entity_lattices(analysed(parser, text, "said"))
    marsh = next(own for e, own in lattices.items() if getattr(e, "name", e) == "Ida Marsh")
    assert [bool(step.shared) for step in marsh.steps] == [False, True, False]


def test_candidate_times_are_the_nearby_ones_the_first_ones_and_the_creation_time(parser):
    text = " ".join(f"The mill closed in {year}." for year in range(1950, 2000))
    analysis = analysed(parser, text, "closed")
    lattice = time_lattice(analysis, analysis.triggers)
    dates = [anchor.date for anchor in lattice.anchors[30]]
    assert dates[0] == "1980"
    assert {"1950", "1979", "1981", "2025-03-10"} <= set(dates)
    assert max(map(len, lattice.anchors)) <= 12


def test_an_article_without_any_date_offers_no_time(parser):
    analysis = analysed(parser, "The mill closed.", "closed", published=None)
    assert time_lattice(analysis, analysis.triggers).anchors == [[]]
