import re
from html import unescape

import pytest
from django.test import RequestFactory

from oddtable.analysis.asking import written_question
from oddtable.analysis.spreads import comparisons
from oddtable.web.pages import odds, plots


def ask(http, text, **more):
    return http.get("/odds", params={"q": text, **more})


def test_it_takes_no_key_and_is_linked_from_home_and_the_rules(http):
    assert all('href="/odds"' in http.get(path).text for path in ("/", "/rules/action-points"))
    page = ask(http, "2d6").text
    assert '<th scope="row">7</th><td>16.7%</td><td>58.3%</td><td class="fraction">1/6<' in page
    assert "mean <b>7.00</b>" in page
    assert "enemy_armor=0" in page


def test_every_example_is_answered(http):
    links = re.findall(r'href="(/odds\?.*?)"', http.get("/odds").text)
    assert len(links) >= 6
    for link in links:
        assert 'class="card plot' in http.get(unescape(link)).text, link


@pytest.mark.parametrize("text", ["5", "d1 vs d1", "-d1000 vs 8d6!", "d4" + "*1000000" * 60])
def test_odd_spreads_are_drawn(http, text):
    assert '<svg class="columns"' in ask(http, text).text


def test_csv_is_a_download(http):
    sheet = ask(http, "d2", csv="")
    assert sheet.headers["Content-Disposition"] == 'attachment; filename="odds.csv"'
    assert sheet.content.decode("utf-8-sig").splitlines()[2] == "1d2,total,2,0.5,0.5,1,2"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("haunted-mater test", "Did you mean 'haunted-matter'?"),
        ("haunted-matter test dice=1..99", "24 at most"),
        ("100d1000", "more work than this page does"),
        ("d1000\n" * 11, "over 10,000 different results"),
        ("d6 " + "x" * 1000, "1,000 characters"),
    ],
)
def test_a_refusal_keeps_what_was_typed(http, text, cause):
    refused = ask(http, text)
    assert refused.status_code == 400
    assert cause in unescape(refused.text)
    assert f"\n{text}</textarea>" in refused.text


def test_a_comment_stays_text(http):
    page = ask(http, 'd6 # </textarea><script>"\nd8')
    assert page.status_code == 200
    assert "<script" not in page.text


def test_compared_rolls_share_an_axis():
    (totals,) = comparisons([(each, each.results()) for each in written_question("d2 vs d2*2")])
    axis, doubled = plots.Axis(totals), totals.spreads[1]
    assert axis.ticks() == [(12.5, 1), (37.5, 2), (62.5, 3), (87.5, 4)]
    assert [(bar.value, bar.start) for bar in axis.bars(doubled)] == [("2", 26.75), ("4", 76.75)]
    assert axis.falling_line(doubled) == "87.5,50.0 62.5,50.0 37.5,0.0 12.5,0.0"


def test_a_second_question_is_turned_away_while_one_is_worked_out(store, monkeypatch):
    def meanwhile(text):
        answers.append(odds.show(request))
        return []

    request, answers = RequestFactory().get("/odds", {"q": "2d6"}), []
    monkeypatch.setattr(odds, "written_question", meanwhile)
    assert [odds.show(request).status_code, answers[0].status_code] == [200, 429]
    assert b"2d6</textarea>" in answers[0].content
