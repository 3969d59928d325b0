"""Making a move of Haunted Matter on a phone."""

from playwright.sync_api import expect

from tests.browser.steps import take_over


def test_a_question_is_earned_asked_and_answered(night):
    gm = night.gm(demo=True)
    ada = take_over(night, gm, "Ada", "Mara")
    gm.do("End the scene")
    gm.submit("End the scene")

    ada.unfold("Learn")
    ada.tap("Roll", ada.page.get_by_role("listitem").filter(has_text="I Recall"))
    ada.card("Mara: I Recall").get_by_label("Trait").select_option("mind")
    ada.tap_in("Mara: I Recall", "6")
    points = ada.page.get_by_role("group", name="I Recall")
    expect(points).to_contain_text("3 points")
    assert ada.flaws() == []

    ada.tap("Ask a question")
    question = ada.card("What does Mara ask?")
    question.get_by_label("A common question").select_option(label="Where is it weak?")
    ada.answer("What does Mara ask?", "Accept")
    gm.card("Where is it weak?").get_by_label("Your answer").fill("Under the jaw")
    gm.answer("Where is it weak?", "Accept")
    expect(gm.story("The GM answers Mara: Under the jaw")).to_be_visible()
    expect(points).to_contain_text("2 points")
