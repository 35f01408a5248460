from newsline_models.corpora.timeml import read_timeml


def test_a_task_text_without_sentence_0_has_its_title_in_extrainfo():
    article = read_timeml(
        b"<TimeML><EXTRAINFO>Mill closes</EXTRAINFO><TEXT>"
        b'<s id="1">June 9 , 2008</s><s id="2">It closed .</s></TEXT></TimeML>',
        "a",
    ).article
    assert (article.title, article.text) == ("Mill closes", "It closed .")
